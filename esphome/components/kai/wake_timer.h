#pragma once

// How long to sleep. Each reason to wake is an absolute time, from which every sleep's timer is worked out afresh.

#include <cstdint>
#include <optional>

#include "power_policy.h"
#include "wall_clock.h"

namespace esphome::kai {

/// How long before something is due the stick is awake, so that it has had the time to link.
inline constexpr int64_t WAKE_LEAD_MS = 5000;

struct Errands {
  /// When the next occurrence is due, in Unix time.
  std::optional<uint32_t> due{};
  /// From `plan` and `settings`. Each is 0 for none.
  uint32_t check_in_at{0};
  uint32_t wake_after_s{0};
};

/// The timer in seconds of the sleep clock, or 0 for none.
uint32_t wake_timer_s(const Errands &errands, const WallClock &clock, const Situation &situation);

}  // namespace esphome::kai
