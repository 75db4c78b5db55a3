#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include "almanac.h"
#include "scene.h"

namespace esphome::kai {

/// What the side button leafs through: the pages on the screen, the last answer, and then the almanac.
class Deck {
 public:
  Deck(Scene &scene, const Almanac &almanac) : scene_(scene), almanac_(almanac) {}

  /// The last answer from before the stick slept, of which the scene knows nothing.
  void set_earlier_answer(std::optional<Card> card) { this->earlier_ = std::move(card); }
  /// Returns the card that this click is to bring up, if it does more than turn a page or clear the screen.
  [[nodiscard]] std::optional<Card> next(uint32_t now, std::optional<uint32_t> unix_time);

 protected:
  Scene &scene_;
  const Almanac &almanac_;
  std::optional<Card> earlier_;
  size_t index_{0};
};

/// An answer as one card, if it is one that is worth bringing back.
std::optional<Card> answer_as_card(const Exchange &exchange);

}  // namespace esphome::kai
