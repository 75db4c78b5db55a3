# The stick with WireGuard, for the Firmware workflow to compile.

packages:
  stick: !include ../../../esphome/kai-stick.yaml
  away: !include ../../../esphome/packages/wireguard.yaml

api:
  encryption:
    key: bm90IHRoZSBrZXkgb2YgYSBzdGljaywgZWl0aGVyLi4=
