#include "buttons.h"

#include "turn.h"

namespace esphome::kai {

Intent Buttons::press(uint32_t now, Button button) {
  if (button == Button::FRONT) {
    if (this->stage_ == Stage::SIDE)
      return this->enter_(now, Stage::BOTH);
    return this->enter_(now, Stage::FRONT, Intent::TALK);
  }
  if (this->stage_ == Stage::REST)
    return this->enter_(now, Stage::SIDE);
  if (this->stage_ == Stage::FRONT && now - this->since_ < TOGETHER_MS)
    return this->enter_(now, Stage::BOTH, Intent::WITHDRAW);
  if (this->stage_ == Stage::CONFIRMING && ++this->clicks_ == RESET_CLICKS)
    return this->enter_(now, Stage::REST, Intent::RESET);
  return Intent::NONE;
}

Intent Buttons::release(uint32_t now, Button button) {
  if (this->stage_ == Stage::FRONT && button == Button::FRONT)
    return this->enter_(now, Stage::REST, now - this->since_ < Turn::TAP_MS ? Intent::TAP : Intent::STOP_TALKING);
  if (this->stage_ == Stage::SIDE && button == Button::SIDE)
    return this->enter_(now, Stage::REST, Intent::NEXT);
  if (this->stage_ == Stage::BOTH)
    return this->enter_(now, Stage::REST);
  return Intent::NONE;
}

Intent Buttons::tick(uint32_t now) {
  const uint32_t elapsed = now - this->since_;
  if (this->stage_ == Stage::SIDE && elapsed >= HOLD_MS)
    return this->enter_(now, Stage::REST, Intent::STATUS);
  if (this->stage_ == Stage::BOTH && elapsed >= RESET_HOLD_MS)
    return this->enter_(now, Stage::CONFIRMING, Intent::OFFER_RESET);
  if (this->stage_ == Stage::CONFIRMING && elapsed >= CONFIRM_MS)
    return this->enter_(now, Stage::REST);
  return Intent::NONE;
}

Intent Buttons::enter_(uint32_t now, Stage stage, Intent intent) {
  this->stage_ = stage;
  this->since_ = now;
  this->clicks_ = 0;
  return intent;
}

}  // namespace esphome::kai
