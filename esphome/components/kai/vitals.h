#pragma once

#include <cstdint>
#include <optional>

#include "turn.h"

namespace esphome::kai {

/// How the stick is, as far as the face shows it.
struct Vitals {
  State state{State::IDLE};
  Reach reach{Reach::UNPAIRED};
  /// How much of the answer has been played.
  uint32_t played_ms{0};
  /// The peak of the latest samples, in proportion to their amplitude: 255 is full scale.
  uint8_t mic_level{0};
  uint8_t speech_level{0};
  /// In percent, if it is known.
  std::optional<uint8_t> battery{};
  bool charging{false};
  bool sleeping{false};
  bool speaker_off{false};
  bool mic_off{false};
  /// How many messages wait in Home Assistant.
  uint8_t waiting{0};
  /// How far the hold that approves has come, in percent.
  std::optional<uint8_t> hold{};
};

}  // namespace esphome::kai
