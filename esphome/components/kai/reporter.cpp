#include "reporter.h"

#include <utility>

namespace esphome::kai {

void Reporter::restart() {
  this->outbox_.restart();
  this->told_.reset();
}

void Reporter::loop(uint32_t now, uint32_t almanac_id, const Supply &supply) {
  if (!this->link_.is_up())
    return;
  const Status status{almanac_id, supply};
  if (std::exchange(this->told_, status) != status)
    this->outbox_.add_for(wire::NO_TURN, wire::Uplink::STATUS, {almanac_id}, wire::write_supply(supply));
  if (const auto event = std::exchange(this->event_, {}); event.has_value() && now - event->at < STALE_MS) {
    const std::array fields{static_cast<uint8_t>(event->button), static_cast<uint8_t>(event->gesture)};
    this->outbox_.add_for(wire::NO_TURN, wire::Uplink::BUTTON, {}, fields);
  }
  this->link_.send(this->outbox_);
}

}  // namespace esphome::kai
