#pragma once

// The colours and the brushes that everything on the screen shares.

#include <string_view>

#include "esphome/components/display/display.h"
#include "esphome/components/font/font.h"

#include "art.h"
#include "text.h"

namespace esphome::kai::paint {

inline constexpr Color BACKGROUND(0x000000);
inline constexpr Color BRIGHT(0xF2FBFF);
inline constexpr Color DIM(0x93A9B8);
inline constexpr Color ACCENT(0x35C4D8);
inline constexpr Color GOLD(0xFFC94A);
inline constexpr Color ALARM(0xFF6B5E);
inline constexpr Color FAINT(0x587383);
inline constexpr Color RULE(0x24404F);

Advance advance_in(const font::Font *font);

/// Draw one line of text, as printable() has it.
void text(display::Display &display, int x, int y, font::Font *font, Color color, display::TextAlign align,
          std::string_view line);

/// Draw one line of printable text from its top left corner, with each word that holds a digit in gold.
void figures(display::Display &display, int x, int y, font::Font *font, std::string_view line);

/// Draw each of a sprite's cells as a square `scale` pixels wide.
void sprite(display::Display &display, const art::Sprite &sprite, int x, int y, int scale,
            art::Palette palette = art::PALETTE);

}  // namespace esphome::kai::paint
