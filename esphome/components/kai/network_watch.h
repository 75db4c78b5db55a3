#pragma once

#include <cstdint>

namespace esphome::kai {

/// Tells a network that is still being joined, for which a question is worth recording, from one that is not there.
class NetworkWatch {
 public:
  /// Enough for a scan of every channel, after the remembered access point has failed.
  static constexpr uint32_t JOIN_MS = 10000;

  void begin(uint32_t now) { this->begun_at_ = now; }
  void update(uint32_t now, bool up) {
    if (up) {
      this->state_ = State::UP;
    } else if (this->state_ == State::UP || now - this->begun_at_ >= JOIN_MS) {
      this->state_ = State::ABSENT;
    }
  }
  bool up() const { return this->state_ == State::UP; }
  bool joining() const { return this->state_ == State::JOINING; }
  bool absent() const { return this->state_ == State::ABSENT; }

 protected:
  enum class State : uint8_t { JOINING, UP, ABSENT };

  uint32_t begun_at_{0};
  State state_{State::JOINING};
};

}  // namespace esphome::kai
