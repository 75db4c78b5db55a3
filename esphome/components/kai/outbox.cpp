#include "outbox.h"

namespace esphome::kai {

/// Audio may not use the last bytes, so that `end` or `cancel` always fits.
static constexpr size_t RESERVED_BYTES = 32;

void Outbox::begin(uint8_t turn) {
  this->clear_();
  this->turn_ = turn;
  this->keeping_ = true;
}

void Outbox::restart() {
  if (this->keeping_) {
    this->sent_ = 0;
  } else {
    this->clear_();
  }
}

void Outbox::add(wire::Uplink type, std::initializer_list<uint32_t> numbers) {
  this->add_for(this->turn_, type, numbers);
}

bool Outbox::add_for(uint8_t turn, wire::Uplink type, std::initializer_list<uint32_t> numbers, Bytes bytes) {
  const size_t end = this->end_;
  this->append_(turn, type, numbers, bytes);
  this->flush();
  return this->end_ != end;
}

void Outbox::add_audio(Bytes packet) {
  if (this->end_ + wire::MESSAGE_HEADER_SIZE + packet.size() + RESERVED_BYTES <= this->storage_.size())
    this->append_(this->turn_, wire::Uplink::AUDIO, {}, packet);
  if (++this->batched_ == PACKETS_PER_BATCH)
    this->flush();
}

void Outbox::flush() {
  this->due_ = this->end_;
  this->batched_ = 0;
}

Bytes Outbox::take(size_t limit) {
  const Bytes due = this->storage_.subspan(this->sent_, this->due_ - this->sent_);
  size_t size = 0;
  while (size < due.size()) {
    const size_t with_next = size + wire::message_size(due.subspan(size));
    if (with_next > limit)
      break;
    size = with_next;
  }
  this->sent_ += size;
  if (!this->keeping_ && this->sent_ == this->end_)
    this->clear_();
  return due.first(size);
}

void Outbox::append_(uint8_t turn, wire::Uplink type, std::initializer_list<uint32_t> numbers, Bytes packet) {
  this->end_ += wire::write_message(this->storage_.subspan(this->end_), type, turn, numbers, packet);
}

void Outbox::clear_() {
  this->sent_ = this->due_ = this->end_ = 0;
  this->batched_ = 0;
}

}  // namespace esphome::kai
