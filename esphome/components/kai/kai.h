#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include "esphome/components/binary_sensor/binary_sensor.h"
#include "esphome/core/component.h"
#include "esphome/core/helpers.h"

#include "audio_bus.h"
#include "buttons.h"
#include "deck.h"
#include "face.h"
#include "keepsakes.h"
#include "link.h"
#include "network_watch.h"
#include "outbox.h"
#include "pairing.h"
#include "platform.h"
#include "player.h"
#include "power.h"
#include "power_policy.h"
#include "recorder.h"
#include "reporter.h"
#include "scene.h"
#include "speech_queue.h"
#include "turn.h"

namespace esphome::kai {

/// The stick. It connects the parts to the turn, the buttons and the power policy, which make the decisions, and to
/// YAML.
class Kai final : public Component, protected TurnEffects, protected LinkListener {
 public:
  void setup() override;
  void loop() override;
  void dump_config() override;
  float get_setup_priority() const override { return setup_priority::AFTER_CONNECTION; }

  void set_platform(Platform *platform) { this->platform_ = platform; }
  void set_button(binary_sensor::BinarySensor *button) { this->front_ = button; }
  void set_side_button(binary_sensor::BinarySensor *button) { this->side_ = button; }
  void set_backlight(output::FloatOutput *backlight) { this->power_.set_backlight(backlight); }
  void set_battery_level(sensor::Sensor *level) { this->power_.set_battery_level(level); }
  void set_charging(binary_sensor::BinarySensor *charging) { this->power_.set_charging(charging); }
  void set_usb_power(binary_sensor::BinarySensor *usb) { this->power_.set_usb_power(usb); }
  void set_microphone(microphone::MicrophoneSource *source, microphone::Microphone *device) {
    this->bus_.set_microphone(source, device);
  }
  void set_speaker(speaker::Speaker *speaker) { this->bus_.set_speaker(speaker); }
  void set_display(display::Display *display) { this->face_.set_display(display); }
  void set_fonts(font::Font *text, font::Font *title, font::Font *label) { this->face_.set_fonts(text, title, label); }

  /// Bring the display up to date now, and not at the next frame.
  void refresh_display();
  const Settings &settings() const { return this->keepsakes_.settings(); }

  template<typename F> void add_on_start_callback(F &&f) { this->on_start_.add(std::forward<F>(f)); }
  template<typename F> void add_on_state_callback(F &&f) { this->on_state_.add(std::forward<F>(f)); }
  template<typename F> void add_on_heard_callback(F &&f) { this->on_heard_.add(std::forward<F>(f)); }
  template<typename F> void add_on_reply_callback(F &&f) { this->on_reply_.add(std::forward<F>(f)); }
  template<typename F> void add_on_caption_callback(F &&f) { this->on_caption_.add(std::forward<F>(f)); }
  template<typename F> void add_on_card_callback(F &&f) { this->on_card_.add(std::forward<F>(f)); }
  template<typename F> void add_on_end_callback(F &&f) { this->on_end_.add(std::forward<F>(f)); }
  template<typename F> void add_on_link_callback(F &&f) { this->on_link_.add(std::forward<F>(f)); }
  template<typename F> void add_on_notice_callback(F &&f) { this->on_notice_.add(std::forward<F>(f)); }
  template<typename F> void add_on_audio_callback(F &&f) { this->bus_.add_on_mode_callback(std::forward<F>(f)); }
  template<typename F> void add_on_sleep_callback(F &&f) { this->on_sleep_.add(std::forward<F>(f)); }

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

  void configure_(const wire::Configure &configure);
  void announce_(uint8_t turn, const wire::Announce &announce);
  /// Stay awake after a turn: for long enough to read it, or to answer an announcement.
  void wait_up_(Ending ending);
  void play_();

  /// Carry on from what the buttons did while the stick was starting.
  void wake_up_();
  Held held_() const;
  void button_changed_(Button button, bool down);
  void act_on_(Intent intent);
  void talk_(uint32_t now);
  /// Show a card that belongs to no turn.
  void show_(const Card &card);
  void show_status_();

  void watch_battery_();
  Situation situation_() const;
  /// Returns whether it is time to sleep.
  bool follow_plan_();
  void sleep_();

  Platform *platform_{nullptr};
  binary_sensor::BinarySensor *front_{nullptr};
  binary_sensor::BinarySensor *side_{nullptr};
  RAMUniquePtr<uint8_t[]> memory_;
  uint32_t frame_at_{0};
  /// Whether this turn is an announcement that asks something.
  bool awaits_answer_{false};
  /// When the last announcement that asked something ended, until it has had its answer or its time.
  std::optional<uint32_t> asked_at_;
  bool told_flat_{false};
  bool told_microphone_off_{false};

  Turn turn_{*this};
  Link link_{*this};
  Pairing pairing_{this->link_};
  Reporter reporter_{this->link_};
  NetworkWatch network_;
  Buttons buttons_;
  PowerPolicy policy_;
  Power power_;
  Keepsakes keepsakes_;
  AudioBus bus_;
  Outbox outbox_;
  Recorder recorder_{this->bus_, this->outbox_};
  SpeechQueue speech_;
  Player player_{this->bus_, this->speech_};
  Scene scene_;
  Face face_{this->scene_};
  Deck deck_{this->scene_, this->keepsakes_.almanac()};

  LazyCallbackManager<void()> on_start_;
  LazyCallbackManager<void(std::string)> on_state_;
  LazyCallbackManager<void(std::string)> on_heard_;
  LazyCallbackManager<void()> on_reply_;
  LazyCallbackManager<void(std::string)> on_caption_;
  LazyCallbackManager<void(Card)> on_card_;
  LazyCallbackManager<void(std::string)> on_end_;
  LazyCallbackManager<void(bool)> on_link_;
  LazyCallbackManager<void(Card)> on_notice_;
  LazyCallbackManager<void()> on_sleep_;
};

}  // namespace esphome::kai
