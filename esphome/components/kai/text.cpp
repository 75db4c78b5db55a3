#include "text.h"

#include <bit>

namespace esphome::kai {

namespace {

constexpr uint32_t NOT_UTF8 = 0xFFFFFFFF;
constexpr uint32_t ELLIPSIS = 0x2026;
constexpr char SUBSTITUTE = '?';

/// Decode the code point at `at`, and step past it.
uint32_t next_code_point(std::string_view text, size_t &at) {
  const auto lead = static_cast<uint8_t>(text[at++]);
  const int length = std::countl_one(lead);
  if (length == 0)
    return lead;
  if (length == 1 || length > 4)
    return NOT_UTF8;
  uint32_t code_point = lead & (0x7F >> length);
  for (int i = 1; i < length; i++) {
    if (at == text.size() || (text[at] & 0xC0) != 0x80)
      return NOT_UTF8;
    code_point = code_point << 6 | (text[at++] & 0x3F);
  }
  return code_point;
}

/// The width of what is drawn for the code point at `at`, which it steps past.
int next_width(std::string_view text, size_t &at, const Advance &advance) {
  const int own = advance(next_code_point(text, at));
  return own < 0 ? advance(SUBSTITUTE) : own;
}

/// The offset of the first code point that does not fit in `width`, or of the first newline.
size_t fitting(std::string_view text, int width, const Advance &advance) {
  size_t end = 0;
  while (end < text.size() && text[end] != '\n') {
    size_t next = end;
    width -= next_width(text, next, advance);
    // The first one always counts as fitting, or wrapping would never move on.
    if (width < 0 && end > 0)
      break;
    end = next;
  }
  return end;
}

std::string_view trim(std::string_view text) {
  const size_t first = text.find_first_not_of(' ');
  if (first == std::string_view::npos)
    return text.substr(text.size());
  return text.substr(first, text.find_last_not_of(' ') + 1 - first);
}

}  // namespace

int measure(std::string_view text, const Advance &advance) {
  int width = 0;
  for (size_t at = 0; at < text.size();)
    width += next_width(text, at, advance);
  return width;
}

std::vector<std::string_view> wrap(std::string_view text, int width, const Advance &advance) {
  std::vector<std::string_view> lines;
  for (text = trim(text); !text.empty(); text = trim(text)) {
    size_t end = fitting(text, width, advance);
    if (end < text.size() && text[end] != '\n') {
      const size_t space = text.rfind(' ', end);
      if (space != std::string_view::npos)
        end = space;
    }
    const std::string_view line = text.substr(0, end);
    lines.push_back(trim(line));
    text = trim(text.substr(end));
    if (text.starts_with('\n'))
      text.remove_prefix(1);
  }
  return lines;
}

std::string shorten(std::string_view text, int width, const Advance &advance) {
  text = trim(text);
  if (fitting(text, width, advance) == text.size())
    return std::string(text);
  return std::string(trim(text.substr(0, fitting(text, width - advance(ELLIPSIS), advance)))) + "…";
}

std::string printable(std::string_view text, const Advance &advance) {
  std::string result;
  for (size_t at = 0; at < text.size();) {
    const size_t start = at;
    if (advance(next_code_point(text, at)) < 0) {
      result += SUBSTITUTE;
    } else {
      result += text.substr(start, at - start);
    }
  }
  return result;
}

}  // namespace esphome::kai
