#include "wall_clock.h"

#include <algorithm>
#include <utility>

namespace esphome::kai {

void WallClock::begin(uint32_t now) {
  this->now_ = now;
  this->awake_ms_ = 0;
  this->told_ = false;
}

void WallClock::tick(uint32_t now) {
  const uint32_t elapsed = now - std::exchange(this->now_, now);
  this->unix_ms_ += elapsed;
  this->awake_ms_ += elapsed;
}

void WallClock::wake(int64_t sleep_clock_ms) {
  const int64_t slept_ms = sleep_clock_ms - this->asleep_at_;
  const auto guessed_ms = static_cast<int64_t>(slept_ms * double{this->drift_.expected()});
  this->slept_ms_ += slept_ms;
  this->guessed_ms_ += guessed_ms;
  this->unix_ms_ += guessed_ms;
}

void WallClock::set(int64_t unix_ms) {
  if (this->source_ == Source::PLAN && this->slept_ms_ >= MIN_LESSON_MS)
    this->drift_.learn(static_cast<double>(unix_ms - this->unix_ms_ + this->guessed_ms_) / this->slept_ms_);
  this->unix_ms_ = unix_ms;
  this->slept_ms_ = this->guessed_ms_ = 0;
  this->source_ = Source::PLAN;
  this->told_ = true;
}

void WallClock::set_roughly(uint32_t unix_s) {
  if (this->told_)
    return;
  const int64_t unix_ms = int64_t{unix_s} * 1000;
  this->guessed_ms_ += unix_ms - std::exchange(this->unix_ms_, unix_ms);
  this->source_ = std::max(this->source_, Source::SETTINGS);
}

int64_t WallClock::latest_unix_ms() const {
  const auto longest_ms = static_cast<int64_t>(this->slept_ms_ * double{this->drift_.slowest()});
  return this->unix_ms_ + std::max<int64_t>(longest_ms - this->guessed_ms_, 0);
}

}  // namespace esphome::kai
