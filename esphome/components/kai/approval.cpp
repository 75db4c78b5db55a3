#include "approval.h"

#include <algorithm>

namespace esphome::kai {

void Approval::ask(uint8_t turn) {
  this->turn_ = turn;
  this->stage_ = Stage::READING;
}

std::optional<wire::Verdict> Approval::turn_ended(uint32_t now, bool whole) {
  if (this->stage_ != Stage::READING || !whole)
    return this->refuse();
  this->read_at_ = now;
  this->stage_ = Stage::WAITING;
  return std::nullopt;
}

void Approval::press(uint32_t now) {
  if (this->stage_ != Stage::WAITING)
    return;
  this->pressed_at_ = now;
  this->stage_ = Stage::HOLDING;
}

void Approval::release() {
  if (this->stage_ == Stage::HOLDING)
    this->stage_ = Stage::WAITING;
}

std::optional<wire::Verdict> Approval::tick(uint32_t now) {
  if (this->progress(now) == 100)
    return this->decide_(this->pressed_at_ - this->read_at_ <= WAIT_MS - HOLD_MS);
  if (this->waiting() && now - this->read_at_ >= WAIT_MS)
    return this->refuse();
  return std::nullopt;
}

std::optional<uint8_t> Approval::progress(uint32_t now) const {
  if (this->stage_ != Stage::HOLDING)
    return std::nullopt;
  return std::min(now - this->pressed_at_, HOLD_MS) * 100 / HOLD_MS;
}

std::optional<wire::Verdict> Approval::decide_(bool approved) {
  if (!this->pending())
    return std::nullopt;
  this->stage_ = Stage::NONE;
  return wire::Verdict{this->turn_, approved};
}

}  // namespace esphome::kai
