#include "face.h"

#include <algorithm>
#include <utility>

#include "art.h"
#include "chart.h"
#include "icons.h"
#include "paint.h"
#include "text.h"

namespace esphome::kai {

using display::TextAlign;

namespace {

constexpr int WIDTH = 240;
constexpr int MARGIN = 6;
constexpr int HEADER_HEIGHT = 36;
constexpr int ROW_HEIGHT = 19;
constexpr size_t ROWS = 5;
/// The rows that a card lends to the captions while Kai speaks.
constexpr size_t CAPTION_ROWS = 2;
/// The rows of text that share the first page with a curve.
constexpr size_t ROWS_ABOVE_CURVE = 1;
constexpr int PORTRAIT_SCALE = 6;
constexpr int HEADER_SCALE = 2;

/// Pages turn sooner if the last would otherwise never be reached.
constexpr uint32_t PAGE_MS = 4000;
constexpr uint32_t SPEECH_STEP_MS = 200;
constexpr uint32_t IDLE_STEP_MS = 1000;
constexpr uint32_t BLINK_EVERY_MS = 4000;
constexpr uint32_t BLINK_MS = 150;

uint32_t pose_at(uint32_t now, State state, Reach reach) {
  switch (state) {
    case State::LISTENING:
      return now / 250 % 3;
    case State::THINKING:
      return now / 400 % 3;
    case State::SPEAKING:
      return now / 200 % 2;
    default:
      return reach == Reach::LINKED && now % BLINK_EVERY_MS >= BLINK_EVERY_MS - BLINK_MS;
  }
}

const art::Expression &expression_for(State state, Reach reach, uint32_t pose) {
  switch (state) {
    case State::LISTENING:
      return art::ATTENTIVE;
    case State::THINKING:
      return art::PONDERING;
    case State::SPEAKING:
      return pose == 0 ? art::TALKING : art::CALM;
    default:
      if (reach != Reach::LINKED)
        return art::FORLORN;
      return pose == 0 ? art::CALM : art::BLINKING;
  }
}

const char *label_for(State state, Reach reach) {
  switch (state) {
    case State::LISTENING:
      return "Listening";
    case State::THINKING:
      return "Thinking";
    case State::SPEAKING:
      return "";
    default:
      if (reach == Reach::UNPAIRED)
        return "Not paired yet";
      return reach == Reach::AWAY ? "Home Assistant is away" : "Hold to talk";
  }
}

size_t pages_for(size_t lines) { return (lines + ROWS - 1) / ROWS; }

int row_top(size_t row) { return HEADER_HEIGHT + 2 + static_cast<int>(row) * ROW_HEIGHT; }

}  // namespace

void Face::setup() {
  this->display_->set_auto_clear(true);
  this->display_->set_writer([this](display::Display &) { this->draw_(); });
}

void Face::show(uint32_t now, State state, Reach reach, uint32_t played_ms) {
  const Exchange &exchange = this->scene_.exchange();
  const uint32_t elapsed_ms = exchange.ended_at.has_value() ? (now - *exchange.ended_at) / IDLE_STEP_MS * IDLE_STEP_MS
                                                            : played_ms / SPEECH_STEP_MS * SPEECH_STEP_MS;
  const Frame frame{state, reach, this->scene_.revision(), pose_at(now, state, reach), elapsed_ms};
  if (frame == this->frame_)
    return;
  this->frame_ = frame;
  this->display_->update();
}

void Face::draw_() {
  if (!this->frame_.has_value())
    return;
  const Exchange &exchange = this->scene_.exchange();
  const State state = this->frame_->state;
  // Captions wait for their speech, but a card shows as soon as the question is over.
  const bool has_answer = state == State::THINKING ? exchange.card.has_value() : exchange.has_answer();
  if (state != State::LISTENING && has_answer) {
    this->draw_answer_();
  } else if (state == State::THINKING && !exchange.heard.empty()) {
    this->draw_question_();
  } else {
    this->draw_portrait_();
  }
}

void Face::draw_portrait_() {
  const Frame &frame = *this->frame_;
  const int size = art::BODY_WIDTH * PORTRAIT_SCALE;
  const int left = (WIDTH - size) / 2;
  this->draw_kai_(left, 10, PORTRAIT_SCALE);
  for (int i = 0; i <= static_cast<int>(frame.pose); i++) {
    if (frame.state == State::LISTENING) {
      const int height = 18 + 14 * i;
      const int gap = 10 + 12 * i;
      this->display_->filled_rectangle(left - gap - 5, 66 - height / 2, 5, height, paint::ACCENT);
      this->display_->filled_rectangle(left + size + gap, 66 - height / 2, 5, height, paint::ACCENT);
    } else if (frame.state == State::THINKING) {
      this->display_->filled_circle(left + size + 2 + 15 * i, 40 - 11 * i, 3 + i, paint::DIM);
    }
  }
  paint::text(*this->display_, WIDTH / 2, 109, this->text_font_, paint::DIM, TextAlign::TOP_CENTER,
              label_for(frame.state, frame.reach));
}

void Face::draw_header_() {
  const Exchange &exchange = this->scene_.exchange();
  this->draw_kai_(MARGIN, 2, HEADER_SCALE);
  this->display_->horizontal_line(MARGIN, HEADER_HEIGHT - 1, WIDTH - 2 * MARGIN, paint::RULE);

  const int left = 2 * MARGIN + art::BODY_WIDTH * HEADER_SCALE;
  int right = WIDTH - MARGIN;
  std::string_view heading = this->frame_->state == State::THINKING ? "Thinking…" : std::string_view(exchange.heard);
  font::Font *font = this->text_font_;
  Color color = paint::DIM;
  if (exchange.card.has_value()) {
    heading = exchange.card->title;
    font = this->title_font_;
    color = paint::BRIGHT;
    if (const auto icon = art::picture_of(exchange.card->icon); !icon.empty()) {
      right -= art::ICON_SIZE * HEADER_SCALE;
      paint::sprite(*this->display_, icon, right, 7, HEADER_SCALE);
      right -= MARGIN;
    }
  }
  paint::text(*this->display_, left, HEADER_HEIGHT / 2, font, color, TextAlign::CENTER_LEFT,
              shorten(heading, right - left, paint::advance_in(font)));
}

void Face::draw_question_() {
  this->draw_header_();
  const Lines lines = this->wrap_(this->scene_.exchange().heard);
  this->draw_rows_(lines, lines.size() - std::min(lines.size(), ROWS), 0, ROWS, paint::BRIGHT);
}

void Face::draw_answer_() {
  const Exchange &exchange = this->scene_.exchange();
  const bool captioned = this->frame_->state == State::SPEAKING && !exchange.captions.all().empty();
  this->draw_header_();

  Lines lines;
  if (exchange.card.has_value()) {
    for (const std::string &line : exchange.card->lines) {
      const Lines wrapped = line.empty() ? Lines{line} : this->wrap_(line);
      lines.insert(lines.end(), wrapped.begin(), wrapped.end());
    }
  }
  if (exchange.card.has_value() && exchange.card->curve.has_value()) {
    this->draw_curve_card_(*exchange.card->curve, std::move(lines), captioned);
  } else if (!captioned) {
    this->draw_pages_(lines.empty() ? this->wrap_(exchange.captions.all()) : lines);
  } else if (lines.empty()) {
    this->draw_captions_(0);
  } else {
    const size_t card_rows = std::min(lines.size(), ROWS - CAPTION_ROWS);
    this->draw_rows_(lines, 0, 0, card_rows, paint::BRIGHT);
    this->draw_captions_(card_rows);
  }
}

void Face::draw_curve_card_(const Curve &curve, Lines lines, bool captioned) {
  if (captioned) {
    // The curve needs all the rows that the captions leave.
    this->draw_curve_(curve, 0, ROWS - CAPTION_ROWS);
    this->draw_captions_(ROWS - CAPTION_ROWS);
    return;
  }
  // Blank lines hold the curve's place, and push the others on to the next page.
  const size_t first_row = std::min(lines.size(), ROWS_ABOVE_CURVE);
  lines.insert(lines.begin() + first_row, ROWS - first_row, std::string_view());
  this->draw_pages_(lines);
  if (this->page_of_(pages_for(lines.size())) == 0)
    this->draw_curve_(curve, first_row, ROWS - first_row);
}

void Face::draw_curve_(const Curve &curve, size_t first_row, size_t rows) {
  const display::Rect area(MARGIN, row_top(first_row), WIDTH - 2 * MARGIN, rows * ROW_HEIGHT);
  draw_chart(*this->display_, curve, area, this->label_font_);
}

void Face::draw_captions_(size_t first_row) {
  const Captions &captions = this->scene_.exchange().captions;
  const std::string_view due = captions.due(this->frame_->elapsed_ms);
  const char *cursor = due.data() + captions.cursor(this->frame_->elapsed_ms);
  const Lines lines = this->wrap_(due);
  const size_t begun = std::ranges::count_if(lines, [cursor](std::string_view line) { return line.data() <= cursor; });
  // Keep one line in view below the spoken one, as the cursor is only an estimate.
  const size_t rows = ROWS - first_row;
  const size_t end = std::min(lines.size(), begun + 1);
  this->draw_rows_(lines, end - std::min(end, rows), first_row, rows, paint::ACCENT);
}

void Face::draw_pages_(const Lines &lines) {
  const size_t pages = pages_for(lines.size());
  const size_t page = this->page_of_(pages);
  if (pages > 1) {
    const int track = static_cast<int>(ROWS) * ROW_HEIGHT;
    const int thumb = std::max(track / static_cast<int>(pages), 2);
    this->display_->filled_rectangle(WIDTH - 3, row_top(0), 2, track, paint::RULE);
    this->display_->filled_rectangle(WIDTH - 3, row_top(0) + static_cast<int>(page * track / pages), 2, thumb,
                                     paint::ACCENT);
  }
  this->draw_rows_(lines, page * ROWS, 0, ROWS, paint::BRIGHT);
}

void Face::draw_rows_(const Lines &lines, size_t first_line, size_t first_row, size_t rows, Color color) {
  for (size_t i = 0; i < rows && first_line + i < lines.size(); i++)
    paint::text(*this->display_, MARGIN, row_top(first_row + i), this->text_font_, color, TextAlign::TOP_LEFT,
                lines[first_line + i]);
}

void Face::draw_kai_(int x, int y, int scale) {
  const Frame &frame = *this->frame_;
  const bool offline = frame.state == State::IDLE && frame.reach != Reach::LINKED;
  paint::sprite(*this->display_, art::BODY, x, y, scale, offline);
  paint::sprite(*this->display_, expression_for(frame.state, frame.reach, frame.pose), x,
                y + art::EXPRESSION_ROW * scale, scale, offline);
}

size_t Face::page_of_(size_t pages) const {
  if (pages <= 1 || this->frame_->state != State::IDLE)
    return 0;
  return this->frame_->elapsed_ms / std::min<uint32_t>(PAGE_MS, Scene::LINGER_MS / pages) % pages;
}

Face::Lines Face::wrap_(std::string_view text) const {
  return wrap(text, WIDTH - 2 * MARGIN, paint::advance_in(this->text_font_));
}

}  // namespace esphome::kai
