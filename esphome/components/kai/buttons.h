#pragma once

#include <cstdint>

#include "wire.h"

namespace esphome::kai {

/// What the owner means by the buttons.
enum class Intent : uint8_t {
  NONE,
  TALK,
  STOP_TALKING,
  /// The front button came up too soon for a question.
  TAP,
  /// The front button went down as one of both, and not to talk.
  WITHDRAW,
  NEXT,
  STATUS,
  OFFER_RESET,
  RESET,
};

/// Reads gestures from the two buttons. It does no I/O and reads no clock.
///
/// A release counts only after its press, so a button that has been down since before the start means nothing.
class Buttons {
 public:
  static constexpr uint32_t HOLD_MS = 800;
  /// A side press later than this into a question is only the owner's grip.
  static constexpr uint32_t TOGETHER_MS = 500;
  static constexpr uint32_t RESET_HOLD_MS = 5000;
  /// A pocket can hold both buttons, but will hardly go on to click one of them so often, so soon.
  static constexpr uint8_t RESET_CLICKS = 3;
  static constexpr uint32_t CONFIRM_MS = 8000;

  [[nodiscard]] Intent press(uint32_t now, Button button);
  [[nodiscard]] Intent release(uint32_t now, Button button);
  [[nodiscard]] Intent tick(uint32_t now);

 protected:
  enum class Stage : uint8_t { REST, FRONT, SIDE, BOTH, CONFIRMING };

  Intent enter_(uint32_t now, Stage stage, Intent intent = Intent::NONE);

  uint32_t since_{0};
  Stage stage_{Stage::REST};
  uint8_t clicks_{0};
};

}  // namespace esphome::kai
