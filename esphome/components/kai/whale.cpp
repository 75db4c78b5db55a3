#include "whale.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace esphome::kai {

namespace {

/// Levels with no more bits than this are a room's noise: below -36 dB of full scale.
constexpr int QUIET_BITS = 2;
constexpr int LOUD_BITS = 8;

const art::Mood &mood_for(const Vitals &vitals, const Exchange &exchange) {
  if (vitals.sleeping)
    return art::SLEEPING;
  switch (vitals.state) {
    case State::LISTENING:
      return art::LISTENING;
    case State::THINKING:
      return art::THINKING;
    case State::SPEAKING:
      return art::SPEAKING;
    case State::IDLE:
      break;
  }
  if (exchange.pleased)
    return art::HAPPY;
  return vitals.reach != Reach::LINKED || exchange.has_icon(Icon::ERROR) ? art::OFFLINE : art::IDLE;
}

/// Loudness is heard in ratios, so the steps are spread over the level's bits.
const art::Sprite *at_level(art::Layer layer, uint8_t level) {
  const size_t loudness = std::max<int>(std::bit_width(level), QUIET_BITS) - QUIET_BITS;
  constexpr size_t range = LOUD_BITS - QUIET_BITS;
  return layer[(loudness * (layer.size() - 1) + range - 1) / range].sprite;
}

const art::Sprite *sprite_of(art::Layer layer, uint32_t elapsed_ms, uint8_t level) {
  if (layer.empty())
    return nullptr;
  uint32_t period = 0;
  for (const art::Step &step : layer)
    period += step.ms;
  if (period == 0)
    return at_level(layer, level);
  auto step = layer.begin();
  for (elapsed_ms %= period; elapsed_ms >= step->ms; ++step)
    elapsed_ms -= step->ms;
  return step->sprite;
}

}  // namespace

Pose Whale::pose(uint32_t now, const Vitals &vitals, const Exchange &exchange) {
  const art::Mood &mood = mood_for(vitals, exchange);
  if (&mood != this->mood_) {
    this->mood_ = &mood;
    this->mood_at_ = this->beat_at_ = now;
    this->level_ = this->peak_ = 0;
  }
  this->peak_ = std::max(this->peak_, vitals.state == State::LISTENING ? vitals.mic_level : vitals.speech_level);
  if (now - this->beat_at_ >= BEAT_MS) {
    this->beat_at_ = now;
    this->level_ = std::exchange(this->peak_, 0);
  }

  Pose pose{&mood};
  std::ranges::transform(mood.layers, pose.sprites.begin(),
                         [&](art::Layer layer) { return sprite_of(layer, now - this->mood_at_, this->level_); });
  return pose;
}

}  // namespace esphome::kai
