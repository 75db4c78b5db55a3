#pragma once

#include <cstdint>
#include <optional>

#include "esphome/components/binary_sensor/binary_sensor.h"
#include "esphome/components/output/float_output.h"
#include "esphome/components/sensor/sensor.h"
#include "esphome/components/speaker/speaker.h"

#include "platform.h"
#include "power_policy.h"
#include "wire.h"

namespace esphome::kai {

/// Reads the supply, and carries out a plan. It touches the hardware only on a change.
class Power {
 public:
  /// In percent.
  static constexpr uint8_t FLAT_BATTERY = 3;
  /// About 5 dB down. At full volume the amplifier can pull a small battery low enough to reset the chip.
  static constexpr uint8_t MAX_VOLUME_ON_BATTERY = 90;
  /// About 15 dB down: the least at which an alarm or a timer sounds.
  static constexpr uint8_t MIN_ALARM_VOLUME = 70;

  void set_backlight(output::FloatOutput *backlight) { this->backlight_ = backlight; }
  void set_battery_level(sensor::Sensor *level) { this->battery_level_ = level; }
  void set_charging(binary_sensor::BinarySensor *charging) { this->charging_ = charging; }
  void set_usb_power(binary_sensor::BinarySensor *usb) { this->usb_ = usb; }

  Supply supply() const;
  bool flat() const;
  void apply(const Plan &plan, const Settings &settings, Platform &platform);
  /// What is `insistent` is heard whatever the settings say.
  void apply_volume(const Settings &settings, bool insistent, speaker::Speaker &speaker);
  Screen screen() const { return this->screen_; }

 protected:
  output::FloatOutput *backlight_{nullptr};
  sensor::Sensor *battery_level_{nullptr};
  binary_sensor::BinarySensor *charging_{nullptr};
  binary_sensor::BinarySensor *usb_{nullptr};

  std::optional<Radio> radio_;
  std::optional<uint8_t> cpu_mhz_;
  std::optional<float> light_;
  std::optional<uint8_t> volume_;
  Screen screen_{Screen::OFF};
};

}  // namespace esphome::kai
