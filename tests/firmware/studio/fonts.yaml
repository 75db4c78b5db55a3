# Has ESPHome render the stick's fonts, and copy the sources that draw with them.

packages:
  fonts: !include ../../../esphome/packages/fonts.yaml

esphome:
  name: studio

host:

display:
  - platform: snapshot
    dimensions: 240x135
