#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>

#include "wire.h"

namespace esphome::kai {

/// A turn's messages on their way to Home Assistant. It batches audio, and keeps the question so that it can be sent
/// again on a new link.
class Outbox {
 public:
  /// Each burst wakes the radio, so audio waits until this many packets can share one.
  static constexpr uint8_t PACKETS_PER_BATCH = 4;

  void set_storage(std::span<uint8_t> storage) { this->storage_ = storage; }

  /// Forget the turn before, and keep all that follows until stop_keeping().
  void begin(uint8_t turn);
  void stop_keeping() { this->keeping_ = false; }
  /// A new link is up. A kept question starts over; anything else was meant for the old link.
  void restart();

  /// Queue a message that is due at once, along with all before it.
  void add(wire::Uplink type, std::initializer_list<uint32_t> numbers = {});
  /// The same for any turn, with `bytes` after the numbers. False if there is no room for it.
  bool add_for(uint8_t turn, wire::Uplink type, std::initializer_list<uint32_t> numbers = {}, Bytes bytes = {});
  void add_audio(Bytes packet);
  /// Make a partial batch due.
  void flush();

  /// Take as many whole due messages as fit in `limit` bytes. The view lasts until the next call to this object.
  Bytes take(size_t limit);

 protected:
  void append_(uint8_t turn, wire::Uplink type, std::initializer_list<uint32_t> numbers, Bytes packet);
  void clear_();

  std::span<uint8_t> storage_;
  // Offsets into storage_: sent_ <= due_ <= end_.
  size_t sent_{0};
  size_t due_{0};
  size_t end_{0};
  uint8_t batched_{0};
  uint8_t turn_{0};
  bool keeping_{false};
};

}  // namespace esphome::kai
