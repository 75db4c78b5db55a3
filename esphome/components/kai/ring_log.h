#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "wire.h"

namespace esphome::kai {

/// The last occurrences that rang, oldest first. It is plain data, and all zeros is the empty one.
class RingLog {
 public:
  static constexpr size_t MAX_ENTRIES = 32;

  struct Entry {
    uint32_t key;
    /// The key of the first of those that rang together. One press answers them all.
    uint32_t call;
    /// In Unix time: when it rang or had its response, and until when a press counts, or 0 once none does.
    uint32_t at;
    uint32_t open_until;
    Kind kind;
    Response response;

    bool is_open() const { return this->open_until != 0; }
    wire::Rang rang() const { return {this->key, this->response, this->at}; }
  };

  /// The oldest entry makes way.
  void add(const Entry &entry) {
    if (this->count_ == MAX_ENTRIES) {
      std::shift_left(this->entries_.begin(), this->entries_.end(), 1);
      this->count_--;
    }
    this->entries_[this->count_++] = entry;
  }

  std::span<Entry> entries() { return std::span(this->entries_).first(this->count_); }
  std::span<const Entry> entries() const { return std::span(this->entries_).first(this->count_); }
  bool has(uint32_t key) const { return std::ranges::count(this->entries(), key, &Entry::key) != 0; }
  /// Whether what was due then may have rung and made way since. A clock that was put back leaves no way to tell.
  bool may_have_forgotten(uint32_t due, uint32_t now) const {
    return this->count_ == MAX_ENTRIES && due <= this->entries_.front().at && this->entries_.front().at <= now;
  }

 protected:
  uint32_t count_;
  std::array<Entry, MAX_ENTRIES> entries_;
};

}  // namespace esphome::kai
