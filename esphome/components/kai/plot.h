#pragma once

// Where a curve and its labels go, free of any display. Positions are pixels from the plot's top left corner.

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "text.h"
#include "wire.h"

namespace esphome::kai {

/// A curve stretched over an area.
class Plot {
 public:
  static constexpr int LABEL_GAP = 5;
  /// The room to leave round the curve, for a dot on its edge. Labels use it too.
  static constexpr int PADDING = 4;

  /// Labels stand in a row above the curve and a row below it, so that none covers the curve.
  enum class Side : uint8_t { ABOVE, BELOW };

  struct Label {
    std::string text;
    /// The column of the point that it names.
    int anchor;
    Side side;
    int left;
    int width;
  };

  /// `curve` must outlive the plot.
  Plot(const Curve &curve, int width, int height) : curve_(curve), width_(width), height_(height) {}

  int x_of(size_t point) const;
  /// The curve's row in a column. A point's own column has exactly its height, so no peak is shaved.
  int y_at(int x) const;

  /// The marks' labels from left to right, within the padding and at least LABEL_GAP apart. Peaks are labelled above
  /// and troughs below. A label changes sides if its own is full, and is shortened only if that is not enough.
  std::vector<Label> labels(const Advance &advance) const;

 protected:
  Side side_of_(size_t point) const;

  const Curve &curve_;
  int width_;
  int height_;
};

}  // namespace esphome::kai
