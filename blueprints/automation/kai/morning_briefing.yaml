blueprint:
  name: Kai morning briefing
  description: >-
    Has a stick give a briefing at a set time, even from sleep. The briefing is put on Kai's agenda when this automation
    is saved and when Home Assistant starts. Press a button on the stick once afterwards, so that it learns when to wake.
    To end the briefings, delete this automation and say "cancel my briefing".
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
    time:
      name: Time
      default: "07:00:00"
      selector:
        time:
    days:
      name: Days
      description: In words, such as "every weekday" or "every Saturday and Sunday".
      default: every day
      selector:
        text:
    topics:
      name: Topics
      default: [morning]
      selector:
        select:
          multiple: true
          options:
            - { value: morning, label: Morning preset }
            - { value: fishing, label: Fishing preset }
            - { value: photography, label: Photography preset }
            - { value: weather, label: Weather }
            - { value: sea, label: Sea }
            - { value: tides, label: Tides }
            - { value: light, label: Light }
            - { value: calendar, label: Calendar }
            - { value: agenda, label: Agenda }

variables:
  time: !input time
  days: !input days

triggers:
  - trigger: homeassistant
    event: start
  - trigger: event
    event_type: automation_reloaded

actions:
  - action: kai.brief
    data:
      device_id: !input stick
      id: "{{ this.entity_id }}"
      topics: !input topics
      when: "{{ days }} at {{ time }}"
