#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include <opus.h>

#include "esphome/core/helpers.h"

#include "audio_bus.h"
#include "byte_ring.h"
#include "outbox.h"

namespace esphome::kai {

/// Turns the microphone into Opus packets in the outbox.
class Recorder {
 public:
  static constexpr uint32_t SAMPLE_RATE = 16000;
  static constexpr uint32_t PACKET_MS = 60;
  /// A third above the average, so that the longest question has a known size.
  static constexpr size_t MAX_PACKET_SIZE = 240;

  Recorder(AudioBus &bus, Outbox &outbox) : bus_(bus), outbox_(outbox) {}

  /// `backlog` holds samples until the main loop gets to them. False if there is no memory for the encoder.
  [[nodiscard]] bool setup(std::span<uint8_t> backlog);
  void start();
  void loop();
  /// Stop, and encode what is left down to the last sample.
  void finish();
  /// Stop, and drop what is left.
  void abort();

  /// How loud the last packet was.
  uint8_t level() const { return this->level_; }

 protected:
  static constexpr size_t PACKET_SAMPLES = SAMPLE_RATE * PACKET_MS / 1000;

  void set_recording_(bool recording);
  /// Move up to a packet of samples to pcm_, unless there are fewer than `at_least`. Returns how many.
  size_t take_(size_t at_least);
  void encode_(size_t samples);

  AudioBus &bus_;
  Outbox &outbox_;
  OpusEncoder *encoder_{nullptr};
  std::array<int16_t, PACKET_SAMPLES> pcm_{};
  uint8_t level_{0};

  /// The microphone calls from its own task. This guards the two members below.
  Mutex mutex_;
  ByteRing backlog_;
  bool recording_{false};
};

}  // namespace esphome::kai
