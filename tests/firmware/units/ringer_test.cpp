#include "ringer.h"

#include <string>
#include <vector>

#include "check.h"

using namespace esphome::kai;

namespace {

constexpr uint32_t NOON = 1798891200;

/// A ringer ten seconds before noon, whose millisecond clock is about to wrap.
struct Desk {
  explicit Desk(std::vector<wire::Occurrence> occurrences) {
    this->clock.begin(this->now);
    this->clock.set(int64_t{NOON - 10} * 1000);
    CHECK(this->ringer.adopt({1, std::move(occurrences)}));
  }

  /// Returns the sounds: `c` for a chime and `r` for a ring.
  std::string wait(uint32_t ms) {
    std::string sounds;
    for (; ms > 0; ms -= 100) {
      this->clock.tick(this->now += 100);
      const Cue cue = this->ringer.tick();
      sounds += cue.sound == Sound::CHIME ? "c" : cue.sound == Sound::RING ? "r" : "";
      if (cue.card.has_value())
        this->cards.push_back(cue.card->title);
    }
    return sounds;
  }
  void announce(Kind kind, std::vector<uint32_t> keys) {
    this->ringer.turn_started();
    this->ringer.announced({false, kind, std::move(keys)});
  }
  bool press(Response response = Response::ACKNOWLEDGED) { return this->ringer.respond(response).has_value(); }
  std::vector<wire::Rang> log() const {
    std::vector<wire::Rang> entries;
    for (const RingLog::Entry &entry : this->diary.log.entries())
      entries.push_back(entry.rang());
    return entries;
  }

  uint32_t now{UINT32_MAX - 12000};
  Diary diary{};
  WallClock clock;
  Ringer ringer{this->diary, this->clock};
  std::vector<std::string> cards;
};

using Log = std::vector<wire::Rang>;
using Titles = std::vector<std::string>;
constexpr wire::Occurrence PILLS{10, NOON, Kind::REMINDER, "Pills", "The white ones"};
constexpr wire::Occurrence BINS{20, NOON, Kind::REMINDER, "Bins", ""};
constexpr wire::Occurrence EGGS{30, NOON, Kind::TIMER, "Eggs", ""};
constexpr wire::Occurrence BRIEF{40, NOON, Kind::NEWS, "", ""};

}  // namespace

TEST(with_no_link_a_reminder_chimes_once_on_the_second) {
  Desk desk({PILLS});
  CHECK(desk.wait(9900).empty() && desk.wait(100) == "c" && desk.wait(300000).empty());
  CHECK(desk.cards == Titles{"Pills"} && desk.log() == Log{{10, Response::NONE, NOON}});
  CHECK(!desk.ringer.accepts({false, Kind::REMINDER, {11, 10}}) && desk.ringer.accepts({false, Kind::NEWS, {10}}));
}

TEST(hass_has_its_grace_from_the_time_due_or_from_the_link) {
  Desk desk({PILLS});
  desk.ringer.link_changed(true);
  CHECK(desk.wait(11000).empty());
  desk.ringer.link_changed(true);
  CHECK(desk.wait(1400).empty() && desk.wait(100) == "c");
}

TEST(nothing_rings_over_a_turn_and_its_buttons_are_its_own) {
  Desk desk({EGGS});
  desk.ringer.turn_started();
  CHECK(desk.wait(20000).empty());
  desk.ringer.turn_ended(Ending::ANSWERED);
  CHECK(desk.wait(1400).empty() && desk.wait(100) == "r");
  desk.announce(Kind::NEWS, {});
  CHECK(desk.wait(5000).empty() && !desk.press() && !desk.ringer.insistent());
  desk.ringer.turn_ended(Ending::ANSWERED);
  CHECK(desk.wait(1500) == "r" && desk.cards == Titles{"Eggs", "Eggs"});
}

