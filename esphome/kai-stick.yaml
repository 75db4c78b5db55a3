# Kai on an M5StickS3. The image holds no secrets. See docs/stick.md.

packages:
  kai: !include packages/kai.yaml
  board: !include packages/m5sticks3.yaml
  network: !include packages/network.yaml

dashboard_import:
  package_import_url: github://OWNER/kai/esphome/kai-stick.yaml@main
