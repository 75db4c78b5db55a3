#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>

#include <opus.h>

#include "loudness.h"
#include "speech_queue.h"

namespace esphome::kai {

/// Where a player's samples go.
class Loudspeaker {
 public:
  /// Start as soon as possible.
  virtual void open() = 0;
  /// Fall silent at once.
  virtual void close() = 0;
  virtual bool is_open() const = 0;
  /// Returns how many bytes it took.
  virtual size_t play(Bytes pcm) = 0;
  /// Play what has been taken, and then be silent.
  virtual void finish() = 0;
  virtual bool is_silent() const = 0;
  /// Have Player::loop() called again without the usual pause.
  virtual void hurry() = 0;

 protected:
  ~Loudspeaker() = default;
};

/// Plays the speech queue. It decodes only as fast as the speaker takes samples, so a burst of packets costs no time.
/// It reads no clock and needs nothing of ESPHome, so it also runs in simulated time.
class Player {
 public:
  static constexpr uint32_t SAMPLE_RATE = 24000;

  enum class Status : uint8_t {
    WAITING,  ///< the speaker has been given nothing yet
    PLAYING,
    PLAYED,  ///< the queue is closed, and its last sample has been heard
    STUCK,   ///< the speaker has stopped taking samples
  };

  Player(Loudspeaker &speaker, SpeechQueue &queue) : speaker_(speaker), queue_(queue) {}
  Player(const Player &) = delete;
  ~Player() { opus_decoder_destroy(this->decoder_); }

  /// False if there is no memory for the decoder.
  [[nodiscard]] bool setup();
  /// Fall silent, and get ready for another answer.
  void reset();
  /// Queue a packet. False if it is not Opus as the wire format has it, or is beyond the credit.
  [[nodiscard]] bool add(Bytes packet);
  [[nodiscard]] Status loop(uint32_t now);
  /// So many more frames have sounded. Any task may call this.
  void heard(uint32_t frames) { this->heard_frames_ += frames; }

  uint32_t played_ms() const;
  /// How loud the speech is that is sounding now.
  uint8_t level() const { return this->levels_[this->played_ms() / LEVEL_MS % this->levels_.size()]; }
  /// Whether the answer has begun to arrive but not to sound. Any delay now is heard in full.
  bool starting() const { return this->written_ == 0 && !this->queue_.empty(); }

 protected:
  enum class Stage : uint8_t { BUFFERING, FEEDING, DRAINING };

  static constexpr size_t MAX_PACKET_SAMPLES = SAMPLE_RATE * 60 / 1000;
  static constexpr uint32_t LEVEL_MS = 20;

  void buffer_(uint32_t now);
  void feed_(uint32_t now);
  void decode_();

  Loudspeaker &speaker_;
  SpeechQueue &queue_;
  OpusDecoder *decoder_{nullptr};
  std::array<uint8_t, SpeechQueue::MAX_PACKET_SIZE> packet_{};
  std::array<int16_t, MAX_PACKET_SAMPLES> pcm_{};
  Lift lift_;
  /// A ring that is longer than the speaker's buffer, by which decoding runs ahead of the sound.
  std::array<uint8_t, 64> levels_{};
  /// The part of pcm_ that the speaker has not taken yet.
  Bytes pending_;
  /// Bytes given to the speaker, and frames that it reports from its own task as heard.
  uint32_t written_{0};
  std::atomic<uint32_t> heard_frames_{0};
  uint32_t progress_at_{0};
  Stage stage_{Stage::BUFFERING};
};

}  // namespace esphome::kai
