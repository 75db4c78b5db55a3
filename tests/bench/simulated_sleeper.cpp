// The firmware's clock, ringer, power policy and wake timer behind a C interface, on the caller's clock.

#include "power_policy.h"
#include "ringer.h"
#include "wake_timer.h"

using namespace esphome::kai;

namespace {

// What outlasts a life.
WallClock wall_clock;
Diary diary;

std::optional<Ringer> ringer;
PowerPolicy policy;
Situation situation;
uint32_t now;

}  // namespace

extern "C" {

enum Outcome { AWAKE, CHIMES, SLEEPS };

void power_on() {
  wall_clock = {};
  diary = {};
}

/// Begin a life as a timer does, after the sleep clock has counted `slept_ms`.
void wake(int64_t slept_ms) {
  wall_clock.fall_asleep(0);
  wall_clock.wake(slept_ms);
  wall_clock.begin(now = 0);
  ringer.emplace(diary, wall_clock);
  policy = {};
  policy.linger(now, PowerPolicy::CHECK_IN_MS);
  situation = {.reach = Reach::AWAY};
}

void welcome(int64_t unix_ms) {
  situation.reach = Reach::LINKED;
  ringer->link_changed(true);
  policy.linger(now, PowerPolicy::LAST_WORD_MS);
  wall_clock.set(unix_ms);
}

int hold(uint32_t key, uint32_t due) { return ringer->adopt({key, {{key, due, Kind::REMINDER, "", ""}}}); }
void nothing_more() { policy.linger(now, 0); }

/// One pass of the firmware's loop, `ms` after the last.
Outcome run_pass(uint32_t ms) {
  wall_clock.tick(now += ms);
  if (ringer->tick().sound == Sound::CHIME)
    return CHIMES;
  situation.on_call = ringer->on_call();
  return policy.plan(now, situation).sleep ? SLEEPS : AWAKE;
}

int timer_s() { return wake_timer_s({.due = ringer->next_due()}, wall_clock, situation); }
}
