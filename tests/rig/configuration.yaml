# The demo home. Its devices remember what they were told, and do nothing else.

homeassistant:
  name: Home
  latitude: 37.4636
  longitude: -122.4286
  elevation: 20
  time_zone: America/Los_Angeles
  unit_system: us_customary
  country: US
  currency: USD
  language: en

logger:
  default: warning
  logs:
    custom_components.kai: !env_var KAI_LOG_LEVEL warning

automation: !include automations.yaml

template:
  - light:
      - name: Kitchen light
        unique_id: kitchen_light
        turn_on: &nothing
          - stop: There is no hardware behind this device
        turn_off: *nothing
        set_level: *nothing
      - name: Floor lamp
        unique_id: floor_lamp
        turn_on: *nothing
        turn_off: *nothing
        set_level: *nothing
      - name: Bedroom light
        unique_id: bedroom_light
        turn_on: *nothing
        turn_off: *nothing
    switch:
      - name: Coffee maker
        unique_id: coffee_maker
      - name: Water heater
        unique_id: water_heater
    lock:
      - name: Front door
        unique_id: front_door
        lock: *nothing
        unlock: *nothing
    cover:
      - name: Garage door
        unique_id: garage_door
        device_class: garage
        open_cover: *nothing
        close_cover: *nothing
