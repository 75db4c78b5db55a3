#pragma once

#include <cstdint>
#include <span>

namespace esphome::kai {

/// The peak of `pcm`, where 255 is full scale.
uint8_t level_of(std::span<const int16_t> pcm);

/// Makes speech louder for a tiny speaker, as far as each packet's peak allows.
class Lift {
 public:
  static constexpr float MAX_GAIN = 3.0f;
  static constexpr float CEILING = 32000.0f;

  void apply(std::span<int16_t> pcm);

 protected:
  float gain_{MAX_GAIN};
};

}  // namespace esphome::kai
