#include "approval.h"

#include <string>

#include "check.h"

using namespace esphome::kai;

namespace {

/// Plays a script to a request, and returns a `y` or an `n` for each verdict. E ends the read-back and e cuts it short,
/// S presses the side button and s releases it, x refuses, a dot is 100 ms and a dash a second.
std::string verdicts_of(std::string_view script) {
  Approval approval;
  approval.ask(200);
  std::string verdicts;
  uint32_t now = UINT32_MAX - 1000;
  for (char step : script) {
    std::optional<wire::Verdict> verdict;
    if (step == 'S') {
      approval.press(now);
    } else if (step == 's') {
      approval.release();
    } else if (step == 'E' || step == 'e') {
      verdict = approval.turn_ended(now, step == 'E');
    } else {
      verdict = step == 'x' ? approval.refuse() : approval.tick(now += step == '.' ? 100 : 1000);
    }
    if (verdict.has_value()) {
      CHECK(verdict->turn == 200 && !approval.pending());
      verdicts += verdict->approved ? 'y' : 'n';
    }
  }
  return verdicts;
}

}  // namespace

TEST(a_hold_approves_as_it_reaches_2_s) {
  CHECK(verdicts_of("ES-.........").empty());
  CHECK(verdicts_of("ES--") == "y");
}

TEST(short_holds_do_not_add_up) {
  CHECK(verdicts_of("ES-.....sS-.....s---").empty());
  CHECK(verdicts_of("ES-.....sS--") == "y");
}

TEST(a_hold_from_before_the_end_of_the_read_back_does_not_count) {
  CHECK(verdicts_of("S---E---------------") == "n");
  CHECK(verdicts_of("S---E---sS--") == "y");
}

TEST(the_hold_must_be_complete_15_s_after_the_read_back) {
  CHECK(verdicts_of("--------------------E--------------.........").empty());
  CHECK(verdicts_of("E---------------") == "n");
  CHECK(verdicts_of("E-------------S--") == "y");
  CHECK(verdicts_of("E-------------.S--") == "n");
}

TEST(a_read_back_that_was_cut_short_cannot_be_approved) {
  CHECK(verdicts_of("eS--") == "n");
  CHECK(verdicts_of("xES--") == "n");
}

TEST(the_end_of_another_turn_is_no_read_back) { CHECK(verdicts_of("EES--") == "n"); }

TEST(a_request_has_one_verdict) {
  CHECK(verdicts_of("ES--sS--xe---------------") == "y");
  CHECK(verdicts_of("ES-x-sS--xe---------------") == "n");
}

TEST(progress_is_that_of_a_hold_that_counts) {
  Approval approval;
  approval.ask(200);
  approval.press(0);
  CHECK(!approval.turn_ended(100, true).has_value() && !approval.progress(200).has_value());
  approval.press(1000);
  CHECK(approval.progress(1000) == 0 && approval.progress(2500) == 75 && approval.progress(9000) == 100);
  approval.release();
  CHECK(!approval.progress(2600).has_value());
}
