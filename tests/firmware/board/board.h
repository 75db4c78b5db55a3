#pragma once

#include "chips.h"
#include "es8311_half_duplex/es8311_half_duplex.h"
#include "m5pm1/m5pm1.h"

namespace esphome::board {

constexpr int FOR_GOOD = 1'000'000;

/// One boot of the ESP32, with the drivers wired as the board's package wires them.
struct Boot {
  explicit Boot(Chips &chips) {
    this->power.set_i2c_bus(&chips);
    this->power.set_i2c_address(0x6E);
    this->power.set_battery_level_sensor(&this->battery);
    this->power.set_charging_binary_sensor(&this->charging);
    this->power.set_usb_power_binary_sensor(&this->usb);
    this->codec.set_i2c_bus(&chips);
    this->codec.set_i2c_address(0x18);

    CHECK(this->power.get_setup_priority() < setup_priority::BUS);
    CHECK(this->power.get_setup_priority() > this->codec.get_setup_priority());
    this->power.setup();
    this->codec.setup();
  }

  /// ESPHome powers components down in the reverse order of their set-up.
  void sleep() {
    this->codec.on_powerdown();
    this->power.on_powerdown();
    now_ms += 60'000;
  }

  sensor::Sensor battery;
  binary_sensor::BinarySensor charging;
  binary_sensor::BinarySensor usb;
  m5pm1::M5PM1 power;
  m5pm1::Amplifier amplifier{&this->power};
  es8311_half_duplex::ES8311HalfDuplex codec{&this->amplifier, 18};
};

}  // namespace esphome::board
