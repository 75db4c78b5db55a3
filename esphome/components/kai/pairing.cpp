#include "pairing.h"

#include <algorithm>

#include "esphome/components/api/api_server.h"
#include "esphome/core/helpers.h"
#include "esphome/core/log.h"

namespace esphome::kai {

static const char *const TAG = "kai.pairing";

static constexpr uint32_t FIRST_ASK_MS = 1000;
static constexpr uint32_t LAST_ASK_MS = 30000;

/// With a key set, the API admits only clients that know it, and it has closed every session from before.
static bool has_key() { return api::global_api_server->get_noise_ctx().has_psk(); }

void Pairing::setup() {
  // Not in YAML, where a field may not share its name with a platform, as "host" does.
  this->register_service(&Pairing::set_address_, "kai_connect", {"host", "port"});
  this->preference_ = global_preferences->make_preference<Address>(fnv1_hash("kai_address"), true);
  if (this->preference_.load(&this->address_))
    this->dial_();
}

void Pairing::loop(uint32_t now) {
  if (this->link_.is_up() || !has_key() || !api::global_api_server->is_connected_with_state_subscription()) {
    this->ask_after_ms_ = 0;
    return;
  }
  if (now - this->asked_at_ < this->ask_after_ms_)
    return;
  this->asked_at_ = now;
  this->ask_after_ms_ = std::clamp<uint32_t>(2 * this->ask_after_ms_, FIRST_ASK_MS, LAST_ASK_MS);
  this->fire_homeassistant_event("esphome.kai_unlinked");
}

void Pairing::dump_config() const {
  if (this->address_.port == 0) {
    ESP_LOGCONFIG(TAG, "  Home Assistant: not known yet");
  } else {
    ESP_LOGCONFIG(TAG, "  Home Assistant: %s:%u", this->address_.host, this->address_.port);
  }
}

void Pairing::set_address_(std::string host, int32_t port) {
  if (!has_key()) {
    ESP_LOGW(TAG, "Address ignored: the API has no key yet");
    return;
  }
  if (host.empty() || host.size() >= sizeof(Address::host) || port < 1 || port > UINT16_MAX) {
    ESP_LOGW(TAG, "Address ignored: not a host and a port");
    return;
  }
  if (host != this->address_.host || port != this->address_.port) {
    this->address_ = {};
    host.copy(this->address_.host, host.size());
    this->address_.port = port;
    if (!this->preference_.save(&this->address_) || !global_preferences->sync()) {
      ESP_LOGW(TAG, "The address could not be saved");
    }
  } else if (this->link_.is_connected()) {
    return;
  }
  this->dial_();
}

Reach Pairing::reach() const {
  if (this->link_.is_up())
    return Reach::LINKED;
  return has_key() && this->address_.port != 0 ? Reach::AWAY : Reach::UNPAIRED;
}

void Pairing::dial_() {
  this->link_.set_address(this->address_.host, this->address_.port);
  this->link_.redial();
}

}  // namespace esphome::kai
