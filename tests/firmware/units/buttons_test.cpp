#include "buttons.h"

#include <vector>

#include "check.h"

using namespace esphome::kai;

namespace {

using Intents = std::vector<Intent>;

/// Plays a script: F and S press a button, f and s release it, a dot is 100 ms and a dash a second.
Intents intents_of(std::string_view script) {
  Buttons buttons;
  Intents intents;
  uint32_t now = UINT32_MAX - 1000;
  for (char step : script) {
    const Button button = step == 'F' || step == 'f' ? Button::FRONT : Button::SIDE;
    const Intent intent = step == '.' || step == '-'   ? buttons.tick(now += step == '.' ? 100 : 1000)
                          : step == 'F' || step == 'S' ? buttons.press(now, button)
                                                       : buttons.release(now, button);
    if (intent != Intent::NONE)
      intents.push_back(intent);
  }
  return intents;
}

}  // namespace

TEST(the_front_button_talks_or_taps) {
  CHECK(intents_of("F...f") == Intents{Intent::TALK, Intent::STOP_TALKING});
  CHECK(intents_of("F..f") == Intents{Intent::TALK, Intent::TAP});
}

TEST(the_side_button_clicks_or_holds) {
  CHECK(intents_of("S.......s") == Intents{Intent::NEXT});
  CHECK(intents_of("S--------s") == Intents{Intent::STATUS});
}

TEST(a_grip_on_the_side_does_not_spoil_a_question) {
  CHECK(intents_of("F-S------s-f") == Intents{Intent::TALK, Intent::STOP_TALKING});
}

TEST(a_stuck_side_button_leaves_the_front_working) {
  CHECK(intents_of("S-F-f") == Intents{Intent::STATUS, Intent::TALK, Intent::STOP_TALKING});
}

TEST(a_release_without_its_press_means_nothing) { CHECK(intents_of("f.s").empty()); }

TEST(a_reset_takes_both_buttons_and_three_clicks) {
  CHECK(intents_of("S.F-----fs.Ss.Ss.Ss") == Intents{Intent::OFFER_RESET, Intent::RESET});
  CHECK(intents_of("F.S-----sfSsSsSs") == Intents{Intent::TALK, Intent::WITHDRAW, Intent::OFFER_RESET, Intent::RESET});
}

TEST(a_reset_that_is_not_confirmed_lapses) {
  CHECK(intents_of("SF----f--s").empty());
  CHECK(intents_of("SF--------------------fs") == Intents{Intent::OFFER_RESET});
  CHECK(intents_of("SF-----fsSsSs--------Ss") == Intents{Intent::OFFER_RESET, Intent::NEXT});
  CHECK(intents_of("SF-----fsSsSsFfSs") == Intents{Intent::OFFER_RESET, Intent::TALK, Intent::TAP, Intent::NEXT});
}
