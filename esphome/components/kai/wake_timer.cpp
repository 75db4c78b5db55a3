#include "wake_timer.h"

#include <algorithm>
#include <cmath>

namespace esphome::kai {

namespace {

constexpr double NEVER_S = UINT32_MAX;
/// Where waking is of little use, doing so often would empty the battery.
constexpr double MIN_RETRY_S = 300;
constexpr double MAX_RETRY_S = 6 * 3600;
constexpr double FLAT_RETRY_S = 3600;

double seconds_between(int64_t from_ms, int64_t to_ms) { return (to_ms - from_ms) / 1000.0; }

/// The pause after trying for `tried_s`: 5 minutes, which outlasts a restart of Home Assistant, then 15, 60 and 240.
double retry_s(double tried_s) { return std::clamp(3 * tried_s, MIN_RETRY_S, MAX_RETRY_S); }

double until_occurrence_s(uint32_t due, const WallClock &clock) {
  if (!clock.known())
    return retry_s(seconds_between(0, clock.unix_ms()));
  const int64_t wake_ms = int64_t{due} * 1000 - WAKE_LEAD_MS;
  const double surely_left_s = seconds_between(clock.latest_unix_ms(), wake_ms);
  if (surely_left_s > 0)
    return surely_left_s / clock.drift().slowest();
  // It may be due already, and only Home Assistant could tell. Ask again, but no later than it is likely to be due.
  return std::min(retry_s(-surely_left_s), seconds_between(clock.unix_ms(), wake_ms) / clock.drift().expected());
}

double until_check_in_s(const Errands &errands, const WallClock &clock, const Situation &situation) {
  double wanted_s = errands.wake_after_s != 0 ? errands.wake_after_s : NEVER_S;
  if (errands.check_in_at != 0) {
    const double left_s = seconds_between(clock.unix_ms(), int64_t{errands.check_in_at} * 1000);
    wanted_s = std::min(wanted_s, left_s > 0 ? std::ceil(left_s / clock.drift().fastest()) : retry_s(-left_s));
  }
  if (situation.flat)
    return std::max(wanted_s, FLAT_RETRY_S);
  return situation.reach == Reach::LINKED ? wanted_s : std::max(wanted_s, MIN_RETRY_S);
}

}  // namespace

uint32_t wake_timer_s(const Errands &errands, const WallClock &clock, const Situation &situation) {
  double timer_s = until_check_in_s(errands, clock, situation);
  if (errands.due.has_value())
    timer_s = std::min(timer_s, until_occurrence_s(*errands.due, clock));
  return timer_s < NEVER_S ? static_cast<uint32_t>(std::max(timer_s, 1.0)) : 0;
}

}  // namespace esphome::kai
