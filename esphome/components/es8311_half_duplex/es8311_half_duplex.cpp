#include "es8311_half_duplex.h"

#include <algorithm>

#include "esphome/core/hal.h"
#include "esphome/core/log.h"

namespace esphome::es8311_half_duplex {

static const char *const TAG = "es8311_half_duplex";

enum Register : uint8_t {
  REG_STATE_MACHINE = 0x00,  // Its low five bits are the soft reset
  REG_CLOCKS = 0x01,
  REG_CLOCK_SCALE = 0x02,
  REG_ADC_OVERSAMPLING = 0x03,
  REG_DAC_OVERSAMPLING = 0x04,
  REG_CLOCK_DIVIDERS = 0x05,
  REG_BIT_CLOCK = 0x06,
  REG_TRISTATE = 0x07,
  REG_DAC_FORMAT = 0x09,
  REG_ADC_FORMAT = 0x0A,
  REG_REFERENCES = 0x0D,
  REG_ADC_POWER = 0x0E,
  REG_LOW_POWER = 0x0F,
  REG_DAC_POWER = 0x12,
  REG_OUTPUT = 0x13,
  REG_INPUT = 0x14,
  REG_ADC_SCALE = 0x16,
  REG_ADC_VOLUME = 0x17,
  REG_ADC_LEVEL_CONTROL = 0x18,
  REG_ADC_FILTER = 0x1C,
  REG_DAC_MUTE = 0x31,
  REG_DAC_VOLUME = 0x32,
  REG_DAC_OFFSET = 0x33,
  REG_DAC_COMPRESSOR = 0x34,
  REG_DAC_FILTER = 0x37,
  REG_LOOPBACK = 0x44,
  REG_HOLD = 0xFA,
};

static constexpr uint8_t CLOCKS_FROM_BIT_CLOCK = 0xB0;
static constexpr uint8_t CLOCKS_ADC = 0x0A;
static constexpr uint8_t CLOCKS_DAC = 0x05;
static constexpr uint8_t ADC_ON = 0x02;
static constexpr uint8_t ADC_OFF = 0x62;
static constexpr uint8_t DAC_ON = 0x00;
static constexpr uint8_t DAC_OFF = 0x02;
static constexpr uint8_t DAC_MUTED = 0x60;
static constexpr uint8_t INPUT_MICROPHONE = 0x10;
static constexpr uint8_t I2S_16_BITS = 0x0C;
static constexpr uint8_t VOLUME_0_DB = 0xBF;
static constexpr uint8_t MIC_GAIN_STEP_DB = 3;

// Long enough for a supply that has only just been switched on.
static constexpr uint8_t WRITE_ATTEMPTS = 10;
static constexpr uint32_t RETRY_MS = 2;

void ES8311HalfDuplex::dump_config() {
  ESP_LOGCONFIG(TAG,
                "ES8311, half duplex:\n"
                "  Microphone gain: %u dB",
                this->mic_gain_db_);
  LOG_I2C_DEVICE(this);
}

void ES8311HalfDuplex::record() {
  this->switch_to_({
      {REG_CLOCKS, CLOCKS_FROM_BIT_CLOCK | CLOCKS_ADC},
      {REG_INPUT, static_cast<uint8_t>(INPUT_MICROPHONE | (this->mic_gain_db_ / MIC_GAIN_STEP_DB))},
      {REG_ADC_POWER, ADC_ON},
  });
}

void ES8311HalfDuplex::play() {
  if (this->switch_to_({{REG_CLOCKS, CLOCKS_FROM_BIT_CLOCK | CLOCKS_DAC}, {REG_DAC_POWER, DAC_ON}, {REG_DAC_MUTE, 0}}))
    this->amplifier_->turn_on();
}

// The references stay up: their capacitors are reported to take seconds to settle, and the next word may come at once.
void ES8311HalfDuplex::rest() { this->switch_to_({{REG_CLOCKS, CLOCKS_FROM_BIT_CLOCK}}); }

void ES8311HalfDuplex::on_powerdown() {
  this->switch_to_({{REG_CLOCKS, CLOCKS_FROM_BIT_CLOCK}, {REG_REFERENCES, 0xFC}, {REG_STATE_MACHINE, 0x00}});
  this->configured_ = false;
}

bool ES8311HalfDuplex::switch_to_(std::initializer_list<Setting> settings) {
  // First, so that it does not amplify the DAC's pop.
  this->amplifier_->turn_off();
  this->configured_ =
      (this->configured_ || this->configure_()) &&
      this->write_all_(
          {{REG_DAC_MUTE, DAC_MUTED}, {REG_DAC_POWER, DAC_OFF}, {REG_ADC_POWER, ADC_OFF}, {REG_INPUT, 0}}) &&
      this->write_all_(settings);
  if (this->configured_) {
    this->status_clear_warning();
  } else {
    this->status_set_warning(LOG_STR(ESP_LOG_MSG_COMM_FAIL));
  }
  return this->configured_;
}

bool ES8311HalfDuplex::configure_() {
  return this->write_all_({
      {REG_HOLD, 0x00},           // While this is set, the chip discards every other write
      {REG_STATE_MACHINE, 0x80},  // On, and following the ESP32's clocks

      // 32 bit clocks a frame, times 8, give the 256 that the converters need.
      {REG_CLOCK_SCALE, 0x18},
      {REG_ADC_OVERSAMPLING, 0x10},
      {REG_DAC_OVERSAMPLING, 0x10},
      {REG_CLOCK_DIVIDERS, 0x00},
      {REG_BIT_CLOCK, 0x03},  // Not inverted
      {REG_TRISTATE, 0x00},
      {REG_DAC_FORMAT, I2S_16_BITS},
      {REG_ADC_FORMAT, I2S_16_BITS},
      {REG_LOOPBACK, 0x00},

      {REG_REFERENCES, 0x01},
      {REG_LOW_POWER, 0x00},

      {REG_ADC_SCALE, 0x04},  // 24 dB, as at power-on
      {REG_ADC_VOLUME, VOLUME_0_DB},
      {REG_ADC_LEVEL_CONTROL, 0x00},
      {REG_ADC_FILTER, 0x6A},  // No equaliser, and no DC

      {REG_OUTPUT, 0x10},  // Through the headphone driver
      {REG_DAC_VOLUME, VOLUME_0_DB},
      {REG_DAC_OFFSET, 0x00},
      {REG_DAC_COMPRESSOR, 0x00},
      {REG_DAC_FILTER, 0x08},  // No equaliser
  });
}

bool ES8311HalfDuplex::write_all_(std::initializer_list<Setting> settings) {
  return std::ranges::all_of(settings, [this](Setting setting) { return this->write_(setting); });
}

bool ES8311HalfDuplex::write_(Setting setting) {
  for (uint8_t attempt = 0; attempt < WRITE_ATTEMPTS; attempt++) {
    if (this->write_byte(setting.reg, setting.value))
      return true;
    delay(RETRY_MS);
  }
  ESP_LOGW(TAG, "Could not write register 0x%02X", setting.reg);
  return false;
}

}  // namespace esphome::es8311_half_duplex
