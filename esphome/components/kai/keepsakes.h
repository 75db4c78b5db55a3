#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>

#include "esphome/core/preferences.h"

#include "almanac.h"
#include "platform.h"
#include "wire.h"

namespace esphome::kai {

/// What outlasts a life. The settings and the almanac are in flash, which is written only on a change. The time, the
/// last answer and the buttons that were held are in RTC memory, and go with the power.
class Keepsakes {
 public:
  void setup(Platform &platform);
  /// Write RTC memory.
  void prepare_for_sleep(Held held);

  const Settings &settings() const { return this->settings_; }
  void set_settings(const wire::Configure &configure);
  /// None until Home Assistant has told it.
  std::optional<uint32_t> unix_time() const;

  const Almanac &almanac() const { return this->almanac_.content; }
  void add_to_almanac(const wire::AlmanacPart &part);

  std::optional<Card> last_answer() const { return this->retained_.answer.card(); }
  void set_last_answer(const Card &card) { this->retained_.answer.store(wire::write_card(card)); }
  Held held_at_sleep() const { return this->retained_.held; }

 protected:
  struct Retained {
    /// Unix time less the platform's clock, or 0.
    uint32_t clock_offset_s;
    Held held;
    StoredCard<1000> answer;
  };
  static_assert(sizeof(Retained) <= Platform::RTC_MEMORY_SIZE);

  /// The almanac is stored in pieces, as a preference on the host holds 255 bytes. The checksum catches a power cut
  /// between two of them.
  struct CheckedAlmanac {
    Almanac content;
    uint32_t checksum;
  };
  using Piece = std::array<uint8_t, 252>;
  static constexpr size_t PIECES = 13;
  static_assert(sizeof(CheckedAlmanac) == PIECES * sizeof(Piece));

  Piece *piece_(size_t index) { return reinterpret_cast<Piece *>(&this->almanac_) + index; }

  Platform *platform_{nullptr};
  ESPPreferenceObject settings_preference_;
  std::array<ESPPreferenceObject, PIECES> almanac_preferences_;
  Settings settings_;
  CheckedAlmanac almanac_{};
  std::unique_ptr<Almanac> arriving_;
  Retained retained_{};
};

}  // namespace esphome::kai
