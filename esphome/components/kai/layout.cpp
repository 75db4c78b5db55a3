#include "layout.h"

#include <algorithm>
#include <utility>

namespace esphome::kai {

namespace {

void add_rows(std::vector<Row> &rows, std::string_view text, int width, int indent, const Advance &advance) {
  int left = 0;
  for (std::string_view line : wrap(text, width, advance, indent))
    rows.push_back({std::string(line), static_cast<size_t>(line.data() - text.data()), std::exchange(left, indent)});
}

Rows slice(Rows rows, size_t first, size_t end) {
  end = std::min(end, rows.size());
  first = std::min(first, end);
  return rows.subspan(first, end - first);
}

}  // namespace

Layout::Layout(const Exchange &exchange, int width, size_t rows, Advance advance)
    : advance_(std::move(advance)), rows_(rows) {
  if (legible(exchange.heard, this->advance_))
    add_rows(this->heard_, printable(exchange.heard, this->advance_), width, 0, this->advance_);
  if (legible(exchange.captions.all(), this->advance_)) {
    const std::string text = printable(exchange.captions.all(), this->advance_);
    this->verbatim_ = text == exchange.captions.all();
    add_rows(this->captions_, text, width, 0, this->advance_);
  }
  if (!exchange.card.has_value())
    return;
  this->curve_ = exchange.card->curve.has_value();
  const int indent = exchange.card->lines.size() > 1 && !exchange.has_icon(Icon::ERROR) ? INDENT : 0;
  for (const std::string &line : exchange.card->lines) {
    if (line.empty())
      this->card_.emplace_back();
    add_rows(this->card_, printable(line, this->advance_), width, indent, this->advance_);
  }
}

size_t Layout::pages() const {
  return std::max<size_t>((this->body_().size() + this->displaced_() + this->rows_ - 1) / this->rows_, 1);
}

Rows Layout::page(size_t page) const {
  const size_t end = (page + 1) * this->rows_ - this->displaced_();
  return slice(this->body_(), end - std::min(end, this->rows_), end);
}

size_t Layout::spoken(const Captions &captions, uint32_t played_ms) const {
  if (this->captions_.empty())
    return 0;
  const std::string_view due = captions.due(played_ms);
  const std::string_view said = due.substr(0, due.find_first_of(" \n", captions.cursor(played_ms)));
  return this->verbatim_ ? said.size() : printable(said, this->advance_).size();
}

Rows Layout::captions_at(size_t spoken, size_t count) const {
  const auto next = std::ranges::lower_bound(this->captions_, spoken, {}, &Row::offset);
  const size_t current = std::max<size_t>(next - this->captions_.begin(), 1) - 1;
  const size_t end = std::min(current + count, this->captions_.size());
  return slice(this->captions_, end - std::min(end, count), end);
}

}  // namespace esphome::kai
