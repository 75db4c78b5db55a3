#include "ringer.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "notices.h"

namespace esphome::kai {

static uint32_t patience_s(Kind kind) { return is_insistent(kind) ? Ringer::ALARM_S : Ringer::REMINDER_S; }

bool Ringer::adopt(const wire::Agenda &agenda) {
  const auto leaves = [&](uint32_t key) {
    return this->agenda_.find(key) != nullptr &&
           std::ranges::count(agenda.occurrences, key, &wire::Occurrence::key) == 0;
  };
  for (RingLog::Entry &entry : this->log_.entries()) {
    if (leaves(entry.key))
      entry.open_until = 0;
  }
  const bool withdrawn = this->announced_.has_value() && this->announced_->kind != Kind::NEWS &&
                         !this->announced_->keys.empty() && std::ranges::all_of(this->announced_->keys, leaves);
  this->agenda_.replace(agenda);
  // Home Assistant may not have heard of a snooze yet.
  for (const RingLog::Entry &entry : this->log_.entries()) {
    if (entry.response == Response::SNOOZED)
      this->agenda_.snooze(entry.key, entry.at);
  }
  return !withdrawn;
}

void Ringer::clock_stepped(int64_t seconds) {
  for (RingLog::Entry &entry : this->log_.entries()) {
    if (entry.is_open())
      entry.open_until += seconds;
  }
}

void Ringer::link_changed(bool up) {
  this->linked_ = up;
  this->grace_from_ = this->clock_.awake_ms();
}

bool Ringer::accepts(const wire::Announce &announce) const {
  return announce.kind == Kind::NEWS ||
         std::ranges::none_of(announce.keys, [this](uint32_t key) { return this->log_.has(key); });
}

void Ringer::turn_started() {
  this->in_turn_ = true;
  this->shown_.reset();
}

void Ringer::card_arrived(const Card &card) {
  if (this->announced_.has_value() && !this->announced_->keys.empty() && !card.lines.empty())
    this->announced_card_ = {this->announced_->keys.front(), card};
}

void Ringer::turn_sounded() {
  if (!this->announced_.has_value() || this->announced_->kind == Kind::NEWS || this->announced_->keys.empty())
    return;
  this->record_(this->announced_->kind, this->announced_->keys);
  this->shown_ = this->announced_->keys.front();
}

void Ringer::turn_ended(Ending ending) {
  const auto announced = std::exchange(this->announced_, {});
  if (announced.has_value() && announced->kind == Kind::NEWS && ending == Ending::ANSWERED)
    this->record_(Kind::NEWS, announced->keys);
  if (this->shown_.has_value())
    this->open_(*this->shown_);
  // The screen may have a failure's card instead.
  if (ending != Ending::ANSWERED)
    this->shown_.reset();
  this->in_turn_ = false;
  this->grace_from_ = this->clock_.awake_ms();
  this->rest_(PAUSE_MS);
}

Cue Ringer::tick() {
  if (this->in_turn_ || !this->clock_.known())
    return {};
  this->close_expired_();
  const int64_t now = this->clock_.awake_ms();
  const Occurrence *next = this->next_(false);
  const bool due = next != nullptr && next->due <= this->clock_.unix_s();
  if (!due)
    this->grace_from_ = now;
  if (now < this->rest_until_)
    return {};

  const RingLog::Entry *call = this->current_();
  if (call != nullptr && is_insistent(call->kind))
    return this->present_(*call, Sound::RING);
  if (due && (!this->linked_ || now - this->grace_from_ >= GRACE_MS)) {
    this->record_(next->kind, {&next->key, 1});
    return this->present_(this->log_.entries().back(), is_insistent(next->kind) ? Sound::RING : Sound::CHIME);
  }
  return call != nullptr && now >= this->stand_back_until_ ? this->present_(*call, Sound::NONE) : Cue{};
}

std::optional<Card> Ringer::respond(Response response) {
  if (!this->in_turn_ && this->clock_.known())
    this->close_expired_();
  const RingLog::Entry *current = this->current_();
  if (current == nullptr)
    return std::nullopt;
  Card card = response_card(this->card_of_(*current), response);
  for (RingLog::Entry &entry : this->log_.entries()) {
    if (entry.call != current->call || !entry.is_open())
      continue;
    entry.response = response;
    entry.at = this->clock_.unix_s();
    entry.open_until = 0;
    if (response == Response::SNOOZED)
      this->agenda_.snooze(entry.key, entry.at);
  }
  this->shown_.reset();
  this->grace_from_ = this->clock_.awake_ms();
  this->rest_(PAUSE_MS);
  return card;
}

bool Ringer::insistent() const {
  if (this->in_turn_)
    return this->announced_.has_value() && is_insistent(this->announced_->kind);
  const RingLog::Entry *call = this->current_();
  return call != nullptr && is_insistent(call->kind);
}

bool Ringer::on_call() const {
  const std::optional<uint32_t> due = this->next_due();
  return this->insistent() ||
         (due.has_value() && this->clock_.known() && int64_t{*due} * 1000 - this->clock_.unix_ms() <= STAY_MS);
}

std::optional<uint32_t> Ringer::next_due() const {
  const Occurrence *next = this->next_(true);
  return next != nullptr ? std::optional(next->due) : std::nullopt;
}

const RingLog::Entry *Ringer::current_() const {
  if (!this->clock_.known())
    return nullptr;
  const RingLog::Entry *current = nullptr;
  for (const RingLog::Entry &entry : this->log_.entries()) {
    // During a turn, the buttons are that turn's.
    if (!entry.is_open() || (this->in_turn_ && entry.call != this->shown_))
      continue;
    // Until the screen moves on, a press is for what it shows.
    if (entry.call == this->shown_ && this->clock_.awake_ms() < this->rest_until_)
      return &entry;
    if (current == nullptr || is_insistent(entry.kind) || !is_insistent(current->kind))
      current = &entry;
  }
  return current;
}

const Occurrence *Ringer::next_(bool with_news) const {
  const Occurrence *next = nullptr;
  for (const Occurrence &occurrence : this->agenda_.occurrences()) {
    const bool news = occurrence.kind == Kind::NEWS;
    const int64_t late_s = int64_t{this->clock_.unix_s()} - occurrence.due;
    if ((news && !with_news) || late_s > (news ? NEWS_LATE_S : MAX_LATE_S) || this->log_.has(occurrence.key))
      continue;
    if (this->log_.may_have_forgotten(occurrence.due, this->clock_.unix_s()))
      continue;
    if (next == nullptr || occurrence.due < next->due)
      next = &occurrence;
  }
  return next;
}

void Ringer::record_(Kind kind, std::span<const uint32_t> keys) {
  const uint32_t now = this->clock_.unix_s();
  const uint32_t open_until = kind == Kind::NEWS ? 0 : now + patience_s(kind);
  for (uint32_t key : keys) {
    if (!this->log_.has(key))
      this->log_.add({key, keys.front(), now, open_until, kind, Response::NONE});
  }
}

void Ringer::open_(uint32_t call) {
  for (RingLog::Entry &entry : this->log_.entries()) {
    if (entry.call == call && entry.is_open())
      entry.open_until = this->clock_.unix_s() + patience_s(entry.kind);
  }
}

void Ringer::close_expired_() {
  const uint32_t now = this->clock_.unix_s();
  bool shown_is_open = false;
  for (RingLog::Entry &entry : this->log_.entries()) {
    // The limit is for a clock that was put back while the stick had no power.
    entry.open_until = entry.open_until <= now ? 0 : std::min(entry.open_until, now + patience_s(entry.kind));
    shown_is_open |= entry.is_open() && entry.call == this->shown_;
  }
  if (!shown_is_open)
    this->shown_.reset();
}

Card Ringer::card_of_(const RingLog::Entry &call) const {
  std::vector<Occurrence> held;
  for (const RingLog::Entry &entry : this->log_.entries()) {
    const Occurrence *occurrence = this->agenda_.find(entry.key);
    if (entry.call == call.call && occurrence != nullptr)
      held.push_back(*occurrence);
  }
  if (held.empty() && this->announced_card_.first == call.call)
    return this->announced_card_.second;
  return ring_card(call.kind, held);
}

Cue Ringer::present_(const RingLog::Entry &call, Sound sound) {
  if (sound != Sound::NONE)
    this->rest_(sound == Sound::RING ? RING_PERIOD_MS : READ_MS);
  if (std::exchange(this->shown_, call.call) == call.call)
    return {sound};
  return {sound, this->card_of_(call)};
}

}  // namespace esphome::kai
