#pragma once

#include <cstdint>
#include <initializer_list>

#include "esphome/components/i2c/i2c.h"
#include "esphome/components/output/binary_output.h"
#include "esphome/core/component.h"

namespace esphome::es8311_half_duplex {

/// An ES8311 that powers only the converter in use, and its amplifier only while it plays.
///
/// ESPHome's own driver cannot power down, and starts with a soft reset, after which an M5StickS3's microphone has been
/// reported silent for 6 s. This one writes the registers that it depends on instead.
///
/// The codec takes its clock from the I2S bit clock, so any sample rate works as long as samples have 16 bits. Call
/// record() or play() before the bus starts, and rest() once it has stopped.
class ES8311HalfDuplex : public Component, public i2c::I2CDevice {
 public:
  /// `mic_gain_db` is the gain of the analogue preamplifier, from 0 to 30 in steps of 3.
  ES8311HalfDuplex(output::BinaryOutput *amplifier, uint8_t mic_gain_db)
      : amplifier_(amplifier), mic_gain_db_(mic_gain_db) {}

  /// After whatever switches the codec's supply.
  float get_setup_priority() const override { return setup_priority::HARDWARE; }
  void setup() override { this->rest(); }
  void dump_config() override;
  void on_powerdown() override;

  void record();
  void play();
  void rest();

 protected:
  struct Setting {
    uint8_t reg;
    uint8_t value;
  };

  /// Turns the amplifier and both converters off, then writes `settings`. After a failure, the next call starts afresh.
  bool switch_to_(std::initializer_list<Setting> settings);
  [[nodiscard]] bool configure_();
  [[nodiscard]] bool write_all_(std::initializer_list<Setting> settings);
  [[nodiscard]] bool write_(Setting setting);

  output::BinaryOutput *amplifier_;
  uint8_t mic_gain_db_;
  bool configured_{false};
};

}  // namespace esphome::es8311_half_duplex
