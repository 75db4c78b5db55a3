#pragma once

#include "esphome/components/display/display.h"
#include "esphome/components/font/font.h"

#include "wire.h"

namespace esphome::kai {

/// Draw a curve as water, with its marks, their labels and the present, all inside `area`.
void draw_chart(display::Display &display, const Curve &curve, display::Rect area, font::Font *label_font);

}  // namespace esphome::kai
