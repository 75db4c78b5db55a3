#pragma once

// The colours and the brushes that everything on the screen shares.

#include <span>
#include <string_view>

#include "esphome/components/display/display.h"
#include "esphome/components/font/font.h"

#include "text.h"

namespace esphome::kai::paint {

inline constexpr Color BACKGROUND(0x000000);
inline constexpr Color BRIGHT(0xF2FBFF);
inline constexpr Color DIM(0x93A9B8);
inline constexpr Color ACCENT(0x35C4D8);
inline constexpr Color RULE(0x24404F);

Advance advance_in(const font::Font *font);

/// Draw one line of text, with a question mark for whatever the font lacks.
void text(display::Display &display, int x, int y, font::Font *font, Color color, display::TextAlign align,
          std::string_view line);

/// Draw rows of the palette's letters, each as a square `scale` pixels wide.
void sprite(display::Display &display, std::span<const std::string_view> rows, int x, int y, int scale,
            bool grey = false);

}  // namespace esphome::kai::paint
