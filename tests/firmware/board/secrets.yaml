# Made up, for building the WireGuard package.
wifi_ssid: Home network
wifi_password: home password
kai_hotspot_ssid: Phone hotspot
kai_hotspot_password: hotspot password
kai_wireguard_address: 192.0.2.2
kai_wireguard_endpoint: home.example.com
kai_wireguard_private_key: bm90IHRoZSBrZXkgb2YgYSBzdGljay4uLi4uLi4uLi4=
kai_wireguard_server_public_key: bm90IHRoZSBrZXkgb2YgYSBzZXJ2ZXIuLi4uLi4uLi4=