TEST(a_timer_rings_for_five_minutes_at_most) {
  Desk desk({EGGS});
  CHECK(desk.wait(309000) == std::string(150, 'r') && desk.ringer.on_call());
  CHECK(desk.wait(60000).empty() && !desk.ringer.on_call() && !desk.ringer.showing() && !desk.press());
}

TEST(a_press_counts_for_two_minutes_after_the_turn) {
  for (const uint32_t ms : {119000, 120000}) {
    Desk desk({PILLS});
    desk.announce(Kind::REMINDER, {10});
    desk.ringer.turn_sounded();
    desk.wait(30000);
    desk.ringer.turn_ended(Ending::ANSWERED);
    CHECK(desk.wait(ms).empty() && desk.cards.empty() && !desk.ringer.on_call());
    CHECK(desk.press() == (ms < 120000));
  }
}

TEST(an_announcement_that_never_sounded_has_no_response_and_rings_after_all) {
  Desk desk({PILLS});
  desk.wait(9900);
  desk.announce(Kind::REMINDER, {10});
  CHECK(!desk.press());
  desk.ringer.turn_ended(Ending::INTERRUPTED);
  CHECK(desk.log().empty() && desk.wait(1500) == "c");
}

TEST(one_press_answers_all_of_an_announcement_held_or_not) {
  Desk desk({PILLS});
  desk.announce(Kind::REMINDER, {10, 99});
  desk.ringer.turn_sounded();
  CHECK(desk.press());
  CHECK(desk.log() == Log{{10, Response::ACKNOWLEDGED, NOON - 10}, {99, Response::ACKNOWLEDGED, NOON - 10}});
}

TEST(several_due_at_once_each_get_their_turn_and_their_press) {
  Desk desk({PILLS, BINS, EGGS});
  CHECK(desk.wait(20000) == "ccrr" && desk.press());
  CHECK(desk.wait(1500).empty() && desk.press());
  CHECK(desk.wait(1500).empty() && desk.press() && !desk.press());
  CHECK(desk.cards == Titles{"Pills", "Bins", "Eggs", "Bins", "Pills"});
}

TEST(a_snooze_rings_again_with_no_word_from_hass_or_an_outdated_one) {
  const wire::Occurrence last{UINT32_MAX, NOON, Kind::REMINDER, "Pills", ""};
  Desk desk({last});
  CHECK(desk.wait(15000) == "c" && desk.press(Response::SNOOZED));
  CHECK(desk.ringer.next_due() == NOON + 605);
  CHECK(desk.ringer.adopt({2, {last}}));
  CHECK(desk.wait(599900).empty() && desk.wait(100) == "c");
  CHECK(desk.log() == Log{{UINT32_MAX, Response::SNOOZED, NOON + 5}, {1, Response::NONE, NOON + 605}});
}

TEST(what_leaves_the_agenda_stops) {
  Desk desk({EGGS});
  CHECK(desk.wait(10000) == "r" && desk.ringer.adopt({2, {EGGS, BRIEF}}) && desk.wait(2000) == "r");
  CHECK(desk.ringer.adopt({3, {PILLS, BRIEF}}));
  desk.announce(Kind::REMINDER, {10});
  CHECK(!desk.ringer.adopt({4, {BRIEF}}));
  desk.ringer.turn_ended(Ending::INTERRUPTED);
  desk.announce(Kind::NEWS, {40});
  CHECK(desk.ringer.adopt({0, {}}));
  desk.ringer.turn_ended(Ending::INTERRUPTED);
  CHECK(desk.wait(10000).empty() && !desk.press());
}

TEST(news_only_keeps_the_stick_up_and_is_logged_once_played) {
  Desk desk({BRIEF});
  CHECK(desk.ringer.on_call() && desk.wait(20000).empty() && desk.ringer.on_call());
  CHECK(desk.wait(1000).empty() && !desk.ringer.next_due().has_value());
  for (const Ending ending : {Ending::INTERRUPTED, Ending::ANSWERED}) {
    desk.announce(Kind::NEWS, {40});
    desk.ringer.turn_sounded();
    desk.ringer.turn_ended(ending);
    CHECK(desk.log().size() == (ending == Ending::ANSWERED) && !desk.press());
  }
}

