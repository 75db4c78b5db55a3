#pragma once

#include <cstdint>
#include <optional>

#include "wire.h"

namespace esphome::kai {

/// Decides whether the owner has approved a request: "Approvals" in docs/wire-format.md. It does no I/O and reads no
/// clock: times are milliseconds, and may wrap.
///
/// Of all the calls that follow ask(), exactly one returns a verdict.
class Approval {
 public:
  static constexpr uint32_t HOLD_MS = 2000;
  /// From the end of the read-back to the end of the hold.
  static constexpr uint32_t WAIT_MS = 15000;

  /// The turn that has just started reads a request back. No other may be pending.
  void ask(uint8_t turn);
  /// A turn has ended. `whole` is whether it was shown, and played to its end.
  [[nodiscard]] std::optional<wire::Verdict> turn_ended(uint32_t now, bool whole);
  /// The side button went down, which counts only after the read-back.
  void press(uint32_t now);
  void release();
  [[nodiscard]] std::optional<wire::Verdict> refuse() { return this->decide_(false); }
  [[nodiscard]] std::optional<wire::Verdict> tick(uint32_t now);

  /// Whether a request has yet to get its verdict.
  bool pending() const { return this->stage_ != Stage::NONE; }
  /// Whether it has also been read back.
  bool waiting() const { return this->stage_ == Stage::WAITING || this->stage_ == Stage::HOLDING; }
  /// How far a hold that counts has come, in percent.
  std::optional<uint8_t> progress(uint32_t now) const;

 protected:
  enum class Stage : uint8_t { NONE, READING, WAITING, HOLDING };

  std::optional<wire::Verdict> decide_(bool approved);

  uint32_t read_at_{0};
  uint32_t pressed_at_{0};
  Stage stage_{Stage::NONE};
  uint8_t turn_{wire::NO_TURN};
};

}  // namespace esphome::kai
