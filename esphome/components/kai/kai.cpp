#include "kai.h"

#include <algorithm>

#include "esphome/components/network/util.h"
#include "esphome/core/hal.h"
#include "esphome/core/log.h"

#include "notices.h"

namespace esphome::kai {

static const char *const TAG = "kai";

/// The longest question and a second to spare, in packets of the largest size.
static constexpr size_t OUTBOX_SIZE =
    (Turn::MAX_QUESTION_MS + 1000) / Recorder::PACKET_MS * (wire::MESSAGE_HEADER_SIZE + Recorder::MAX_PACKET_SIZE);
/// About 25 s of speech, so that most answers arrive in one burst and the radio can rest.
static constexpr size_t SPEECH_SIZE = 64 * 1024;
/// Two seconds of samples, which outlasts a handshake or a write to flash.
static constexpr size_t BACKLOG_SIZE = 2 * Recorder::SAMPLE_RATE * sizeof(int16_t);
static constexpr uint32_t FRAME_MS = 50;
static constexpr uint32_t AWAIT_ANSWER_MS = 30000;
/// The time that the network's own task gets to send the end of the connection.
static constexpr uint32_t HANG_UP_MS = 50;

#ifdef ESPHOME_PROJECT_VERSION
static const char *const VERSION = ESPHOME_PROJECT_VERSION;
#else
static const char *const VERSION = "unknown";
#endif

void Kai::setup() {
  this->memory_ = RAMAllocator<uint8_t>().make_unique_array_for_overwrite(OUTBOX_SIZE + SPEECH_SIZE + BACKLOG_SIZE);
  uint8_t *memory = this->memory_.get();
  if (memory == nullptr || !this->player_.setup() ||
      !this->recorder_.setup({memory + OUTBOX_SIZE + SPEECH_SIZE, BACKLOG_SIZE})) {
    this->mark_failed(LOG_STR("Out of memory"));
    return;
  }
  this->outbox_.set_storage({memory, OUTBOX_SIZE});
  this->speech_.set_storage({memory + OUTBOX_SIZE, SPEECH_SIZE});
  this->speech_.reset();
  this->bus_.speaker()->set_audio_stream_info(audio::AudioStreamInfo(16, 1, Player::SAMPLE_RATE));
  this->bus_.speaker()->add_audio_output_callback([this](uint32_t frames, int64_t) { this->player_.heard(frames); });
  this->keepsakes_.setup(*this->platform_);
  this->deck_.set_earlier_answer(this->keepsakes_.last_answer());
  this->network_.begin(millis());
  this->pairing_.setup();
  this->face_.setup();
  this->platform_->set_update_callback([this] { this->follow_plan_(); });

  this->front_->add_on_state_callback([this](bool down) { this->button_changed_(Button::FRONT, down); });
  if (this->side_ != nullptr)
    this->side_->add_on_state_callback([this](bool down) { this->button_changed_(Button::SIDE, down); });
  this->wake_up_();
  // A question has begun if the front button is down, and the microphone should not wait for a pass of the loop.
  this->bus_.loop();
}

void Kai::loop() {
  this->network_.update(millis(), this->platform_->network_up());
  this->link_.loop(millis(), this->network_.up());
  this->act_on_(this->buttons_.tick(millis()));
  if (this->network_.joining())
    this->turn_.wait_for_network(millis());
  this->turn_.tick(millis());
  this->recorder_.loop();
  this->play_();
  this->bus_.loop();
  this->link_.send(this->outbox_);
  this->reporter_.loop(millis(), this->keepsakes_.almanac().id, this->power_.supply());
  this->watch_battery_();
  const bool tired = this->follow_plan_();

  const uint32_t now = millis();
  this->pairing_.loop(now);
  if (tired && this->bus_.is_free()) {
    this->sleep_();
  } else if (now - this->frame_at_ >= FRAME_MS && !this->player_.starting() && this->power_.screen() != Screen::OFF) {
    // Frames keep their own beat and come last. Drawn on demand, a transcript would delay the speech right behind it.
    this->frame_at_ = now;
    this->refresh_display();
  }
}

void Kai::dump_config() {
  ESP_LOGCONFIG(TAG, "Kai:");
  this->pairing_.dump_config();
}

void Kai::refresh_display() {
  const uint32_t now = millis();
  const Supply supply = this->power_.supply();
  const State state = this->turn_.state();
  this->scene_.tick(now);
  this->face_.show(now, Vitals{
                            .state = state,
                            .reach = this->pairing_.reach(),
                            .played_ms = this->player_.played_ms(),
                            .mic_level = state == State::LISTENING ? this->recorder_.level() : uint8_t{0},
                            .speech_level = this->player_.level(),
                            .battery = supply.battery,
                            .charging = supply.charging,
                            .sleeping = this->policy_.dozing() && this->pairing_.reach() != Reach::UNPAIRED,
                            .speaker_off = this->settings().speaker_off,
                            .mic_off = this->settings().microphone_off,
                        });
}

void Kai::wake_up_() {
  const Wake wake = this->platform_->wake();
  const Held before = this->keepsakes_.held_at_sleep();
  const Held held = this->held_();
  if (wake == Wake::TIMER) {
    this->policy_.linger(millis(), PowerPolicy::CHECK_IN_MS);
  } else if ((wake == Wake::FRONT && before.front) || (wake == Wake::SIDE && before.side)) {
    // Woken only because a held button came free.
    this->policy_.linger(millis(), 0);
  } else {
    this->policy_.attend(millis());
    // A click is over before the stick has started.
    if (wake == Wake::SIDE && !held.side)
      this->act_on_(Intent::NEXT);
    if (wake == Wake::FRONT && !held.front)
      this->act_on_(Intent::TAP);
  }
  if (held.side && !before.side)
    this->button_changed_(Button::SIDE, true);
  if (held.front && !before.front)
    this->button_changed_(Button::FRONT, true);
}

Held Kai::held_() const { return {this->front_->state, this->side_ != nullptr && this->side_->state}; }

void Kai::button_changed_(Button button, bool down) {
  if (down)
    this->policy_.attend(millis());
  this->act_on_(down ? this->buttons_.press(millis(), button) : this->buttons_.release(millis(), button));
}

void Kai::act_on_(Intent intent) {
  const uint32_t now = millis();
  switch (intent) {
    case Intent::NONE:
      break;
    case Intent::TALK:
      this->talk_(now);
      break;
    case Intent::STOP_TALKING:
      this->turn_.release(now);
      break;
    case Intent::TAP:
      this->reporter_.report_button(now, Button::FRONT, Gesture::CLICK);
      [[fallthrough]];
    case Intent::WITHDRAW:
      this->turn_.withdraw(now);
      break;
    case Intent::NEXT:
      this->reporter_.report_button(now, Button::SIDE, Gesture::CLICK);
      if (this->turn_.state() != State::IDLE) {
        this->scene_.next_page(now);
      } else if (const auto card = this->deck_.next(now, this->keepsakes_.unix_time())) {
        this->show_(*card);
      }
      break;
    case Intent::STATUS:
      this->reporter_.report_button(now, Button::SIDE, Gesture::HOLD);
      this->show_status_();
      break;
    case Intent::OFFER_RESET:
      this->show_(reset_card());
      break;
    case Intent::RESET:
      ESP_LOGW(TAG, "Factory reset");
      this->platform_->factory_reset();
      break;
  }
}

void Kai::talk_(uint32_t now) {
  const Reach reach = this->pairing_.reach();
  if (this->power_.flat()) {
    this->turn_.refuse(now, Ending::FLAT_BATTERY);
  } else if (this->settings().microphone_off) {
    this->turn_.refuse(now, Ending::MICROPHONE_OFF);
  } else if (reach == Reach::AWAY && this->network_.absent()) {
    this->turn_.refuse(now, Ending::NO_NETWORK);
  } else {
    this->turn_.press(now, reach);
  }
}

void Kai::show_(const Card &card) {
  this->scene_.show_card(millis(), card);
  this->policy_.attend(millis());
  this->on_notice_.call(card);
}

void Kai::show_status_() {
  char address[network::IP_ADDRESS_BUFFER_SIZE] = "";
  if (this->network_.up())
    network::get_ip_addresses()[0].str_to(address);
  this->show_(status_card(this->power_.supply(), this->pairing_.reach(), address, VERSION));
}

void Kai::watch_battery_() {
  if (this->turn_.state() != State::IDLE)
    return;
  const bool flat = this->power_.flat();
  if (flat && !this->told_flat_ && this->policy_.attended())
    this->show_(*ending_card(Ending::FLAT_BATTERY));
  this->told_flat_ = flat;
}

Situation Kai::situation_() const {
  return {
      .state = this->turn_.state(),
      .reach = this->pairing_.reach(),
      .speech_ms = this->speech_.held_ms(),
      .speech_complete = this->speech_.closed(),
      // A board that cannot sleep has no battery to spare.
      .usb = this->power_.supply().usb || !this->platform_->can_sleep(),
      .flat = this->power_.flat(),
      .keep_awake = this->settings().keep_awake,
      .updating = this->platform_->updating(),
  };
}

bool Kai::follow_plan_() {
  const Plan plan = this->policy_.plan(millis(), this->situation_());
  this->power_.apply(plan, this->settings(), *this->platform_, *this->bus_.speaker());
  return plan.sleep;
}

void Kai::sleep_() {
  const Held held = this->held_();
  const uint32_t timer_s = PowerPolicy::timer_s(this->settings().wake_after_s, this->situation_());
  this->keepsakes_.prepare_for_sleep(held);
  // Otherwise Home Assistant would go on talking to a stick that is gone.
  if (this->link_.is_up()) {
    this->link_.redial();
    delay(HANG_UP_MS);
  }
  this->on_sleep_.call();
  this->platform_->sleep(timer_s, held);
}

void Kai::play_() {
  if (this->turn_.state() != State::THINKING && this->turn_.state() != State::SPEAKING)
    return;
  const uint32_t now = millis();
  switch (this->player_.loop(now)) {
    case Player::Status::WAITING:
      break;
    case Player::Status::PLAYING:
      this->turn_.playing(now);
      break;
    case Player::Status::PLAYED:
      this->turn_.played(now);
      break;
    case Player::Status::STUCK:
      this->turn_.speaker_failed(now);
      break;
  }
  if (this->speech_.renew_credit())
    this->send(wire::Uplink::PROGRESS);
}

void Kai::turn_started() {
  this->awaits_answer_ = false;
  this->scene_.set_hint({});
  this->scene_.begin_turn();
  this->on_start_.call();
}

void Kai::begin_question() {
  this->outbox_.begin(this->turn_.id());
  this->send(wire::Uplink::START);
  this->recorder_.start();
}

void Kai::send(wire::Uplink type) {
  if (type == wire::Uplink::START) {
    this->outbox_.add(type, {this->speech_.credit()});
  } else if (type == wire::Uplink::PROGRESS) {
    this->outbox_.add(type, {this->player_.played_ms(), this->speech_.credit()});
  } else if (type == wire::Uplink::DONE) {
    this->outbox_.add(type, {this->player_.played_ms()});
  } else {
    this->outbox_.add(type);
  }
  this->link_.send(this->outbox_);
}

void Kai::state_changed(State state) {
  ESP_LOGD(TAG, "State: %s", state_name(state));
  this->on_state_.call(state_name(state));
}

void Kai::turn_ended(Ending ending) {
  ESP_LOGD(TAG, "Turn %u %s", this->turn_.id(), outcome_name(ending));
  this->recorder_.abort();
  this->player_.reset();
  this->outbox_.stop_keeping();
  if (const auto card = answer_as_card(this->scene_.exchange()); card.has_value() && !this->scene_.standalone()) {
    this->keepsakes_.set_last_answer(*card);
    this->deck_.set_earlier_answer(std::nullopt);
  }
  if (const auto card = ending_card(ending == Ending::AWAY && !this->network_.up() ? Ending::NO_NETWORK : ending))
    this->handle_(*card);
  this->scene_.end_turn(millis(), ending);
  this->told_microphone_off_ = ending == Ending::MICROPHONE_OFF;
  this->wait_up_(ending);
  this->on_end_.call(outcome_name(ending));
}

void Kai::wait_up_(Ending ending) {
  const uint32_t now = millis();
  // Home Assistant goes on waiting through a hush, and through an answer that it could not make out.
  if (this->awaits_answer_ && (ending == Ending::ANSWERED || ending == Ending::INTERRUPTED)) {
    this->asked_at_ = now;
  } else if (ending == Ending::ANSWERED || now - this->asked_at_.value_or(now) >= AWAIT_ANSWER_MS) {
    this->asked_at_.reset();
  }
  const uint32_t left_ms = this->asked_at_.has_value() ? AWAIT_ANSWER_MS - (now - *this->asked_at_) : 0;
  if (left_ms != 0) {
    this->scene_.set_hint("Hold the button to answer");
    this->set_timeout("hint", left_ms, [this] { this->scene_.set_hint({}); });
  }
  this->policy_.attend(now, std::max(left_ms, PowerPolicy::TAIL_MS));
}

void Kai::link_changed(bool up) {
  if (up) {
    this->outbox_.restart();
    this->reporter_.restart();
    this->turn_.link_up(millis());
    this->policy_.linger(millis(), PowerPolicy::LAST_WORD_MS);
  } else {
    this->turn_.link_down(millis());
  }
  this->on_link_.call(up);
}

void Kai::message_received(const wire::Message &message) {
  if (std::holds_alternative<wire::Unknown>(message.body))
    return;
  this->policy_.linger(millis(), PowerPolicy::LAST_WORD_MS);
  if (const auto *configure = std::get_if<wire::Configure>(&message.body)) {
    this->configure_(*configure);
  } else if (const auto *part = std::get_if<wire::AlmanacPart>(&message.body)) {
    this->keepsakes_.add_to_almanac(*part);
  } else if (const auto *announce = std::get_if<wire::Announce>(&message.body)) {
    this->announce_(message.turn, *announce);
  } else if (this->turn_.receive(millis(), message.turn)) {
    this->outbox_.stop_keeping();
    std::visit([this](const auto &body) { this->handle_(body); }, message.body);
  }
}

void Kai::configure_(const wire::Configure &configure) {
  this->keepsakes_.set_settings(configure);
  // A stick learns of a change only as it wakes, by when it has acted on the press.
  if (this->settings().microphone_off && this->turn_.is_question()) {
    // What has been recorded and not sent stays on the stick.
    this->outbox_.begin(this->turn_.id());
    this->turn_.refuse(millis(), Ending::MICROPHONE_OFF);
  } else if (!this->settings().microphone_off && std::exchange(this->told_microphone_off_, false) &&
             this->scene_.exchange().has_icon(Icon::ERROR) && this->power_.screen() != Screen::OFF) {
    this->scene_.dismiss();
    this->show_(microphone_on_card());
  }
}

void Kai::announce_(uint8_t turn, const wire::Announce &announce) {
  if (this->power_.flat() || !this->turn_.announce(millis(), turn)) {
    this->reporter_.refuse_announcement(turn);
    return;
  }
  this->awaits_answer_ = announce.awaits_answer;
  this->outbox_.begin(turn);
  this->outbox_.stop_keeping();
  this->send(wire::Uplink::PROGRESS);
}

void Kai::handle_(const wire::Heard &heard) {
  this->scene_.add_heard(heard.text);
  this->on_heard_.call(std::string(heard.text));
}

void Kai::handle_(const wire::Speech &speech) {
  const bool first = this->speech_.received() == 0;
  if (!this->player_.add(speech.packet)) {
    this->link_.drop(LOG_STR("speech that is not Opus, or beyond the credit"));
  } else if (first) {
    this->on_reply_.call();
  }
}

void Kai::handle_(const wire::Caption &caption) {
  this->scene_.add_caption(caption.at_ms, caption.text);
  this->on_caption_.call(std::string(caption.text));
}

void Kai::handle_(const Card &card) {
  this->scene_.set_card(card);
  this->on_card_.call(card);
}

void Kai::handle_(const wire::Finish &finish) { this->turn_.finish(millis(), finish.failed); }

}  // namespace esphome::kai
