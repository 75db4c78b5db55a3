#include "plot.h"

#include <algorithm>
#include <span>

namespace esphome::kai {

namespace {

constexpr int FULL_HEIGHT = 255;

using LabelRow = std::vector<Plot::Label *>;

LabelRow row_on(Plot::Side side, std::span<Plot::Label> labels) {
  LabelRow row;
  for (Plot::Label &label : labels) {
    if (label.side == side)
      row.push_back(&label);
  }
  return row;
}

int length_of(const LabelRow &row) {
  int length = -Plot::LABEL_GAP;
  for (const Plot::Label *label : row)
    length += label->width + Plot::LABEL_GAP;
  return length;
}

/// Move labels out of a row that is too long, for as long as that leaves the other row the shorter.
void balance(std::span<Plot::Label> labels, int width) {
  for (Plot::Label &label : labels) {
    const auto other = label.side == Plot::Side::ABOVE ? Plot::Side::BELOW : Plot::Side::ABOVE;
    const int own_length = length_of(row_on(label.side, labels));
    if (own_length > width && length_of(row_on(other, labels)) + Plot::LABEL_GAP + label.width < own_length)
      label.side = other;
  }
}

/// Shorten the widest labels until the row fits. What a narrow one leaves of its share goes to the rest.
void squeeze(LabelRow row, int width, const Advance &advance) {
  std::ranges::sort(row, {}, &Plot::Label::width);
  int waiting = static_cast<int>(row.size());
  int room = width - (waiting - 1) * Plot::LABEL_GAP;
  for (Plot::Label *label : row) {
    label->text = shorten(label->text, room / waiting--, advance);
    label->width = measure(label->text, advance);
    room -= label->width;
  }
}

/// Centre each label on its point, then push it clear of its neighbours and of the edges.
void spread(const LabelRow &row, int width) {
  int edge = -Plot::PADDING;
  for (Plot::Label *label : row) {
    label->left = std::max(label->anchor - label->width / 2, edge);
    edge = label->left + label->width + Plot::LABEL_GAP;
  }
  edge = width - Plot::PADDING;
  for (auto label = row.rbegin(); label != row.rend(); ++label) {
    (*label)->left = std::min((*label)->left, edge - (*label)->width);
    edge = (*label)->left - Plot::LABEL_GAP;
  }
}

}  // namespace

int Plot::x_of(size_t point) const {
  return static_cast<int>(point * (this->width_ - 1) / (this->curve_.points.size() - 1));
}

int Plot::y_at(int x) const {
  const std::vector<uint8_t> &points = this->curve_.points;
  // The first point in this column or right of it, and the one before.
  const size_t next = std::max<size_t>((x * (points.size() - 1) + this->width_ - 2) / (this->width_ - 1), 1);
  const int from = this->x_of(next - 1);
  const int to = this->x_of(next);
  const int level = points[next - 1] * (to - x) + points[next] * (x - from);
  const int full = FULL_HEIGHT * (to - from);
  return ((full - level) * (this->height_ - 1) + full / 2) / full;
}

std::vector<Plot::Label> Plot::labels(const Advance &advance) const {
  std::vector<Label> labels;
  for (const Curve::Mark &mark : this->curve_.marks) {
    const std::string text = printable(mark.label, advance);
    if (!text.empty())
      labels.push_back({text, this->x_of(mark.point), this->side_of_(mark.point), 0, measure(text, advance)});
  }
  std::ranges::sort(labels, {}, &Label::anchor);
  const int width = this->width_ + 2 * PADDING;
  balance(labels, width);
  for (Side side : {Side::ABOVE, Side::BELOW}) {
    const LabelRow row = row_on(side, labels);
    squeeze(row, width, advance);
    spread(row, width);
  }
  return labels;
}

Plot::Side Plot::side_of_(size_t point) const {
  const std::vector<uint8_t> &points = this->curve_.points;
  const uint8_t level = points[point];
  // The day's lesser high tide can lie below the middle, so the shape decides before the height does.
  const auto fall = [level](auto first, auto last) {
    const auto other = std::find_if(first, last, [level](uint8_t height) { return height != level; });
    if (other == last)
      return 0;
    return *other < level ? 1 : -1;
  };
  const int falls = fall(points.begin() + point, points.end()) + fall(points.rend() - point, points.rend());
  const bool above = falls == 0 ? level > FULL_HEIGHT / 2 : falls > 0;
  return above ? Side::ABOVE : Side::BELOW;
}

}  // namespace esphome::kai
