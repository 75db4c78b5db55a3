#pragma once

// The cards in which the stick speaks of itself.

#include <optional>
#include <string_view>

#include "turn.h"
#include "wire.h"

namespace esphome::kai {

/// The card for any ending that Home Assistant cannot explain itself.
std::optional<Card> ending_card(Ending ending);
/// `address` is the stick's own, and empty without a network.
Card status_card(const Supply &supply, Reach reach, std::string_view address, std::string_view version);
Card microphone_on_card();
Card reset_card();

}  // namespace esphome::kai
