#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "wire.h"

namespace esphome::kai {

/// Text in a form that can be copied to flash.
template<size_t N> struct StoredText {
  uint8_t size;
  std::array<char, N> bytes;

  /// What does not fit is cut.
  static StoredText of(std::string_view text) {
    StoredText stored{};
    stored.size = text.copy(stored.bytes.data(), N);
    return stored;
  }
  std::string_view view() const { return {this->bytes.data(), this->size}; }
};

struct Occurrence {
  uint32_t key;
  /// In Unix time.
  uint32_t due;
  Kind kind;
  StoredText<32> title;
  StoredText<120> text;
};

/// What falls due next, as far as the stick has been told. It is plain data, and all zeros is the empty one.
class Agenda {
 public:
  static constexpr size_t MAX_OCCURRENCES = 8;
  static constexpr uint32_t SNOOZE_S = 600;

  void replace(const wire::Agenda &agenda);
  /// Turn the occurrence `key`, if it is held, into the one that a snooze at that Unix time makes.
  void snooze(uint32_t key, uint32_t at);

  uint32_t id() const { return this->id_; }
  std::span<const Occurrence> occurrences() const { return std::span(this->occurrences_).first(this->count_); }
  /// Null if it is not held.
  const Occurrence *find(uint32_t key) const;

 protected:
  uint32_t id_;
  uint32_t count_;
  std::array<Occurrence, MAX_OCCURRENCES> occurrences_;
};

}  // namespace esphome::kai
