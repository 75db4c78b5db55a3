#include "text.h"

#include <algorithm>
#include <bit>
#include <cctype>
#include <utility>

namespace esphome::kai {

namespace {

constexpr uint32_t NOT_UTF8 = 0xFFFFFFFF;
constexpr uint32_t ELLIPSIS = 0x2026;
constexpr std::string_view OMISSION = "[…]";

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
  return std::max(advance(next_code_point(text, at)), 0);
}

/// Whether a text reads the same without it.
bool is_ornament(uint32_t code_point) {
  static constexpr std::pair<uint32_t, uint32_t> RANGES[] = {
      {0x00, 0x1F},        // controls
      {0xAD, 0xAD},        // the soft hyphen
      {0x300, 0x36F},      // combining accents
      {0x200B, 0x200F},    // joiners and direction marks
      {0x202A, 0x202E},    // embeddings
      {0x2060, 0x206F},    // isolates
      {0x20D0, 0x20FF},    // keycaps
      {0x2300, 0x23FF},    // clocks and players' buttons
      {0x25A0, 0x27BF},    // shapes, symbols and dingbats
      {0x2B00, 0x2BFF},    // stars
      {0xFE00, 0xFE0F},    // variation selectors
      {0xFEFF, 0xFEFF},    // the byte order mark
      {0x1F000, 0x1FAFF},  // emoji
      {0xE0000, 0xE007F},  // the tags of flags
  };
  return std::ranges::any_of(RANGES,
                             [=](auto range) { return range.first <= code_point && code_point <= range.second; });
}

bool is_space(uint32_t code_point) {
  return code_point == ' ' || code_point == '\t' || (code_point >= 0x2000 && code_point <= 0x200A);
}

/// Whether it only stands between words.
bool is_separator(uint32_t code_point) { return code_point < 0x80 && std::isalnum(static_cast<int>(code_point)) == 0; }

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

std::string_view prefix(std::string_view text, size_t count) {
  size_t end = 0;
  for (; count > 0 && end < text.size(); count--)
    next_code_point(text, end);
  return text.substr(0, end);
}

int measure(std::string_view text, const Advance &advance) {
  int width = 0;
  for (size_t at = 0; at < text.size();)
    width += next_width(text, at, advance);
  return width;
}

std::vector<std::string_view> wrap(std::string_view text, int width, const Advance &advance, int indent) {
  std::vector<std::string_view> lines;
  for (text = trim(text); !text.empty(); text = trim(text)) {
    size_t end = fitting(text, lines.empty() ? width : width - indent, advance);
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
  // The end of the last omission, for as long as only separators have followed it.
  size_t omitted = std::string::npos;
  for (size_t at = 0; at < text.size();) {
    const size_t start = at;
    const uint32_t code_point = next_code_point(text, at);
    if (is_space(code_point)) {
      if (!result.ends_with(' '))
        result += ' ';
    } else if (code_point == '\n' || advance(code_point) >= 0) {
      result += text.substr(start, at - start);
      if (!is_separator(code_point))
        omitted = std::string::npos;
    } else if (!is_ornament(code_point)) {
      if (omitted == std::string::npos)
        omitted = result.append(OMISSION).size();
      result.resize(omitted);
    }
  }
  return result;
}

bool legible(std::string_view text, const Advance &advance) {
  int balance = 0;
  for (size_t at = 0; at < text.size();) {
    const uint32_t code_point = next_code_point(text, at);
    if (!is_separator(code_point) && !is_ornament(code_point))
      balance += advance(code_point) < 0 ? -1 : 1;
  }
  return balance > 0;
}

}  // namespace esphome::kai
