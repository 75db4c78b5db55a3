#include "speech_queue.h"

namespace esphome::kai {

namespace {

struct Entry {
  uint16_t size;
  uint16_t duration_ms;

  std::span<uint8_t> bytes() { return {reinterpret_cast<uint8_t *>(this), sizeof(Entry)}; }
};
static_assert(sizeof(Entry) == wire::MESSAGE_HEADER_SIZE, "A packet must cost the ring what it costs in credit");

}  // namespace

void SpeechQueue::reset() {
  this->ring_.clear();
  this->held_ms_ = 0;
  this->received_ = 0;
  this->credit_ = this->ring_.capacity();
  this->closed_ = false;
}

bool SpeechQueue::push(Bytes packet, uint16_t duration_ms) {
  const size_t cost = sizeof(Entry) + packet.size();
  if (packet.size() > MAX_PACKET_SIZE || cost > this->credit_ - this->received_)
    return false;
  Entry entry{static_cast<uint16_t>(packet.size()), duration_ms};
  this->ring_.write(entry.bytes());
  this->ring_.write(packet);
  this->received_ += cost;
  this->held_ms_ += duration_ms;
  return true;
}

Bytes SpeechQueue::pop(std::span<uint8_t, MAX_PACKET_SIZE> out) {
  Entry entry{};
  this->ring_.read(entry.bytes());
  this->held_ms_ -= entry.duration_ms;
  return out.first(this->ring_.read(out.first(entry.size)));
}

bool SpeechQueue::renew_credit() {
  const uint32_t possible = this->received_ + (this->ring_.capacity() - this->ring_.size());
  if (this->closed_ || possible - this->credit_ < this->ring_.capacity() / 4)
    return false;
  this->credit_ = possible;
  return true;
}

}  // namespace esphome::kai
