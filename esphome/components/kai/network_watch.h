#pragma once

#include <cstdint>

namespace esphome::kai {

/// Tells a network that is still being joined, for which a question is worth recording, from one that is not there.
class NetworkWatch {
 public:
  /// Enough for a scan of every channel, after the remembered access point has failed.
  static constexpr uint32_t JOIN_MS = 10000;

  void update(uint32_t uptime_ms, bool up) {
    if (up) {
      this->state_ = State::UP;
    } else if (this->state_ == State::UP || uptime_ms >= JOIN_MS) {
      this->state_ = State::ABSENT;
    }
  }
  bool up() const { return this->state_ == State::UP; }
  bool absent() const { return this->state_ == State::ABSENT; }

 protected:
  enum class State : uint8_t { JOINING, UP, ABSENT };

  State state_{State::JOINING};
};

}  // namespace esphome::kai
