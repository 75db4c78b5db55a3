#include "loudness.h"

#include <algorithm>
#include <cstdlib>

namespace esphome::kai {

/// A second from no gain to the most, at 24 kHz. Any faster, and it would pump between syllables.
static constexpr float RISE_PER_SAMPLE = (Lift::MAX_GAIN - 1.0f) / 24000;

/// At least 1, so that it can divide.
static float peak_of(std::span<const int16_t> pcm) {
  int peak = 1;
  for (int16_t sample : pcm)
    peak = std::max(peak, std::abs(sample));
  return peak;
}

uint8_t level_of(std::span<const int16_t> pcm) { return std::min(peak_of(pcm) / 128, 255.0f); }

void Lift::apply(std::span<int16_t> pcm) {
  const float limit = std::min(MAX_GAIN, CEILING / peak_of(pcm));
  // A step in the gain would click, so it falls over the samples before the first that would be too loud.
  const auto loud = std::ranges::find_if(pcm, [this](int sample) { return std::abs(sample) * this->gain_ > CEILING; });
  const float fall = std::max(this->gain_ - limit, 0.0f) / static_cast<float>(loud - pcm.begin() + 1);
  for (int16_t &sample : pcm) {
    this->gain_ =
        this->gain_ > limit ? std::max(this->gain_ - fall, limit) : std::min(this->gain_ + RISE_PER_SAMPLE, limit);
    sample = static_cast<int16_t>(sample * this->gain_);
  }
}

}  // namespace esphome::kai
