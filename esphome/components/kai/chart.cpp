#include "chart.h"

#include <algorithm>

#include "paint.h"
#include "plot.h"

namespace esphome::kai {

namespace {

constexpr int LABEL_HEIGHT = 14;
constexpr int MARK_RADIUS = 3;
constexpr int NOW_RADIUS = Plot::PADDING;

constexpr Color WATER(0x12506B);

void draw_water(display::Display &display, const Plot &plot, display::Rect box) {
  int before = plot.y_at(0);
  for (int x = 0; x < box.w; x++) {
    const int y = plot.y_at(x);
    display.vertical_line(box.x + x, box.y + y, box.h + Plot::PADDING - y, WATER);
    // The stroke reaches back to the column before, or a steep slope would break into dots.
    const auto [top, bottom] = std::minmax(before, y);
    display.vertical_line(box.x + x, box.y + top, bottom - top + 2, paint::ACCENT);
    before = y;
  }
}

void draw_labels(display::Display &display, const Plot &plot, display::Rect box, font::Font *font) {
  for (const Plot::Label &label : plot.labels(paint::advance_in(font))) {
    const bool above = label.side == Plot::Side::ABOVE;
    const int edge = above ? box.y - Plot::PADDING : box.y2() + Plot::PADDING - 1;
    // A stem ties the label to its point, from which its neighbours may have pushed it.
    const int foot = std::clamp(label.anchor, label.left, label.left + label.width);
    display.line(box.x + label.anchor, box.y + plot.y_at(label.anchor), box.x + foot, edge, paint::DIM);
    const int middle = above ? edge - 1 - LABEL_HEIGHT / 2 : edge + LABEL_HEIGHT / 2;
    paint::text(display, box.x + label.left, middle, font, paint::BRIGHT, display::TextAlign::CENTER_LEFT, label.text);
  }
}

}  // namespace

void draw_chart(display::Display &display, const Curve &curve, display::Rect area, font::Font *label_font) {
  display::Rect box = area;
  box.expand(-Plot::PADDING, -Plot::PADDING - (curve.marks.empty() ? 0 : LABEL_HEIGHT));
  const Plot plot(curve, box.w, box.h);
  const auto draw_dot = [&](size_t point, int radius, Color color) {
    const int x = plot.x_of(point);
    display.filled_circle(box.x + x, box.y + plot.y_at(x), radius, color);
  };

  draw_water(display, plot, box);
  draw_labels(display, plot, box, label_font);
  for (const Curve::Mark &mark : curve.marks)
    draw_dot(mark.point, MARK_RADIUS, paint::BRIGHT);
  if (curve.now.has_value()) {
    display.vertical_line(box.x + plot.x_of(*curve.now), box.y - Plot::PADDING, box.h + 2 * Plot::PADDING, paint::GOLD);
    draw_dot(*curve.now, NOW_RADIUS, paint::GOLD);
  }
}

}  // namespace esphome::kai
