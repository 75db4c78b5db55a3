#include "board.h"
#include "m5pm1/lipo.h"

namespace esphome::board {

// https://github.com/zephyrproject-rtos/zephyr/pull/109961
TEST(the_rail_comes_on_although_the_first_transaction_is_dropped) {
  for (uint32_t wake_ms : {1, 100}) {
    Chips chips;
    chips.power.wake_ms = wake_ms;
    Boot boot(chips);
    CHECK(!boot.power.is_failed());
    CHECK(chips.power.rail_on() && !chips.power.amplifier_on());
  }
}

TEST(a_boot_waits_less_than_20_ms_for_the_chips) {
  Chips chips;
  Boot boot(chips);
  CHECK(now_ms < 20);
}

TEST(whatever_other_firmware_left_in_the_power_chip_is_undone) {
  for (uint8_t leftover : {0x00, 0x55, 0xAA, 0xFF}) {
    Chips chips;
    chips.power.regs.fill(leftover);
    chips.power.regs[0x06] |= 0x02;
    Boot boot(chips);
    now_ms += 60'000;
    CHECK(chips.power.rail_on() && !chips.power.amplifier_on() && chips.pops == 0);
    CHECK(chips.power.charger_on() && !chips.power.boost_or_led_on());
    CHECK(!chips.power.asleep() && !chips.power.will_reset_the_board() && chips.power.power_button_works());
    CHECK(chips.power.cutoff_mv() / 10 == 299);
    boot.sleep();
    CHECK(chips.power.asleep());
  }
}

// https://github.com/m5stack/M5Unified/issues/284
TEST(sleep_turns_off_the_rail_and_the_amplifier) {
  Chips chips;
  Boot boot(chips);
  boot.codec.play();
  boot.sleep();
  CHECK(!chips.power.rail_on() && !chips.power.amplifier_on() && !chips.power.boost_or_led_on());
  CHECK(chips.power.asleep() && chips.power.charger_on());
}

// https://github.com/m5stack/M5Unified/pull/300
TEST(an_interrupt_from_before_the_reset_does_not_hold_the_wake_line) {
  Chips chips;
  chips.power.regs[0x16] = 0x04;
  chips.power.raise_every_event();
  CHECK(chips.power.wake_line_low());
  Boot(chips).sleep();
  chips.power.raise_every_event();
  CHECK(!chips.power.wake_line_low() && !chips.power.interrupt_pending());
}

TEST(a_crash_while_speaking_leaves_the_amplifier_off) {
  Chips chips;
  Boot(chips).codec.play();
  CHECK(chips.power.amplifier_on());
  Boot boot(chips);
  CHECK(chips.power.rail_on() && !chips.power.amplifier_on() && !chips.codec.dac_powered() && chips.pops == 0);
}

TEST(a_power_chip_that_never_answers_does_not_hang_the_boot) {
  Chips chips;
  chips.fail(0, FOR_GOOD);
  Boot boot(chips);
  CHECK(boot.power.is_failed() && !boot.battery.has_state());
  CHECK(now_ms < 500);
}

TEST(the_sensors_are_known_once_set_up) {
  Chips chips;
  chips.power.usb_mv = 5020;
  chips.power.charger_pulls_low = true;
  Boot boot(chips);
  CHECK(boot.battery.state == 50 && boot.usb.state && boot.charging.state);
}

TEST(charging_needs_both_usb_and_the_chargers_word) {
  Chips chips;
  Boot boot(chips);
  chips.power.usb_mv = 4750;
  boot.power.update();
  CHECK(boot.usb.state && !boot.charging.state);

  chips.power.usb_mv = 300;
  chips.power.charger_pulls_low = true;
  boot.power.update();
  CHECK(!boot.usb.state && !boot.charging.state);
}

TEST(the_speakers_load_is_not_taken_for_a_flat_battery) {
  Chips chips;
  Boot boot(chips);
  boot.codec.play();
  chips.power.battery_mv = 3350;
  boot.power.update();
  CHECK(boot.battery.state == 50);

  boot.codec.rest();
  boot.power.update();
  CHECK(boot.battery.state == 0);
}

TEST(a_missing_conversion_is_not_taken_for_a_flat_battery) {
  Chips chips;
  chips.power.battery_mv = 0;
  CHECK(!Boot(chips).battery.has_state());
}

TEST(a_failed_reading_changes_nothing_until_the_next) {
  Chips chips;
  Boot boot(chips);
  chips.power.battery_mv = 3920;
  chips.fail(1, 1);
  boot.power.update();
  CHECK(boot.battery.state == 50 && boot.power.status_has_warning());
  boot.power.update();
  CHECK(boot.battery.state == 70 && !boot.power.status_has_warning());
}

TEST(the_battery_level_rises_with_the_voltage_and_never_jumps) {
  using m5pm1::lipo_percent;
  CHECK(lipo_percent(3400) == 0 && lipo_percent(3800) == 45 && lipo_percent(4150) == 100);
  for (int millivolts = 0; millivolts < UINT16_MAX; millivolts++) {
    const int step = lipo_percent(millivolts + 1) - lipo_percent(millivolts);
    CHECK(step == 0 || step == 1);
  }
}

}  // namespace esphome::board
