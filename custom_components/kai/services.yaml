get_light:
  fields:
    day:
      example: Saturday
      selector:
        text:
    about:
      selector:
        select:
          translation_key: light_subject
          options:
            - sunrise
            - sunset
            - golden_hour
            - blue_hour
            - moon
