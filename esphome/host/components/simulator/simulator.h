#pragma once

#include <deque>
#include <mutex>
#include <string>
#include <string_view>

#include "esphome/components/binary_sensor/binary_sensor.h"
#include "esphome/components/kai/kai.h"
#include "esphome/components/snapshot/display/snapshot_display.h"
#include "esphome/core/component.h"

#include "clock.h"
#include "simulated_audio.h"

namespace esphome::simulator {

/// Lets another process be the stick's owner, through a socket inherited as the descriptor KAI_CONTROL_FD.
///
/// A command is the line "NAME SIZE" and SIZE bytes. An event is the line "NAME NANOSECONDS SIZE" and SIZE bytes. Each
/// command is answered by an event of its own name once it has been carried out. The program ends when the socket does.
class Simulator final : public Component {
 public:
  Simulator(kai::Kai *kai, binary_sensor::BinarySensor *button, SimulatedMicrophone *microphone,
            SimulatedSpeaker *speaker, snapshot::SnapshotDisplay *display)
      : kai_(kai), button_(button), microphone_(microphone), speaker_(speaker), display_(display) {}

  void setup() override;
  void loop() override;
  /// Before the API listens, and so ahead of Kai in each pass of the loop, like a GPIO.
  float get_setup_priority() const override { return setup_priority::HARDWARE; }

  /// Queue an event. Any thread may call this.
  void report(std::string_view name, std::string_view payload = {}, Clock::time_point at = Clock::now());
  void report_card(const kai::Card &card);
  /// Report what the speaker played in this turn, and then its end.
  void report_end(std::string_view outcome);

 protected:
  struct Command {
    std::string name;
    std::string payload;
    Clock::time_point at;
  };

  void report_curve_(const kai::Curve &curve);
  /// Runs in its own thread, like an interrupt, so that a busy main loop shows in the times.
  void read_commands_();
  void carry_out_(Command &command);

  kai::Kai *kai_;
  binary_sensor::BinarySensor *button_;
  SimulatedMicrophone *microphone_;
  SimulatedSpeaker *speaker_;
  snapshot::SnapshotDisplay *display_;
  int socket_{-1};

  /// Guards the two members below.
  std::mutex mutex_;
  std::deque<Command> commands_;
  std::string events_;
};

}  // namespace esphome::simulator
