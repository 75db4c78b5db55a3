#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "esphome/components/display/display.h"
#include "esphome/components/font/font.h"

#include "scene.h"
#include "turn.h"
#include "vitals.h"

namespace esphome::kai {

/// Draws the scene on a 240x135 display, and only when the picture would differ.
class Face {
 public:
  explicit Face(const Scene &scene) : scene_(scene) {}

  void set_display(display::Display *display) { this->display_ = display; }
  void set_fonts(font::Font *text, font::Font *title, font::Font *label) {
    this->text_font_ = text;
    this->title_font_ = title;
    this->label_font_ = label;
  }
  void setup();

  /// Redraw if anything that shows has changed. A frame blocks the loop while it goes to the display.
  void show(uint32_t now, State state, Reach reach, uint32_t played_ms);
  void show(uint32_t now, const Vitals &vitals) { this->show(now, vitals.state, vitals.reach, vitals.played_ms); }

 protected:
  using Lines = std::vector<std::string_view>;

  /// All that a picture depends on.
  struct Frame {
    State state;
    Reach reach;
    uint32_t revision;
    /// The step of the mood's animation.
    uint32_t pose;
    /// Coarse, so that it does not force a frame by itself: playback while speaking, and the time since when idle.
    uint32_t elapsed_ms;

    bool operator==(const Frame &) const = default;
  };

  void draw_();
  void draw_portrait_();
  void draw_header_();
  void draw_question_();
  void draw_answer_();
  void draw_curve_card_(const Curve &curve, Lines lines, bool captioned);
  void draw_curve_(const Curve &curve, size_t first_row, size_t rows);
  void draw_captions_(size_t first_row);
  void draw_pages_(const Lines &lines);
  void draw_rows_(const Lines &lines, size_t first_line, size_t first_row, size_t rows, Color color);
  void draw_kai_(int x, int y, int scale);
  /// The page whose turn it is.
  size_t page_of_(size_t pages) const;
  Lines wrap_(std::string_view text) const;

  const Scene &scene_;
  display::Display *display_{nullptr};
  font::Font *text_font_{nullptr};
  font::Font *title_font_{nullptr};
  font::Font *label_font_{nullptr};
  std::optional<Frame> frame_;
};

}  // namespace esphome::kai
