blueprint:
  name: Tell Kai of an event
  description: >-
    Has a stick say a message when something happens. A sleeping stick says it when it next wakes. If it is urgent, its
    owner's phone is told at once too.
  domain: automation
  homeassistant:
    min_version: 2026.10.0
  input:
    event:
      name: When
      selector:
        trigger:
    stick:
      name: Stick
      description: Empty means the default stick, or a notification if there is no stick.
      default: ""
      selector:
        device:
          filter:
            manufacturer: kai
            model: stick
    message:
      name: Message
      selector:
        text:
    urgent:
      name: Urgent
      description: Breaks quiet hours, and does not wait for a sleeping stick.
      default: false
      selector:
        boolean:

mode: queued

triggers: !input event

actions:
  - action: kai.tell
    data:
      device_id: !input stick
      message: !input message
      urgent: !input urgent
