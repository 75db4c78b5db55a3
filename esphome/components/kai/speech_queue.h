#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "byte_ring.h"
#include "wire.h"

namespace esphome::kai {

/// The answer's Opus packets, still compressed, and the credit that keeps them from overflowing.
class SpeechQueue {
 public:
  /// Enough to ride out Wi-Fi jitter. Speech comes faster than it plays, so this is much less than 160 ms of waiting.
  static constexpr uint32_t PREBUFFER_MS = 160;
  /// Three 20 ms frames of the largest size that Opus allows, and their framing.
  static constexpr size_t MAX_PACKET_SIZE = 3 * 1275 + 7;

  void set_storage(std::span<uint8_t> storage) { this->ring_.set_storage(storage); }

  /// Empty the queue for a new turn.
  void reset();
  /// False if the packet is larger than Opus allows, or than the credit that is left.
  [[nodiscard]] bool push(Bytes packet, uint16_t duration_ms);
  /// Move the oldest packet to `out`. The queue must not be empty.
  Bytes pop(std::span<uint8_t, MAX_PACKET_SIZE> out);
  /// Nothing more will be pushed.
  void close() { this->closed_ = true; }

  bool empty() const { return this->ring_.size() == 0; }
  uint32_t held_ms() const { return this->held_ms_; }
  bool closed() const { return this->closed_; }
  /// Whether playback should start, or resume after it ran dry.
  bool playable() const { return this->closed_ || this->held_ms_ >= PREBUFFER_MS; }

  /// The credit used so far.
  uint32_t received() const { return this->received_; }
  /// The credit granted so far.
  uint32_t credit() const { return this->credit_; }
  /// Raise the credit if enough has come free to be worth waking the radio. Returns whether it did.
  bool renew_credit();

 protected:
  ByteRing ring_;
  uint32_t held_ms_{0};
  uint32_t received_{0};
  uint32_t credit_{0};
  bool closed_{false};
};

}  // namespace esphome::kai
