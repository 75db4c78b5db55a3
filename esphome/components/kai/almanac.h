#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "wire.h"

namespace esphome::kai {

/// A card as it came on the wire, in a form that can be copied to flash or RTC memory.
template<size_t N> struct StoredCard {
  uint16_t size;
  std::array<uint8_t, N> bytes;

  /// A card that does not fit leaves none.
  void store(Bytes card) {
    this->size = card.size() <= N ? card.size() : 0;
    std::copy_n(card.begin(), this->size, this->bytes.begin());
  }
  std::optional<Card> card() const { return wire::read_card(Bytes(this->bytes).first(this->size)); }
};

/// The cards that can be shown with no link. It is plain data, and all zeros is the empty one.
struct Almanac {
  static constexpr size_t MAX_CARDS = 8;
  static constexpr size_t MAX_CARD_SIZE = 400;

  struct Page {
    uint32_t until;
    StoredCard<MAX_CARD_SIZE> stored;
  };

  /// Take the next part of a new almanac. True once it is complete. After a part out of order, it never is.
  [[nodiscard]] bool add(const wire::AlmanacPart &part);
  /// The first card from `index` on that has not expired, with `index` moved past it. With no time, none has.
  std::optional<Card> next(size_t &index, std::optional<uint32_t> unix_time) const;

  uint32_t id;
  uint32_t parts;
  std::array<Page, MAX_CARDS> pages;
};

}  // namespace esphome::kai
