reminder_fired: &happening
  fields:
    device_id:
      selector:
        device:
          filter:
            manufacturer: kai
            model: stick
    id:
      example: pills
      selector:
        text:

reminder_acknowledged: *happening

reminder_missed: *happening

watch_met: *happening

task_finished: *happening

tide:
  fields:
    type:
      required: true
      default: any
      selector:
        select:
          translation_key: tide_type
          options: [any, high, low]
    minutes: &minutes
      required: true
      default: 30
      selector:
        number:
          min: 0
          max: 720
          mode: box
          unit_of_measurement: min

golden_hour:
  fields:
    minutes: *minutes
