#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "esphome/core/helpers.h"
#include "esphome/core/preferences.h"

namespace esphome::kai {

/// Plain data in flash. It is stored in pieces, as a preference on the host holds 255 bytes, and a checksum catches a
/// power cut between two of them. With a second copy, such a cut leaves the old value or the new one instead of none.
template<typename T, size_t COPIES = 1> class FlashRecord {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  /// Leaves `value` all zeros if no copy is whole.
  void load(const char *name, T &value) {
    for (size_t i = 0; i < this->preferences_.size(); i++)
      this->preferences_[i] = global_preferences->make_preference<Piece>(fnv1_hash(name) + i, true);
    bool whole = false;
    for (size_t copy = 0; copy < COPIES && !whole; copy++) {
      for (size_t i = 0; i < PIECES; i++)
        this->preferences_[copy * PIECES + i].load(&this->image_[i]);
      uint32_t checksum;
      std::memcpy(&checksum, this->bytes_() + sizeof(T), sizeof(checksum));
      whole = checksum == this->checksum_();
    }
    if (!whole)
      this->image_ = {};
    std::memcpy(&value, this->bytes_(), sizeof(T));
  }

  /// Write `value` if it has changed, which blocks. False if that failed; it is not tried again until the next change.
  [[nodiscard]] bool save(const T &value) {
    if (std::memcmp(this->bytes_(), &value, sizeof(T)) == 0)
      return true;
    std::memcpy(this->bytes_(), &value, sizeof(T));
    const uint32_t checksum = this->checksum_();
    std::memcpy(this->bytes_() + sizeof(T), &checksum, sizeof(checksum));
    bool saved = true;
    for (size_t copy = 0; copy < COPIES; copy++) {
      for (size_t i = 0; i < PIECES; i++)
        saved &= this->preferences_[copy * PIECES + i].save(&this->image_[i]);
      saved &= global_preferences->sync();
    }
    return saved;
  }

 protected:
  using Piece = std::array<uint8_t, 252>;
  static constexpr size_t PIECES = (sizeof(T) + sizeof(uint32_t) + sizeof(Piece) - 1) / sizeof(Piece);

  uint8_t *bytes_() { return reinterpret_cast<uint8_t *>(&this->image_); }
  uint32_t checksum_() { return crc16(this->bytes_(), sizeof(T)); }

  std::array<ESPPreferenceObject, COPIES * PIECES> preferences_;
  /// What flash holds: the value, and then its checksum.
  std::array<Piece, PIECES> image_{};
};

}  // namespace esphome::kai
