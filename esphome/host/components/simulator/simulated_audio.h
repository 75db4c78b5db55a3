#pragma once

// A microphone and a speaker that run in real time and have the habits of ESPHome's I2S drivers: they change state only
// in loop(), and share a bus that one must free before the other can start.

#include <atomic>
#include <cstdint>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "esphome/components/microphone/microphone.h"
#include "esphome/components/speaker/speaker.h"
#include "esphome/core/component.h"

#include "clock.h"

namespace esphome::simulator {

/// Delivers 16 kHz samples from a thread of its own.
class SimulatedMicrophone final : public microphone::Microphone, public Component {
 public:
  void setup() override;
  void loop() override;
  void start() override { this->wanted_ = true; }
  void stop() override;

  /// Speak in the room, whether or not the microphone runs. `done` is called from its thread after the last sample.
  /// With `on_cue`, the first sample is the first that the microphone takes, so the same words give the same recording.
  void say(std::string pcm, bool on_cue, std::function<void()> done);

 protected:
  struct Utterance {
    std::string pcm;
    size_t spoken;
    /// Until then, it waits for the microphone to run.
    Clock::time_point waits_until;
    std::function<void()> done;
  };

  [[noreturn]] void run_();
  /// Fill a chunk from the utterance under way, if it is of that kind, and return its `done` if that ends it.
  std::function<void()> take_(std::vector<uint8_t> &chunk, bool on_cue);

  bool wanted_{false};
  std::atomic<bool> capturing_{false};
  std::mutex mutex_;
  std::deque<Utterance> utterances_;
};

/// What a listener heard.
struct Recording {
  /// With silence wherever the speaker ran dry.
  std::string pcm;
  std::optional<Clock::time_point> first_sample_at;
  unsigned underruns{0};
};

/// Plays into a recording. Unlike I2S, it has no DMA buffers between play() and the first sound.
class SimulatedSpeaker final : public speaker::Speaker, public Component {
 public:
  void loop() override;
  size_t play(const uint8_t *data, size_t length) override;
  void start() override;
  void stop() override;
  void finish() override { this->command_ = Command::FINISH; }
  bool has_buffered_data() const override { return !this->buffer_.empty(); }
  /// The recording is of the samples, before the volume.
  void set_volume(float volume) override { this->on_volume(volume); }

  std::function<void(float)> on_volume;

  Recording take_recording();

 protected:
  enum class Command : uint8_t { NONE, START, STOP, FINISH };

  /// Move what has sounded by now from the buffer to the recording.
  void advance_();
  /// The bytes of the recording that have sounded by now.
  size_t position_() const;

  Command command_{Command::NONE};
  std::string buffer_;
  Recording recording_;
  Clock::time_point fed_at_;
};

}  // namespace esphome::simulator
