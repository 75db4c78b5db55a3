#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "player.h"

namespace esphome::kai {

/// Makes the sounds that need no Home Assistant. It reads no clock and needs nothing of ESPHome.
class Bell {
 public:
  struct Note {
    /// 0 for a rest.
    uint16_t hertz;
    uint16_t ms;
  };
  using Tune = std::span<const Note>;

  /// Both are high, as the speaker is too small for anything else.
  static constexpr Note CHIME[]{{1047, 160}, {1319, 160}, {1568, 400}};
  static constexpr Note RING[]{{2093, 130}, {0, 50}, {2093, 130}, {0, 50}, {2093, 130}, {0, 50}, {2637, 260}};

  explicit Bell(Loudspeaker &speaker) : speaker_(speaker) {}

  void play(uint32_t now, Tune tune);
  /// Fall silent at once, and give up the speaker if the bell has it.
  void stop();
  void loop(uint32_t now);
  bool sounding() const { return this->stage_ != Stage::SILENT; }

 protected:
  enum class Stage : uint8_t { SILENT, FEEDING, DRAINING };

  /// Longer than either tune, and than the I2S driver takes to fail once and try again.
  static constexpr uint32_t STUCK_MS = 3000;
  static constexpr uint32_t SAMPLES_PER_MS = Player::SAMPLE_RATE / 1000;

  void feed_();
  void synthesize_();

  Loudspeaker &speaker_;
  /// The notes that are left, and the samples of the first that have been made.
  Tune tune_;
  uint32_t made_{0};
  std::array<int16_t, 10 * SAMPLES_PER_MS> pcm_{};
  /// The part of pcm_ that the speaker has not taken yet.
  Bytes pending_;
  uint32_t started_at_{0};
  Stage stage_{Stage::SILENT};
};

}  // namespace esphome::kai
