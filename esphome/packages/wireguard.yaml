# Optional: reach home from a phone's hotspot. See docs/stick.md.

wifi:
  networks:
    - ssid: !secret wifi_ssid
      password: !secret wifi_password
      priority: 1
    - ssid: !secret kai_hotspot_ssid
      password: !secret kai_hotspot_password
  on_connect:
    # The first request went out before there was a network, and the next is 15 s away.
    - lambda: esp_sntp_restart();
  on_disconnect:
    - wireguard.disable:

text_sensor:
  - platform: wifi_info
    ssid:
      id: kai_ssid

time:
  - platform: sntp
    id: kai_wireguard_time
    # The clock drifts by minutes in sleep. After one handshake from the future,
    # the server would refuse every other until that time had come.
    on_time_sync:
      - if:
          condition:
            text_sensor.state:
              id: kai_ssid
              state: !secret kai_hotspot_ssid
          then:
            - wireguard.enable:

wireguard:
  time_id: kai_wireguard_time
  address: !secret kai_wireguard_address
  private_key: !secret kai_wireguard_private_key
  peer_endpoint: !secret kai_wireguard_endpoint
  peer_public_key: !secret kai_wireguard_server_public_key
  # Routes everything through the tunnel, so that Home Assistant keeps its home
  # address. That is also why the tunnel is off at home.
  netmask: 0.0.0.0
  peer_persistent_keepalive: 25s
  reboot_timeout: 0s
  # Connecting advances one step with each update.
  update_interval: 250ms

esphome:
  includes:
    - <esp_sntp.h>
  on_boot:
    - wireguard.disable:

esp32:
  framework:
    sdkconfig_options:
      # Otherwise up to 5 s pass before the time is asked for.
      CONFIG_LWIP_SNTP_STARTUP_DELAY: n

# This image holds a key to the home network, so it accepts updates only from
# whoever has the API key.
ota:
  - id: !extend kai_ota
    password: !remove
    encryption:
