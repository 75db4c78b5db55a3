#pragma once

// An exchange's text in rows and pages, free of any display.

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "scene.h"
#include "text.h"

namespace esphome::kai {

struct Row {
  std::string text;
  /// Where it starts in the printable text that it was cut from.
  size_t offset{0};
  int indent{0};
};
using Rows = std::span<const Row>;

/// Wrapping costs more than drawing, so it is done once for each change of the text.
class Layout {
 public:
  /// Sets the rest of a wrapped item apart from the next item of a list.
  static constexpr int INDENT = 12;

  Layout() = default;
  /// `rows` is the number on a page.
  Layout(const Exchange &exchange, int width, size_t rows, Advance advance);

  /// Like captions(), empty if it is mostly in a script that the font lacks.
  Rows heard() const { return this->heard_; }
  Rows captions() const { return this->captions_; }
  /// The card's lines. With a curve, only the first row is on the first page.
  Rows card() const { return this->card_; }

  size_t rows() const { return this->rows_; }
  size_t pages() const;
  /// A page of the card, or of the captions if the card has nothing below its title.
  Rows page(size_t page) const;

  /// The offset in captions() of the end of the word that is being spoken.
  size_t spoken(const Captions &captions, uint32_t played_ms) const;
  /// At most `count` rows of the captions, from the one that holds `spoken`, or from earlier at their end.
  Rows captions_at(size_t spoken, size_t count) const;

 protected:
  Rows body_() const { return this->card_.empty() && !this->curve_ ? this->captions_ : this->card_; }
  /// The rows that a curve takes from the first page.
  size_t displaced_() const { return this->curve_ ? this->rows_ - 1 : 0; }

  Advance advance_;
  std::vector<Row> heard_;
  std::vector<Row> captions_;
  std::vector<Row> card_;
  size_t rows_{1};
  bool curve_{false};
  /// The captions print as they came, so offsets into them need no translation.
  bool verbatim_{true};
};

}  // namespace esphome::kai