TEST(what_is_over_an_hour_late_does_not_ring) {
  Desk desk({{1, NOON - 3700, Kind::ALARM, "", ""}, {2, NOON - 3500, Kind::REMINDER, "", ""}});
  CHECK(desk.wait(3900).empty() && desk.wait(60000) == "c" && desk.cards == Titles{"Reminder"});
}

TEST(nothing_rings_without_the_time) {
  Desk desk({EGGS, {1, 5, Kind::ALARM, "", ""}});
  CHECK(desk.wait(10000) == "r");
  desk.clock = {};
  desk.clock.begin(desk.now);
  CHECK(desk.wait(60000).empty() && !desk.ringer.on_call() && !desk.press());
}

TEST(a_step_of_the_clock_neither_ends_nor_repeats_a_ring) {
  Desk desk({EGGS});
  CHECK(desk.wait(10000) == "r");
  desk.clock.set(desk.clock.unix_ms() + 1800000);
  desk.ringer.clock_stepped(1800);
  CHECK(desk.wait(2000) == "r" && desk.press());
  desk.clock.set(int64_t{NOON - 10} * 1000);
  CHECK(desk.wait(60000).empty());
}

TEST(the_log_keeps_the_last_32_and_the_agenda_what_fits) {
  const std::string text(255, 'x');
  Desk desk(std::vector<wire::Occurrence>(9, {1, NOON, Kind::NEWS, text, text}));
  CHECK(desk.diary.agenda.occurrences().size() == 8 && desk.diary.agenda.find(1)->text.view().size() == 120);
  std::vector<uint32_t> keys;
  while (keys.size() < 40)
    keys.push_back(keys.size() + 1);
  desk.announce(Kind::ALARM, keys);
  desk.ringer.turn_sounded();
  CHECK(desk.press() && desk.log().size() == 32 && desk.log().front().key == 9 && desk.log().back().key == 40);
}

TEST(a_reminder_that_merely_waits_stands_back_and_one_that_sounds_does_not) {
  Desk desk({PILLS, {20, NOON + 20, Kind::REMINDER, "Bins", ""}});
  const auto stand_back = [&](int seconds) {
    std::string sounds;
    for (; seconds > 0; seconds--) {
      desk.ringer.stand_back();
      sounds += desk.wait(1000);
    }
    return sounds;
  };
  CHECK(desk.wait(10000) == "c");
  desk.announce(Kind::NEWS, {});
  desk.ringer.turn_ended(Ending::ANSWERED);
  CHECK(stand_back(10).empty() && desk.cards == Titles{"Pills"});
  CHECK(desk.wait(500).empty() && desk.cards == Titles{"Pills", "Pills"});
  CHECK(stand_back(10) == "c");
}

TEST(what_has_left_the_log_does_not_ring_again) {
  Desk desk({PILLS});
  CHECK(desk.wait(20000) == "c");
  for (uint32_t key = 100; key < 132; key++) {
    desk.announce(Kind::NEWS, {key});
    desk.ringer.turn_ended(Ending::ANSWERED);
  }
  CHECK(!desk.diary.log.has(10) && desk.ringer.adopt({2, {PILLS, {11, NOON + 60, Kind::REMINDER, "Next", ""}}}));
  CHECK(desk.wait(100000) == "c" && desk.cards.back() == "Next");
}

TEST(a_press_that_cuts_short_what_is_not_held_still_shows_its_words) {
  Desk desk({});
  desk.announce(Kind::REMINDER, {10});
  desk.ringer.card_arrived({Icon::BELL, "Reminder", {"The white ones"}});
  desk.ringer.turn_sounded();
  CHECK(desk.ringer.respond(Response::ACKNOWLEDGED)->lines == Titles{"The white ones"});
}
