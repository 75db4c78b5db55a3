#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <utility>

#include "agenda.h"
#include "ring_log.h"
#include "turn.h"
#include "wall_clock.h"
#include "wire.h"

namespace esphome::kai {

/// All that ringing needs from one life to the next. Its two parts must agree, so they are stored as one.
struct Diary {
  Agenda agenda;
  RingLog log;
};

enum class Sound : uint8_t { NONE, CHIME, RING };

/// What to start playing and showing.
struct Cue {
  Sound sound{Sound::NONE};
  std::optional<Card> card{};
};

/// Decides what rings and when, and what a press then means: "Ringing" in docs/wire-format.md. It does no I/O.
///
/// A call is what has sounded and waits for a press: one occurrence, or those of one announcement. Of several calls, a
/// press answers the newest alarm or timer, or else the newest reminder.
class Ringer {
 public:
  /// How long Home Assistant has to announce what is due.
  static constexpr int64_t GRACE_MS = 1500;
  /// The silence after a turn or a response.
  static constexpr int64_t PAUSE_MS = 1500;
  /// From one burst of an alarm to the next.
  static constexpr int64_t RING_PERIOD_MS = 2000;
  /// How long a reminder has the screen before the next takes it.
  static constexpr int64_t READ_MS = 4000;
  /// What was due before the stick woke first waits for a link, which may bring word that it was cancelled.
  static constexpr int64_t FIRST_LINK_MS = 4000;
  /// Staying awake for this long costs less than another wake.
  static constexpr int64_t STAY_MS = 12000;
  /// How long a press counts.
  static constexpr uint32_t REMINDER_S = 120;
  static constexpr uint32_t ALARM_S = 300;
  /// How long after their time news is still waited for, and anything else is still rung.
  static constexpr int64_t NEWS_LATE_S = 10;
  static constexpr int64_t MAX_LATE_S = 3600;

  Ringer(Diary &diary, const WallClock &clock) : agenda_(diary.agenda), log_(diary.log), clock_(clock) {}

  /// Take a new agenda, and end the calls that have left it. False if the announcement under way is one of them.
  [[nodiscard]] bool adopt(const wire::Agenda &agenda);
  /// The clock was put forward by so much, which must not shorten or lengthen a call.
  void clock_stepped(int64_t seconds);
  void link_changed(bool up);

  /// False if it would repeat what has rung.
  bool accepts(const wire::Announce &announce) const;
  void turn_started();
  /// The turn that has just started is this announcement.
  void announced(const wire::Announce &announce) { this->announced_ = announce; }
  void card_arrived(const Card &card);
  void turn_sounded();
  void turn_ended(Ending ending);

  /// The screen is needed a little longer: only what sounds may take it, and not a reminder that merely waits.
  void stand_back() { this->stand_back_until_ = this->clock_.awake_ms() + PAUSE_MS; }
  [[nodiscard]] Cue tick();
  /// Answer the call that a press is meant for, if there is one, and return the card that says so.
  [[nodiscard]] std::optional<Card> respond(Response response);

  /// Whether the card on the screen is that of a call.
  bool showing() const { return this->shown_.has_value(); }
  /// Whether what sounds now is an alarm or a timer.
  bool insistent() const;
  /// Whether something rings, or is due too soon for a sleep.
  bool on_call() const;
  /// The Unix time of the next occurrence to be awake for.
  std::optional<uint32_t> next_due() const;

 protected:
  /// An entry of the call that a press would answer, or null.
  const RingLog::Entry *current_() const;
  /// The first occurrence that has yet to ring, or null.
  const Occurrence *next_(bool with_news) const;
  void record_(Kind kind, std::span<const uint32_t> keys);
  /// Start the time in which a press counts.
  void open_(uint32_t call);
  void close_expired_();
  Card card_of_(const RingLog::Entry &call) const;
  Cue present_(const RingLog::Entry &call, Sound sound);
  void rest_(int64_t ms) { this->rest_until_ = this->clock_.awake_ms() + ms; }

  Agenda &agenda_;
  RingLog &log_;
  const WallClock &clock_;
  std::optional<wire::Announce> announced_;
  /// The last announced call and its card, which is all that is known of one that the agenda does not hold.
  std::pair<std::optional<uint32_t>, Card> announced_card_;
  /// The call whose card is on the screen.
  std::optional<uint32_t> shown_;
  /// In the clock's time awake: when the next cue may come, and when Home Assistant's grace began.
  int64_t rest_until_{FIRST_LINK_MS};
  int64_t grace_from_{0};
  int64_t stand_back_until_{0};
  bool in_turn_{false};
  bool linked_{false};
};

}  // namespace esphome::kai
