get_tides:
  fields:
    place:
      example: Pillar Point
      selector:
        text:
    day:
      example: Saturday
      selector:
        text:
    days:
      selector:
        number:
          min: 1
          max: 366
          mode: box
    about:
      selector:
        select:
          translation_key: tide_subject
          options: [high, low, minus]
    device_id: &stick
      selector:
        device:
          filter:
            manufacturer: kai
            model: stick

get_weather:
  fields:
    place:
      example: Pillar Point
      selector:
        text:
    day:
      example: Saturday
      selector:
        text:
    days:
      selector:
        number:
          min: 1
          max: 366
          mode: box
    about:
      selector:
        select:
          translation_key: weather_subject
          options: [temperature, rain, wind, sea]
    device_id: *stick

get_light:
  fields:
    place:
      example: Pillar Point
      selector:
        text:
    day:
      example: Saturday
      selector:
        text:
    about:
      selector:
        select:
          translation_key: light_subject
          options: [first_light, sunrise, sunset, last_light, golden_hour, blue_hour, moon]
    device_id: *stick

find_nearby:
  fields:
    what:
      required: true
      example: parking
      selector:
        text:
    place:
      example: Pillar Point
      selector:
        text:
    device_id: *stick

save_note:
  fields:
    text:
      required: true
      example: f/8, two stops under
      selector:
        text:
          multiline: true
    trip:
      example: Big Sur
      selector:
        text:
    device_id: *stick

list_notes:
  fields:
    trip:
      example: Big Sur
      selector:
        text:
    search:
      example: f/8
      selector:
        text:
    day:
      example: yesterday
      selector:
        text:
    limit:
      selector:
        number:
          min: 1
          max: 20000
          mode: box
    device_id: *stick

start_trip:
  fields:
    name:
      required: true
      example: Big Sur
      selector:
        text:
    device_id: *stick

end_trip:
  fields:
    device_id: *stick
