#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "link.h"
#include "outbox.h"
#include "wire.h"

namespace esphome::kai {

/// Sends what is no part of the stick's own turn. A new turn neither drops these messages nor repeats them.
class Reporter {
 public:
  /// A click that wakes the stick is reported once the link is up, unless that takes longer than this.
  static constexpr uint32_t STALE_MS = 10000;

  explicit Reporter(Link &link) : link_(link) { this->outbox_.set_storage(this->storage_); }

  /// A new link is up, and knows nothing yet.
  void restart();
  void report_button(uint32_t now, Button button, Gesture gesture) { this->event_ = Event{now, button, gesture}; }
  void refuse_announcement(uint8_t turn) { this->outbox_.add_for(turn, wire::Uplink::CANCEL); }
  void loop(uint32_t now, uint32_t almanac_id, const Supply &supply);

 protected:
  struct Event {
    uint32_t at;
    Button button;
    Gesture gesture;
  };
  struct Status {
    uint32_t almanac_id;
    Supply supply;

    bool operator==(const Status &) const = default;
  };

  Link &link_;
  std::array<uint8_t, 64> storage_{};
  Outbox outbox_;
  std::optional<Event> event_;
  std::optional<Status> told_;
};

}  // namespace esphome::kai
