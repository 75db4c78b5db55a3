#include "kai.h"

#include "esphome/core/hal.h"
#include "esphome/core/log.h"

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
  this->pairing_.setup();
  this->face_.setup();

  this->button_->add_on_state_callback([this](bool pressed) { this->button_changed_(pressed); });
  if (this->button_->state)
    this->button_changed_(true);
}

void Kai::loop() {
  this->link_.loop(millis());
  this->turn_.tick(millis());
  this->recorder_.loop();
  this->play_();
  this->bus_.loop();
  this->link_.send(this->outbox_);

  const uint32_t now = millis();
  this->pairing_.loop(now);
  // Frames keep their own beat and come last. Drawn on demand, a transcript would delay the speech right behind it.
  if (now - this->frame_at_ >= FRAME_MS && !this->player_.starting()) {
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
  this->scene_.tick(now);
  this->face_.show(now, this->turn_.state(), this->pairing_.reach(), this->player_.played_ms());
}

void Kai::button_changed_(bool pressed) {
  if (pressed) {
    this->turn_.press(millis(), this->pairing_.reach());
  } else {
    this->turn_.release(millis());
  }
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
    this->outbox_.add(wire::Uplink::PROGRESS, {this->player_.played_ms(), this->speech_.credit()});
}

void Kai::turn_started() {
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
  if (const auto card = own_card(ending))
    this->handle_(*card);
  this->scene_.end_turn(millis(), ending);
  this->on_end_.call(outcome_name(ending));
}

void Kai::link_changed(bool up) {
  if (up) {
    this->outbox_.restart();
    this->turn_.link_up(millis());
  } else {
    this->turn_.link_down(millis());
  }
  this->on_link_.call(up);
}

void Kai::message_received(const wire::Message &message) {
  if (std::holds_alternative<wire::Unknown>(message.body) || !this->turn_.receive(millis(), message.turn))
    return;
  this->outbox_.stop_keeping();
  std::visit([this](const auto &body) { this->handle_(body); }, message.body);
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
