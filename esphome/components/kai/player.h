#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>

#include <opus.h>

#include "audio_bus.h"
#include "speech_queue.h"

namespace esphome::kai {

/// Plays the speech queue. It decodes only as fast as the speaker takes samples, so a burst of packets costs no time.
class Player {
 public:
  static constexpr uint32_t SAMPLE_RATE = 24000;

  enum class Status : uint8_t {
    WAITING,  ///< the speaker has been given nothing yet
    PLAYING,
    PLAYED,  ///< the queue is closed, and its last sample has been heard
    STUCK,   ///< the speaker has stopped taking samples
  };

  Player(AudioBus &bus, SpeechQueue &queue) : bus_(bus), queue_(queue) {}

  /// False if there is no memory for the decoder.
  [[nodiscard]] bool setup();
  /// Fall silent, and get ready for another answer.
  void reset();
  /// Queue a packet. False if it is not Opus as the wire format has it, or is beyond the credit.
  [[nodiscard]] bool add(Bytes packet);
  [[nodiscard]] Status loop(uint32_t now);

  uint32_t played_ms() const;
  /// Whether the answer has begun to arrive but not to sound. Any delay now is heard in full.
  bool starting() const { return this->written_ == 0 && !this->queue_.empty(); }

 protected:
  enum class Stage : uint8_t { BUFFERING, FEEDING, DRAINING };

  static constexpr size_t MAX_PACKET_SAMPLES = SAMPLE_RATE * 60 / 1000;

  void buffer_(uint32_t now);
  void feed_(uint32_t now);
  void decode_();

  AudioBus &bus_;
  SpeechQueue &queue_;
  OpusDecoder *decoder_{nullptr};
  std::array<uint8_t, SpeechQueue::MAX_PACKET_SIZE> packet_{};
  std::array<int16_t, MAX_PACKET_SAMPLES> pcm_{};
  /// The part of pcm_ that the speaker has not taken yet.
  Bytes pending_;
  /// Bytes given to the speaker, and frames that it reports from its own task as heard.
  uint32_t written_{0};
  std::atomic<uint32_t> heard_frames_{0};
  uint32_t progress_at_{0};
  Stage stage_{Stage::BUFFERING};
};

}  // namespace esphome::kai
