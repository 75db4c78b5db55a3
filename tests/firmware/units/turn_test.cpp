#include "turn.h"

#include <utility>

#include "check.h"

using namespace esphome::kai;

namespace {

/// A turn on a clock of its own, which is about to wrap. Effects are noted as words.
class Bench final : public TurnEffects {
 public:
  Turn turn{*this};
  uint32_t now{UINT32_MAX - 1000};
  Ending ending{};

  /// The effects since the last call.
  std::string did() { return std::exchange(this->log_, {}); }
  void wait(uint32_t ms) {
    while (ms-- > 0)
      this->turn.tick(++this->now);
  }
  /// Wait while Home Assistant sends `working` as it should.
  void wait_working(uint32_t seconds) {
    for (uint32_t i = 0; i < seconds; i++) {
      CHECK(this->receive());
      this->wait(1000);
    }
  }
  bool receive() { return this->turn.receive(this->now, this->turn.id()); }
  void hold(Reach reach = Reach::LINKED) {
    this->turn.press(this->now, reach);
    this->wait(Turn::TAP_MS);
    this->did();
  }
  void think() {
    this->hold();
    CHECK(this->receive());
    this->turn.release(this->now);
    this->did();
  }

  void turn_started() override { this->note_("started"); }
  void begin_question() override { this->note_("record"); }
  void end_question() override { this->note_("flush"); }
  void send(wire::Uplink type) override {
    this->note_(type == wire::Uplink::END ? "END" : type == wire::Uplink::DONE ? "DONE" : "CANCEL");
  }
  void close_answer() override { this->note_("close"); }
  void redial() override { this->note_("redial"); }
  void state_changed(State state) override { this->note_(state_name(state)); }
  void turn_ended(Ending ended) override {
    this->ending = ended;
    this->note_(outcome_name(ended));
  }

 private:
  void note_(const char *word) { this->log_ += (this->log_.empty() ? "" : " ") + std::string(word); }

  std::string log_;
};

}  // namespace

TEST(a_turn_goes_from_the_press_to_done) {
  Bench b;
  b.turn.press(b.now, Reach::LINKED);
  CHECK(b.did() == "started listening record");
  b.wait_working(3);
  b.turn.release(b.now);
  CHECK(b.did() == "flush END thinking");
  b.turn.playing(b.now);
  b.turn.finish(b.now, false);
  CHECK(b.did() == "speaking close");
  b.wait(30000);
  b.turn.played(b.now);
  CHECK(b.did() == "DONE answered idle");
}

TEST(a_press_just_under_300_ms_is_a_tap) {
  Bench b;
  b.turn.press(b.now, Reach::LINKED);
  b.wait(299);
  b.turn.release(b.now);
  CHECK(b.did() == "started listening record CANCEL cancelled idle");
  CHECK(b.ending == Ending::TAPPED);
  CHECK(!b.receive());
}

TEST(a_press_interrupts_and_the_old_turn_is_ignored) {
  Bench b;
  b.think();
  b.turn.playing(b.now);
  b.turn.press(b.now, Reach::LINKED);
  CHECK(b.did() == "speaking cancelled started listening record");
  CHECK(!b.turn.receive(b.now, 1));
  CHECK(b.turn.receive(b.now, 2));
}

TEST(turn_ids_run_from_1_to_127) {
  Bench b;
  for (int i = 0; i < 300; i++) {
    b.turn.press(b.now, Reach::LINKED);
    CHECK(b.turn.id() == i % 127 + 1);
  }
}

TEST(a_question_ends_at_60_s_and_the_held_button_is_ignored) {
  Bench b;
  b.turn.press(b.now, Reach::LINKED);
  b.wait_working(59);
  b.wait(999);
  CHECK(b.did() == "started listening record");
  b.wait(1);
  CHECK(b.did() == "flush END thinking");
  b.turn.release(b.now);
  CHECK(b.did().empty());
}

TEST(finish_while_the_button_is_down_stops_the_recording) {
  Bench b;
  b.hold();
  CHECK(b.receive());
  b.turn.finish(b.now, true);
  b.turn.played(b.now);
  CHECK(b.did() == "flush thinking close DONE failed idle");
  b.turn.release(b.now);
  CHECK(b.did().empty());
}

TEST(end_waits_until_home_assistant_has_the_turn) {
  Bench b;
  b.hold();
  b.turn.release(b.now);
  CHECK(b.did() == "flush thinking");
  CHECK(b.receive() && b.receive());
  CHECK(b.did() == "END");
}

