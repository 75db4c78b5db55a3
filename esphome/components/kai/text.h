#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace esphome::kai {

/// The width in pixels of a code point, or a negative number if the font lacks it.
using Advance = std::function<int(uint32_t code_point)>;

/// The first `count` code points of `text`.
std::string_view prefix(std::string_view text, size_t count);

/// The width in pixels of `text` on one line.
int measure(std::string_view text, const Advance &advance);

/// Break UTF-8 text into lines no wider than `width`: at newlines, at spaces, and inside a word only if it is wider
/// than a line. The lines are views into `text`, and all but the first are narrower by `indent`.
std::vector<std::string_view> wrap(std::string_view text, int width, const Advance &advance, int indent = 0);

/// `text` as one line no wider than `width`, ending in an ellipsis if it was cut.
std::string shorten(std::string_view text, int width, const Advance &advance);

/// `text` as the font can draw it, which is what the functions above expect. Emoji and invisible marks are dropped. A
/// whole passage that the font lacks, or that is not UTF-8, becomes one "[…]".
std::string printable(std::string_view text, const Advance &advance);

/// Whether the font has most of the letters and digits in `text`.
bool legible(std::string_view text, const Advance &advance);

}  // namespace esphome::kai
