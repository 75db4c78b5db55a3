#pragma once

#include <cstdint>
#include <string>

#include "esphome/components/api/custom_api_device.h"
#include "esphome/core/preferences.h"

#include "link.h"
#include "turn.h"

namespace esphome::kai {

/// Learns where Home Assistant is through ESPHome's API, remembers it, and points the link there.
class Pairing : public api::CustomAPIDevice {
 public:
  explicit Pairing(Link &link) : link_(link) {}

  void setup();
  /// Ask for the address while there is no link.
  void loop(uint32_t now);
  void dump_config() const;

  Reach reach() const;

 protected:
  struct Address {
    char host[128];
    uint16_t port;
  };

  /// The action kai_connect.
  void set_address_(std::string host, int32_t port);
  void dial_();

  Link &link_;
  ESPPreferenceObject preference_;
  Address address_{};
  uint32_t asked_at_{0};
  /// The wait before asking again. Zero means at once.
  uint32_t ask_after_ms_{0};
};

}  // namespace esphome::kai
