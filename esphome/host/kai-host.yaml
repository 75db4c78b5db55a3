# The stick as a Linux program. tests/rig/stick.py builds and drives it.

substitutions:
  kai_fonts: ../fonts

packages:
  kai: !include ../packages/kai.yaml

external_components:
  - source: ../components
  - source: components

esphome:
  build_flags: [-O2]
  # The simulator stands in for these, which PlatformIO would download.
  platformio_options:
    lib_ignore: [noise-c, libsodium]

host:

logger:

mdns:
  disabled: true

display:
  - platform: snapshot
    id: screen
    dimensions: 240x135
    update_interval: never

binary_sensor:
  - platform: template
    id: talk_button

microphone:
  - platform: simulator

speaker:
  - platform: simulator

simulator:
  id: sim
  button: talk_button

kai:
  on_start:
    - lambda: id(sim).report("start");
  on_state:
    - lambda: id(sim).report("state", state);
  on_heard:
    - lambda: id(sim).report("heard", text);
  on_reply:
    - lambda: id(sim).report("first_packet");
  on_caption:
    - lambda: id(sim).report("caption", text);
  on_card:
    - lambda: id(sim).report_card(card);
  on_end:
    - lambda: id(sim).report_end(outcome);
  on_link:
    - lambda: 'id(sim).report("link", linked ? "up" : "down");'
