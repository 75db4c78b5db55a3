#include "bell.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace esphome::kai {

void Bell::play(uint32_t now, Tune tune) {
  this->tune_ = tune;
  this->made_ = 0;
  this->pending_ = {};
  this->started_at_ = now;
  this->stage_ = Stage::FEEDING;
  this->speaker_.open();
}

void Bell::stop() {
  if (this->sounding())
    this->speaker_.close();
  this->stage_ = Stage::SILENT;
}

void Bell::loop(uint32_t now) {
  if (this->stage_ == Stage::FEEDING && this->speaker_.is_open())
    this->feed_();
  if ((this->stage_ == Stage::DRAINING && this->speaker_.is_silent()) || now - this->started_at_ >= STUCK_MS)
    this->stop();
}

void Bell::feed_() {
  while (!this->pending_.empty() || !this->tune_.empty()) {
    if (this->pending_.empty())
      this->synthesize_();
    this->pending_ = this->pending_.subspan(this->speaker_.play(this->pending_));
    if (!this->pending_.empty())
      return;
  }
  this->speaker_.finish();
  this->stage_ = Stage::DRAINING;
}

void Bell::synthesize_() {
  // A note that began or ended at full height would click.
  constexpr float ATTACK_SAMPLES = 4 * SAMPLES_PER_MS;
  constexpr float RADIANS = 2 * std::numbers::pi_v<float> / Player::SAMPLE_RATE;
  const Note note = this->tune_.front();
  const uint32_t length = note.ms * SAMPLES_PER_MS;
  const std::span<int16_t> pcm = std::span(this->pcm_).first(std::min<size_t>(this->pcm_.size(), length - this->made_));
  for (int16_t &sample : pcm) {
    const uint32_t at = this->made_++;
    const float envelope = std::min(at / ATTACK_SAMPLES, std::sqrt(1 - static_cast<float>(at) / length));
    sample =
        static_cast<int16_t>(Lift::CEILING * envelope * std::sin(RADIANS * (at * note.hertz % Player::SAMPLE_RATE)));
  }
  this->pending_ = {reinterpret_cast<const uint8_t *>(pcm.data()), pcm.size_bytes()};
  if (this->made_ == length) {
    this->tune_ = this->tune_.subspan(1);
    this->made_ = 0;
  }
}

}  // namespace esphome::kai
