#include "power.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace esphome::kai {

static constexpr float DIM_SHARE = 0.3f;
/// In percent. A screen that could be set to black would look broken.
static constexpr uint8_t MIN_BRIGHTNESS = 5;

template<typename T> static bool update(std::optional<T> &last, T value) { return std::exchange(last, value) != value; }

static float light_for(Screen screen, uint8_t brightness) {
  const float full = std::max(brightness, MIN_BRIGHTNESS) / 100.0f;
  return screen == Screen::LIT ? full : screen == Screen::DIM ? full * DIM_SHARE : 0.0f;
}

Supply Power::supply() const {
  Supply supply;
  if (this->battery_level_ != nullptr && this->battery_level_->has_state() && !std::isnan(this->battery_level_->state))
    supply.battery = std::lround(std::clamp(this->battery_level_->state, 0.0f, 100.0f));
  supply.charging = this->charging_ != nullptr && this->charging_->state;
  supply.usb = supply.charging || (this->usb_ != nullptr && this->usb_->state);
  return supply;
}

bool Power::flat() const {
  const Supply supply = this->supply();
  return !supply.usb && supply.battery.has_value() && *supply.battery <= FLAT_BATTERY;
}

void Power::apply(const Plan &plan, const Settings &settings, Platform &platform) {
  if (update(this->radio_, plan.radio))
    platform.set_radio(plan.radio);
  if (update(this->cpu_mhz_, plan.cpu_mhz))
    platform.set_cpu_mhz(plan.cpu_mhz);

  this->screen_ = plan.sleep ? Screen::OFF : plan.screen;
  if (update(this->light_, light_for(this->screen_, settings.brightness)) && this->backlight_ != nullptr)
    this->backlight_->set_level(*this->light_);
}

void Power::apply_volume(const Settings &settings, bool insistent, speaker::Speaker &speaker) {
  const uint8_t wanted = insistent              ? std::max(settings.volume, MIN_ALARM_VOLUME)
                         : settings.speaker_off ? 0
                                                : settings.volume;
  if (update(this->volume_, this->supply().usb ? wanted : std::min(wanted, MAX_VOLUME_ON_BATTERY)))
    speaker.set_volume(*this->volume_ / 100.0f);
}

}  // namespace esphome::kai
