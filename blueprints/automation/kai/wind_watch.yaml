blueprint:
  name: Kai wind watch
  description: >-
    Each day at a set time, starts a watch that tells a stick once if the wind drops below a limit. If the stick is asleep
    then, its owner's phone is told.
  domain: automation
  homeassistant:
    min_version: 2026.10.0
  input:
    stick:
      name: Stick
      description: Empty means the default stick, or a notification if there is no stick.
      default: ""
      selector:
        device:
          filter:
            manufacturer: kai
            model: stick
    below:
      name: Wind below
      default: 10
      selector:
        number:
          min: 0
          max: 200
          mode: box
    unit:
      name: Unit
      default: knots
      selector:
        select:
          options: [knots, mph, km/h, m/s]
    place:
      name: Place
      description: Empty means home.
      default: ""
      selector:
        text:
    at:
      name: Start each day at
      default: "06:00:00"
      selector:
        time:
    during:
      name: Counts during
      description: In words, such as "today", "this afternoon" or "this weekend".
      default: today
      selector:
        text:

triggers:
  - trigger: time
    at: !input at

actions:
  - action: kai.watch
    data:
      device_id: !input stick
      id: "{{ this.entity_id }}"
      quantity: wind
      below: !input below
      unit: !input unit
      place: !input place
      during: !input during
