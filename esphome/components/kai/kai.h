#pragma once

#include <cstdint>
#include <string>
#include <utility>

#include "esphome/components/binary_sensor/binary_sensor.h"
#include "esphome/core/component.h"
#include "esphome/core/helpers.h"

#include "audio_bus.h"
#include "face.h"
#include "link.h"
#include "outbox.h"
#include "pairing.h"
#include "player.h"
#include "recorder.h"
#include "scene.h"
#include "speech_queue.h"
#include "turn.h"

namespace esphome::kai {

/// The stick. It connects the parts to the turn, which makes the decisions, and to YAML.
class Kai final : public Component, protected TurnEffects, protected LinkListener {
 public:
  void setup() override;
  void loop() override;
  void dump_config() override;
  float get_setup_priority() const override { return setup_priority::AFTER_CONNECTION; }

  void set_button(binary_sensor::BinarySensor *button) { this->button_ = button; }
  void set_microphone(microphone::MicrophoneSource *source, microphone::Microphone *device) {
    this->bus_.set_microphone(source, device);
  }
  void set_speaker(speaker::Speaker *speaker) { this->bus_.set_speaker(speaker); }
  void set_display(display::Display *display) { this->face_.set_display(display); }
  void set_fonts(font::Font *text, font::Font *title, font::Font *label) { this->face_.set_fonts(text, title, label); }

  /// Bring the display up to date now, and not at the next frame.
  void refresh_display();

  template<typename F> void add_on_start_callback(F &&f) { this->on_start_.add(std::forward<F>(f)); }
  template<typename F> void add_on_state_callback(F &&f) { this->on_state_.add(std::forward<F>(f)); }
  template<typename F> void add_on_heard_callback(F &&f) { this->on_heard_.add(std::forward<F>(f)); }
  template<typename F> void add_on_reply_callback(F &&f) { this->on_reply_.add(std::forward<F>(f)); }
  template<typename F> void add_on_caption_callback(F &&f) { this->on_caption_.add(std::forward<F>(f)); }
  template<typename F> void add_on_card_callback(F &&f) { this->on_card_.add(std::forward<F>(f)); }
  template<typename F> void add_on_end_callback(F &&f) { this->on_end_.add(std::forward<F>(f)); }
  template<typename F> void add_on_link_callback(F &&f) { this->on_link_.add(std::forward<F>(f)); }

 protected:
  void turn_started() override;
  void begin_question() override;
  void end_question() override { this->recorder_.finish(); }
  void send(wire::Uplink type) override;
  void close_answer() override { this->speech_.close(); }
  void redial() override { this->link_.redial(); }
  void state_changed(State state) override;
  void turn_ended(Ending ending) override;

  void link_changed(bool up) override;
  void message_received(const wire::Message &message) override;

  void handle_(const wire::Heard &heard);
  void handle_(const wire::Speech &speech);
  void handle_(const wire::Caption &caption);
  void handle_(const Card &card);
  void handle_(const wire::Finish &finish);
  /// The other messages say only that Home Assistant is there.
  template<typename T> void handle_(const T &) {}

  void button_changed_(bool pressed);
  void play_();

  binary_sensor::BinarySensor *button_{nullptr};
  RAMUniquePtr<uint8_t[]> memory_;
  uint32_t frame_at_{0};

  Turn turn_{*this};
  Link link_{*this};
  Pairing pairing_{this->link_};
  AudioBus bus_;
  Outbox outbox_;
  Recorder recorder_{this->bus_, this->outbox_};
  SpeechQueue speech_;
  Player player_{this->bus_, this->speech_};
  Scene scene_;
  Face face_{this->scene_};

  LazyCallbackManager<void()> on_start_;
  LazyCallbackManager<void(std::string)> on_state_;
  LazyCallbackManager<void(std::string)> on_heard_;
  LazyCallbackManager<void()> on_reply_;
  LazyCallbackManager<void(std::string)> on_caption_;
  LazyCallbackManager<void(Card)> on_card_;
  LazyCallbackManager<void(std::string)> on_end_;
  LazyCallbackManager<void(bool)> on_link_;
};

}  // namespace esphome::kai
