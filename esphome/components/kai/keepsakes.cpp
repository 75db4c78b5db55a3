#include "keepsakes.h"

#include <cstring>

#include "esphome/core/helpers.h"
#include "esphome/core/log.h"

namespace esphome::kai {

static const char *const TAG = "kai.keepsakes";

static uint16_t checksum_of(const Almanac &almanac) {
  return crc16(reinterpret_cast<const uint8_t *>(&almanac), sizeof(almanac));
}

void Keepsakes::setup(Platform &platform) {
  this->platform_ = &platform;
  std::memcpy(&this->retained_, platform.rtc_memory().data(), sizeof(Retained));

  this->settings_preference_ = global_preferences->make_preference<Settings>(fnv1_hash("kai_settings"), true);
  this->settings_preference_.load(&this->settings_);
  for (size_t i = 0; i < PIECES; i++) {
    this->almanac_preferences_[i] = global_preferences->make_preference<Piece>(fnv1_hash("kai_almanac") + i, true);
    this->almanac_preferences_[i].load(this->piece_(i));
  }
  if (this->almanac_.checksum != checksum_of(this->almanac_.content))
    std::memset(&this->almanac_, 0, sizeof(this->almanac_));
}

void Keepsakes::prepare_for_sleep(Held held) {
  this->retained_.held = held;
  std::memcpy(this->platform_->rtc_memory().data(), &this->retained_, sizeof(Retained));
}

void Keepsakes::set_settings(const wire::Configure &configure) {
  this->retained_.clock_offset_s = configure.unix_time - this->platform_->clock_s();
  if (configure.settings == this->settings_)
    return;
  this->settings_ = configure.settings;
  // ESPHome writes it out within a minute, or before sleep. Doing so now would stall the audio of a waking stick.
  this->settings_preference_.save(&this->settings_);
}

std::optional<uint32_t> Keepsakes::unix_time() const {
  if (this->retained_.clock_offset_s == 0)
    return std::nullopt;
  return this->platform_->clock_s() + this->retained_.clock_offset_s;
}

void Keepsakes::add_to_almanac(const wire::AlmanacPart &part) {
  if (this->arriving_ == nullptr)
    this->arriving_ = std::make_unique<Almanac>();
  if (!this->arriving_->add(part))
    return;
  this->almanac_.content = *this->arriving_;
  this->almanac_.checksum = checksum_of(this->almanac_.content);
  this->arriving_.reset();
  bool saved = true;
  for (size_t i = 0; i < PIECES; i++)
    saved &= this->almanac_preferences_[i].save(this->piece_(i));
  if (!saved || !global_preferences->sync()) {
    ESP_LOGW(TAG, "The almanac could not be saved");
  }
}

}  // namespace esphome::kai
