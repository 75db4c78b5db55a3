#pragma once

// The character's behaviour, free of any display.

#include <array>
#include <cstdint>

#include "art.h"
#include "scene.h"
#include "vitals.h"

namespace esphome::kai {

/// The whale at one moment.
struct Pose {
  const art::Mood *mood{nullptr};
  /// One for each layer of the mood, and null for the rest.
  std::array<const art::Sprite *, art::MAX_LAYERS> sprites{};

  bool operator==(const Pose &) const = default;
};

/// Picks the mood, and plays its animation from the start whenever it changes.
class Whale {
 public:
  /// The mouth and the meter move at most this often, as each move costs a frame.
  static constexpr uint32_t BEAT_MS = 100;

  Pose pose(uint32_t now, const Vitals &vitals, const Exchange &exchange);

 protected:
  const art::Mood *mood_{nullptr};
  uint32_t mood_at_{0};
  uint32_t beat_at_{0};
  /// The loudest level of the last beat, and of this one so far.
  uint8_t level_{0};
  uint8_t peak_{0};
};

}  // namespace esphome::kai
