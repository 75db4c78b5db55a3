#include "wake_timer.h"

#include <cmath>
#include <vector>

#include "check.h"

using namespace esphome::kai;

namespace {

/// A stick that only sleeps and wakes, and the real time around it.
struct Sleeper {
  static constexpr uint32_t START = 1798891200;

  Sleeper() { this->link(); }
  void link() { this->clock.set(this->real_ms); }
  /// Each second of the sleep clock takes `rate` real ones.
  void sleep(uint32_t seconds, double rate = 1) {
    this->clock.fall_asleep(0);
    this->clock.wake(int64_t{seconds} * 1000);
    this->clock.begin(0);
    this->real_ms += std::llround(seconds * rate * 1000);
  }
  void learn(int sleeps, double rate) {
    while (sleeps-- > 0) {
      this->sleep(3600, rate);
      this->link();
    }
  }
  uint32_t timer(const Errands &errands, const Situation &situation = {}) const {
    return wake_timer_s(errands, this->clock, situation);
  }
  uint32_t in(uint32_t seconds) const { return this->real_ms / 1000 + seconds; }

  WallClock clock;
  int64_t real_ms{int64_t{START} * 1000};
};

constexpr uint32_t DAY_S = 86400;

}  // namespace

TEST(the_slowest_clock_still_wakes_the_stick_in_time_to_link) {
  for (const uint32_t ahead : {13U, 60U, 3600U, 7 * DAY_S, 400 * DAY_S}) {
    Sleeper stick;
    const uint32_t due = stick.in(ahead);
    stick.sleep(stick.timer({.due = due}), 1 / 0.95);
    const int64_t left_ms = int64_t{due} * 1000 - stick.real_ms;
    CHECK(left_ms >= 4000 && left_ms <= 9000);
  }
}

TEST(a_wake_without_a_link_keeps_the_margin_of_the_sleep_before) {
  Sleeper stick;
  const uint32_t due = stick.in(DAY_S);
  stick.sleep(DAY_S / 2, 1 / 0.95);
  stick.sleep(stick.timer({.due = due}, {.reach = Reach::AWAY}), 1 / 0.95);
  CHECK(stick.in(4) <= due && due <= stick.in(7));
}

TEST(without_hass_the_stick_retries_a_few_times_and_then_goes_by_its_estimate) {
  Sleeper stick;
  const uint32_t due = stick.in(DAY_S);
  std::vector<uint32_t> timers;
  while (stick.clock.unix_s() + 12 < due) {
    timers.push_back(stick.timer({.due = due}, {.reach = Reach::AWAY}));
    stick.sleep(timers.back());
    stick.clock.tick(10000);
  }
  CHECK(timers.size() == 4 && timers[1] == 300);
  CHECK(stick.clock.unix_s() - 10 <= due - 5 && stick.clock.unix_s() - 10 >= due - 7);
}

TEST(no_retry_floor_delays_what_is_due) {
  Sleeper stick;
  CHECK(stick.timer({.due = stick.in(55), .wake_after_s = 5}, {.reach = Reach::AWAY, .flat = true}) == 47);
}

TEST(a_short_timer_does_not_loop_away_from_home) {
  Sleeper stick;
  CHECK(stick.timer({.wake_after_s = 5}) == 5);
  CHECK(stick.timer({.wake_after_s = 5}, {.reach = Reach::AWAY}) == 300);
  CHECK(stick.timer({.wake_after_s = 5}, {.flat = true}) == 3600);
  CHECK(stick.timer({}, {.reach = Reach::AWAY, .flat = true}) == 0);
}

TEST(a_check_in_is_not_early_and_is_tried_again) {
  Sleeper stick;
  const Errands errands{.check_in_at = stick.in(3600), .wake_after_s = DAY_S};
  stick.sleep(stick.timer(errands), 0.95);
  CHECK(stick.in(0) >= errands.check_in_at && stick.in(0) <= errands.check_in_at + 2);
  stick.link();
  CHECK(stick.timer(errands, {.reach = Reach::AWAY}) == 300);
  stick.sleep(30 * DAY_S);
  CHECK(stick.timer(errands, {.reach = Reach::AWAY}) == 6 * 3600);
}

TEST(a_stick_that_has_lost_the_time_wakes_to_ask_for_it) {
  Sleeper stick;
  stick.clock = {};
  CHECK(stick.timer({.due = Sleeper::START}, {.reach = Reach::AWAY}) == 300);
  stick.sleep(300);
  CHECK(!stick.clock.known() && stick.timer({.due = Sleeper::START}, {.reach = Reach::AWAY}) == 900);
}

TEST(a_steady_clock_is_learnt) {
  Sleeper stick;
  stick.learn(30, 0.97);
  const uint32_t due = stick.in(DAY_S);
  stick.sleep(stick.timer({.due = due}), 0.97);
  CHECK(stick.in(5) <= due && due < stick.in(DAY_S / 100));
  CHECK(std::abs(stick.clock.unix_ms() - stick.real_ms) < 90000);
}

TEST(a_few_sleeps_that_agree_are_not_trusted_and_one_that_differs_ends_the_trust) {
  Sleeper stick;
  stick.learn(15, 0.96);
  CHECK(stick.clock.drift().slowest() == Drift::SLOWEST);
  stick.learn(15, 0.96);
  CHECK(stick.clock.drift().slowest() < 0.97f);
  stick.learn(1, 0.98);
  CHECK(stick.clock.drift().slowest() == Drift::SLOWEST);
}

TEST(a_step_of_the_clock_is_not_taken_for_drift) {
  Sleeper stick;
  stick.learn(1, 2);
  CHECK(stick.clock.drift().expected() == Drift().expected());
}

TEST(the_time_of_settings_serves_until_a_plan_and_spoils_no_lesson) {
  WallClock clock;
  clock.set_roughly(1000);
  CHECK(clock.known() && clock.unix_ms() == 1000000);
  clock.set(1000750);
  clock.set_roughly(1000);
  CHECK(clock.unix_ms() == 1000750);

  Sleeper stick;
  for (int i = 0; i < 40; i++) {
    stick.sleep(3600, 1.02);
    stick.clock.set_roughly(stick.in(0));
    stick.link();
  }
  CHECK(std::abs(stick.clock.drift().expected() - 1.02f) < 0.001f);
}
