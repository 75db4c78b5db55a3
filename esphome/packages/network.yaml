# Joining Wi-Fi, rejoining it quickly after sleep, and updates.

wifi:
  # Tries the last access point first, and scans if that has changed.
  fast_connect:
    enabled: true
    storage: rtc
  ap:
    # Only while no network is saved. The portal is open and accepts firmware,
    # so it must not appear whenever the stick is away from home.
    ap_timeout: 0s

captive_portal:

improv_serial:

esp32:
  framework:
    sdkconfig_options:
      # Ask for the last address, and skip the 1 to 2 s of probing whether
      # another device has it.
      CONFIG_LWIP_DHCP_RESTORE_LAST_IP: y
      CONFIG_LWIP_DHCP_DOES_NOT_CHECK_OFFERED_IP: y

api:
  # The stick is asleep again before Home Assistant would notice it. Dialling
  # out is what starts an update that has been waiting.
  outgoing_connection:

ota:
  - platform: esphome
    id: kai_ota
    # Empty in the image, and set as the stick runs. It guards only uploads that do
    # not come with the API key.
    password: ""

# Anyone on the network could otherwise replace the firmware, and so read its key. The
# owner lifts the password with the Keep awake switch, for a first dashboard install.
# The first run comes within half a second of a boot, before Wi-Fi has joined.
interval:
  - interval: 1s
    then:
      - lambda: |-
          #ifdef USE_OTA_PASSWORD
          uint8_t secret[16];
          random_bytes(secret, sizeof(secret));
          id(kai_ota).set_auth_password(id(kai_stick).settings().keep_awake ? "" : format_hex(secret, sizeof(secret)));
          #endif

safe_mode:
  # Every wake is a boot, and counting those in flash would wear it.
  storage: rtc
  # A stick rarely stays up for the minute that confirms a new image. Without
  # this, its first sleep would roll the update back.
  boot_is_good_on_shutdown: true
