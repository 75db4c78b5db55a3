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
            - first_light
            - sunrise
            - sunset
            - last_light
            - golden_hour
            - blue_hour
            - moon
