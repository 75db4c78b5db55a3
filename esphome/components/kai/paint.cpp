#include "paint.h"

#include <algorithm>

#include "art.h"

namespace esphome::kai::paint {

namespace {

Color greyed(Color color) {
  const uint8_t level = (color.r + color.g + color.b) / 4;
  return {level, level, level};
}

}  // namespace

Advance advance_in(const font::Font *font) {
  return [font](uint32_t code_point) {
    const font::Glyph *glyph = font->find_glyph(code_point);
    return glyph == nullptr ? -1 : glyph->advance;
  };
}

void text(display::Display &display, int x, int y, font::Font *font, Color color, display::TextAlign align,
          std::string_view line) {
  // The font would log each code point that it lacks, on every frame, and so leak what was said.
  display.print(x, y, font, color, align, printable(line, advance_in(font)).c_str(), BACKGROUND);
}

void sprite(display::Display &display, std::span<const std::string_view> rows, int x, int y, int scale, bool grey) {
  for (std::string_view row : rows) {
    int left = x;
    for (char letter : row) {
      const auto *ink = std::ranges::find(art::PALETTE, letter, &art::Ink::letter);
      if (ink != std::end(art::PALETTE))
        display.filled_rectangle(left, y, scale, scale, grey ? greyed(Color(ink->rgb)) : Color(ink->rgb));
      left += scale;
    }
    y += scale;
  }
}

}  // namespace esphome::kai::paint
