#pragma once

#include <algorithm>

namespace esphome::kai {

/// What is known of the sleep clock, as the real seconds that one of its seconds takes.
///
/// It keeps the range of the rates that it has seen. A rate outside the range widens it at once, and only a long run of
/// rates that agree narrows it, so a clock that wanders is not trusted by chance.
class Drift {
 public:
  /// A clock that is 5% slow, and one that is 5% fast.
  static constexpr float SLOWEST = 1 / 0.95f;
  static constexpr float FASTEST = 0.95f;

  void learn(float rate) {
    // That was no drift, but a step of Home Assistant's clock.
    if (rate < 1 - MAX_ERROR || rate > 1 + MAX_ERROR)
      return;
    this->low_ = std::min(rate, this->low_ + (rate - this->low_) * NARROWING);
    this->high_ = std::max(rate, this->high_ + (rate - this->high_) * NARROWING);
  }

  float expected() const { return (this->low_ + this->high_) / 2; }
  float slowest() const { return this->steady_() ? this->high_ + STEADY : std::max(this->high_, SLOWEST); }
  float fastest() const { return this->steady_() ? this->low_ - STEADY : std::min(this->low_, FASTEST); }

 protected:
  static constexpr float MAX_ERROR = 0.1f;
  /// The widest range of a steady clock, and the margin that even such a clock is given.
  static constexpr float STEADY = 0.005f;
  /// It takes 23 sleeps from knowing nothing to a steady clock.
  static constexpr float NARROWING = 0.125f;

  bool steady_() const { return this->high_ - this->low_ <= STEADY; }

  float low_{FASTEST};
  float high_{2 - FASTEST};
};

}  // namespace esphome::kai
