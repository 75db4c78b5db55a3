#include <algorithm>
#include <random>

#include "check.h"
#include "plot.h"

using namespace esphome::kai;

namespace {

using enum Plot::Side;

int fixed_font(uint32_t) { return 6; }

std::vector<Plot::Side> sides_of(const Curve &curve) {
  std::vector<Plot::Side> sides;
  for (const Plot::Label &label : Plot(curve, 220, 40).labels(fixed_font))
    sides.push_back(label.side);
  return sides;
}

}  // namespace

TEST(two_points_make_a_line_from_corner_to_corner) {
  const Curve curve{{0, 255}, {}, {}};
  const Plot plot(curve, 41, 41);
  for (int x = 0; x <= 40; x++)
    CHECK(plot.y_at(x) == 40 - x);
}

TEST(each_of_120_points_keeps_its_height) {
  Curve curve;
  for (size_t i = 0; i < wire::MAX_CURVE_POINTS; i++)
    curve.points.push_back(i % 2 == 0 ? 0 : 255);
  const Plot plot(curve, 220, 40);
  for (size_t i = 0; i < curve.points.size(); i++)
    CHECK(plot.y_at(plot.x_of(i)) == (i % 2 == 0 ? 39 : 0));
}

TEST(a_peak_is_labelled_above_however_low_and_a_trough_below) {
  const Curve curve{{0, 60, 60, 20, 255, 200, 220}, {}, {{5, "low"}, {1, "high"}, {3, "low"}, {4, "high"}}};
  CHECK(sides_of(curve) == std::vector{ABOVE, BELOW, ABOVE, BELOW});
}

TEST(a_label_with_room_is_centred_on_its_point) {
  const Curve curve{{0, 255, 0}, {}, {{1, "9 AM"}, {2, ""}}};
  const auto labels = Plot(curve, 101, 40).labels(fixed_font);
  CHECK(labels.size() == 1 && labels[0].left == 38 && labels[0].width == 24);
}

TEST(crowded_labels_change_sides_before_they_are_shortened) {
  const Curve curve{{9, 9}, {}, std::vector<Curve::Mark>(6, {0, "Low 1:12 PM"})};
  const auto labels = Plot(curve, 220, 40).labels(fixed_font);
  CHECK(std::ranges::count(labels, "Low 1:12 PM", &Plot::Label::text) == 6);
}

TEST(labels_never_overlap_or_leave_the_plot) {
  std::minstd_rand random;
  for (int round = 0; round < 2000; round++) {
    Curve curve;
    curve.points.resize(2 + random() % 119);
    std::ranges::generate(curve.points, std::ref(random));
    curve.marks.resize(random() % 7);
    for (Curve::Mark &mark : curve.marks)
      mark = {static_cast<uint8_t>(random() % curve.points.size()), std::string(1 + random() % 50, 'x')};

    const auto labels = Plot(curve, 220, 40).labels(fixed_font);
    CHECK(labels.size() == curve.marks.size());
    std::map<Plot::Side, int> edges{{ABOVE, -Plot::PADDING}, {BELOW, -Plot::PADDING}};
    for (const Plot::Label &label : labels) {
      const int right = label.left + measure(label.text, fixed_font);
      CHECK(label.left >= edges[label.side] && right <= 220 + Plot::PADDING);
      edges[label.side] = right + Plot::LABEL_GAP;
    }
  }
}