TEST(an_unpaired_stick_says_so_at_the_press) {
  Bench b;
  b.turn.press(b.now, Reach::UNPAIRED);
  b.turn.release(b.now);
  CHECK(b.did() == "started failed");
  CHECK(b.ending == Ending::UNPAIRED);
}

TEST(a_press_without_a_link_dials_and_gives_up_5_s_after_the_release) {
  Bench b;
  b.turn.press(b.now, Reach::AWAY);
  CHECK(b.did() == "started listening record redial");
  b.wait(20000);
  b.turn.release(b.now);
  b.wait(4999);
  CHECK(b.did() == "flush thinking");
  b.wait(1);
  CHECK(b.did() == "failed idle");
  CHECK(b.ending == Ending::AWAY);
}

TEST(a_slow_join_leaves_2_s_to_dial) {
  Bench b;
  b.hold(Reach::AWAY);
  b.turn.release(b.now);
  for (int i = 0; i < 9; i++) {
    b.wait(1000);
    b.turn.wait_for_network(b.now);
  }
  b.wait(1999);
  CHECK(b.did() == "flush thinking");
  b.wait(1);
  CHECK(b.ending == Ending::AWAY);
}

TEST(a_link_that_comes_at_the_last_moment_gets_its_chance) {
  Bench b;
  b.hold(Reach::AWAY);
  b.turn.release(b.now);
  b.wait(4900);
  b.turn.link_up(b.now);
  b.wait(1000);
  CHECK(b.receive());
  CHECK(b.did() == "flush thinking END");
}

TEST(silence_for_2_s_after_start_dials_again) {
  Bench b;
  b.hold();
  b.wait(1699);
  CHECK(b.did().empty());
  b.wait(1);
  CHECK(b.did() == "redial");
}

TEST(links_that_never_take_the_turn_do_not_keep_it_thinking) {
  Bench b;
  b.hold();
  b.turn.release(b.now);
  for (int i = 0; i < 70; i++) {
    b.turn.link_up(b.now);
    b.wait(100);
  }
  CHECK(b.turn.state() == State::IDLE && b.ending == Ending::AWAY);
}

TEST(a_link_lost_after_working_ends_the_turn_once_its_speech_is_played) {
  Bench b;
  b.think();
  b.turn.link_down(b.now);
  b.turn.link_up(b.now);
  CHECK(b.did() == "close");
  CHECK(!b.receive());
  b.turn.played(b.now);
  CHECK(b.did() == "failed idle");
  CHECK(b.ending == Ending::AWAY);
}

TEST(a_link_lost_after_finish_does_not_spoil_the_answer) {
  Bench b;
  b.think();
  b.turn.finish(b.now, false);
  b.turn.link_down(b.now);
  b.turn.played(b.now);
  CHECK(b.ending == Ending::ANSWERED);
}

TEST(silence_for_12_s_counts_as_a_lost_link) {
  Bench b;
  b.think();
  b.wait(11999);
  CHECK(b.did().empty());
  b.wait(1);
  b.turn.played(b.now);
  CHECK(b.did() == "close redial failed idle");
  CHECK(b.ending == Ending::AWAY);
}

TEST(working_does_not_keep_the_stick_thinking_for_ever) {
  Bench b;
  b.think();
  b.wait_working(240);
  CHECK(b.did() == "CANCEL failed idle");
  CHECK(b.ending == Ending::NO_ANSWER);
}

TEST(a_dead_speaker_ends_the_turn) {
  Bench b;
  b.think();
  b.turn.speaker_failed(b.now);
  CHECK(b.did() == "CANCEL failed idle");
  CHECK(b.ending == Ending::NO_SOUND);
}

TEST(an_announcement_is_an_answer_without_a_question) {
  Bench b;
  CHECK(!b.turn.announce(b.now, 5));
  CHECK(b.turn.announce(b.now, 200) && !b.turn.announce(b.now, 201));
  CHECK(b.did() == "started thinking" && !b.turn.is_question());
  CHECK(b.turn.receive(b.now, 200));
  b.turn.finish(b.now, false);
  b.turn.played(b.now);
  CHECK(b.did() == "close DONE answered idle");
  b.hold();
  CHECK(b.turn.id() == 1);
}

TEST(a_refused_press_cancels_the_turn_before) {
  Bench b;
  b.think();
  b.turn.refuse(b.now, Ending::MICROPHONE_OFF);
  CHECK(b.did() == "CANCEL cancelled idle started failed");
  CHECK(b.ending == Ending::MICROPHONE_OFF);
}
