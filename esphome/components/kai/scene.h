#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "turn.h"
#include "wire.h"

namespace esphome::kai {

/// The answer's text, and how far the speech has come through it.
class Captions {
 public:
  /// About eight minutes of speech. Later text is dropped.
  static constexpr size_t MAX_SIZE = 8192;
  /// A caption can be longer than the screen, so the place within it is estimated from a usual speaking rate.
  static constexpr uint32_t MS_PER_BYTE = 65;

  void add(uint32_t at_ms, std::string_view text);

  std::string_view all() const { return this->text_; }
  /// The text whose time has come.
  std::string_view due(uint32_t played_ms) const;
  /// The offset of what is being spoken.
  size_t cursor(uint32_t played_ms) const;

 protected:
  struct Mark {
    uint32_t at_ms;
    size_t offset;
  };

  /// The first caption that is not due yet.
  std::vector<Mark>::const_iterator upcoming_(uint32_t played_ms) const;

  std::string text_;
  std::vector<Mark> marks_;
};

/// What one turn has given the screen.
struct Exchange {
  std::string heard;
  Captions captions;
  std::optional<Card> card;
  std::optional<uint32_t> ended_at;

  bool has_answer() const { return this->card.has_value() || !this->captions.all().empty(); }
};

/// What there is to show, and for how long. The face decides how it looks.
class Scene {
 public:
  /// How long an answer stays after its last word.
  static constexpr uint32_t LINGER_MS = 12000;
  static constexpr size_t MAX_HEARD_SIZE = 2048;

  void begin_turn();
  void add_heard(std::string_view text);
  void add_caption(uint32_t at_ms, std::string_view text);
  void set_card(const Card &card);
  void end_turn(uint32_t now, Ending ending);
  /// Clear an answer that has had its time.
  void tick(uint32_t now);

  const Exchange &exchange() const { return this->current_; }
  /// Changes whenever the exchange does.
  uint32_t revision() const { return this->revision_; }

 protected:
  Exchange current_;
  /// A press may turn out to be a tap, which hushes the answer but leaves it to be read.
  Exchange previous_;
  uint32_t revision_{0};
};

/// The card for an ending that Home Assistant cannot explain itself.
std::optional<Card> own_card(Ending ending);

}  // namespace esphome::kai
