#include "board.h"

namespace esphome::board {

static bool is_quiet(const Chips &chips) {
  return !chips.codec.adc_powered() && !chips.codec.dac_powered() && !chips.power.amplifier_on();
}

static void check_a_turn(Chips &chips, Boot &boot) {
  boot.codec.record();
  CHECK(chips.codec.records() && !chips.codec.dac_powered() && !chips.power.amplifier_on());
  CHECK(chips.codec.microphone_db() == 18 + 24);
  boot.codec.play();
  CHECK(chips.codec.plays() && !chips.codec.adc_powered() && chips.power.amplifier_on());
  CHECK(chips.codec.speaker_db() == 0);
}

TEST(the_converters_are_off_between_uses_and_the_references_stay_up) {
  Chips chips;
  Boot boot(chips);
  CHECK(is_quiet(chips) && chips.codec.references_up());
  for (auto use : {&decltype(boot.codec)::record, &decltype(boot.codec)::play}) {
    (boot.codec.*use)();
    CHECK(!is_quiet(chips));
    boot.codec.rest();
    CHECK(is_quiet(chips) && chips.codec.references_up());
  }
}

TEST(microphone_and_speaker_take_turns_with_no_wait_and_no_pop) {
  Chips chips;
  Boot boot(chips);
  const uint32_t booted_ms = now_ms;
  check_a_turn(chips, boot);
  check_a_turn(chips, boot);
  CHECK(now_ms == booted_ms && chips.pops == 0);
}

TEST(a_turn_works_after_every_sleep) {
  Chips chips;
  for (int wake = 0; wake < 3; wake++) {
    Boot boot(chips);
    check_a_turn(chips, boot);
    boot.sleep();
  }
  CHECK(chips.pops == 0);
}

TEST(whatever_other_firmware_left_in_the_codec_is_undone) {
  for (uint8_t leftover : {0x00, 0x55, 0xAA, 0xFF}) {
    Chips chips;
    Boot earlier(chips);
    chips.codec.regs.fill(leftover);
    Boot boot(chips);
    CHECK(is_quiet(chips));
    check_a_turn(chips, boot);
  }
}

TEST(the_codec_is_powered_down_before_it_loses_its_supply) {
  Chips chips;
  Boot boot(chips);
  boot.codec.record();
  boot.codec.on_powerdown();
  CHECK(is_quiet(chips) && !chips.codec.references_up());
}

TEST(no_single_lost_transaction_matters) {
  for (int lost = 0;; lost++) {
    Chips chips;
    chips.fail(lost, 1);
    Boot boot(chips);
    check_a_turn(chips, boot);
    boot.sleep();
    CHECK(!chips.power.rail_on() && chips.power.asleep() && chips.pops == 0);
    if (lost > chips.transactions)
      break;
  }
}

TEST(a_codec_that_stops_answering_is_not_amplified_and_recovers) {
  Chips chips;
  Boot boot(chips);
  chips.fail(2, 15);
  boot.codec.play();
  CHECK(!chips.power.amplifier_on() && boot.codec.status_has_warning());

  chips.codec = {};
  check_a_turn(chips, boot);
  CHECK(!boot.codec.status_has_warning());
}

}  // namespace esphome::board
