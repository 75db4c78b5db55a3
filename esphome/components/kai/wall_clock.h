#pragma once

#include <cstdint>

#include "drift.h"

namespace esphome::kai {

/// The stick's idea of the time: what Home Assistant last said, plus the time awake, which is exact, plus the time
/// asleep, which is not. It reads no clock itself, and is plain data that can be kept in RTC memory.
class WallClock {
 public:
  /// A life begins. `now` is in milliseconds, and may wrap.
  void begin(uint32_t now);
  void tick(uint32_t now);
  /// Call these two around a sleep, with the sleep clock's readings.
  void fall_asleep(int64_t sleep_clock_ms) { this->asleep_at_ = sleep_clock_ms; }
  void wake(int64_t sleep_clock_ms);

  /// Take the time of `plan`, and learn from how far off the sleep clock was.
  void set(int64_t unix_ms);
  /// Take the time of `settings`, which is in whole seconds and so counts only without a `plan`.
  void set_roughly(uint32_t unix_s);

  /// False from a power cut until Home Assistant is reached.
  bool known() const { return this->source_ != Source::NONE; }
  /// Whether set() has been called in this life.
  bool told() const { return this->told_; }
  /// The best estimate. While the time is not known, it counts from the power cut.
  int64_t unix_ms() const { return this->unix_ms_; }
  uint32_t unix_s() const { return this->unix_ms_ / 1000; }
  /// What the time is if every sleep since set() took as long as it could.
  int64_t latest_unix_ms() const;
  int64_t awake_ms() const { return this->awake_ms_; }
  const Drift &drift() const { return this->drift_; }

 protected:
  enum class Source : uint8_t { NONE, SETTINGS, PLAN };

  /// Over a shorter time, the network's delay would pass for drift.
  static constexpr int64_t MIN_LESSON_MS = 300000;

  int64_t unix_ms_{0};
  int64_t awake_ms_{0};
  int64_t asleep_at_{0};
  /// Since set(): what the sleep clock has counted, and the part of unix_ms_ that stands for it.
  int64_t slept_ms_{0};
  int64_t guessed_ms_{0};
  Drift drift_;
  uint32_t now_{0};
  Source source_{Source::NONE};
  bool told_{false};
};

}  // namespace esphome::kai
