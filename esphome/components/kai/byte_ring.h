#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

namespace esphome::kai {

/// A queue of bytes in storage that the caller owns. ESPHome's ring_buffer needs FreeRTOS, so the host has none.
class ByteRing {
 public:
  void set_storage(std::span<uint8_t> storage) { this->storage_ = storage; }

  size_t capacity() const { return this->storage_.size(); }
  size_t size() const { return this->size_; }
  void clear() { this->head_ = this->size_ = 0; }

  /// Append all of `bytes`, or nothing if they do not fit.
  bool write(std::span<const uint8_t> bytes) {
    if (bytes.size() > this->capacity() - this->size_)
      return false;
    const size_t tail = (this->head_ + this->size_) % this->capacity();
    const size_t before_wrap = std::min(bytes.size(), this->capacity() - tail);
    std::copy_n(bytes.begin(), before_wrap, this->storage_.begin() + tail);
    std::copy(bytes.begin() + before_wrap, bytes.end(), this->storage_.begin());
    this->size_ += bytes.size();
    return true;
  }

  /// Move the oldest bytes to `out`, and return how many there were.
  size_t read(std::span<uint8_t> out) {
    const size_t count = std::min(out.size(), this->size_);
    const size_t before_wrap = std::min(count, this->capacity() - this->head_);
    std::copy_n(this->storage_.begin() + this->head_, before_wrap, out.begin());
    std::copy_n(this->storage_.begin(), count - before_wrap, out.begin() + before_wrap);
    this->head_ = (this->head_ + count) % this->capacity();
    this->size_ -= count;
    return count;
  }

 protected:
  std::span<uint8_t> storage_;
  size_t head_{0};
  size_t size_{0};
};

}  // namespace esphome::kai
