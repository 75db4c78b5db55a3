#pragma once

// Kai is a small whale, seen from the front. Each letter is a colour of the palette, and a dot is clear.

#include <array>
#include <cstdint>
#include <string_view>

namespace esphome::kai::art {

struct Ink {
  char letter;
  uint32_t rgb;
};

inline constexpr Ink PALETTE[] = {
    {'b', 0x35C4D8}, {'d', 0x1C86AE}, {'w', 0xF2FBFF}, {'l', 0xBDEFF5}, {'k', 0x0B2033},
    {'p', 0xFF9AA8}, {'y', 0xFFC94A}, {'r', 0xFF6B5E}, {'g', 0x93A9B8},
};

inline constexpr int BODY_WIDTH = 16;
inline constexpr std::array<std::string_view, 15> BODY = {
    "....ww....ww....",  //
    "...w..w..w..w...",  //
    ".......ww.......",  //
    "....bbbbbbbb....",  //
    "...bllbbbbbbb...",  //
    "..blbbbbbbbbbb..",  //
    ".bbbbbbbbbbbbbb.",  //
    ".bbbbbbbbbbbbbb.",  //
    ".bbbbbbbbbbbbbb.",  //
    ".bbbbbbbbbbbbbb.",  //
    "dbbbbbbbbbbbbbbd",  //
    "ddbbbbbbbbbbbbdd",  //
    "d.llllllllllll.d",  //
    "...llllllllll...",  //
    ".....llllll.....",  //
};

/// Eyes, cheeks and mouth, drawn over the body from this row down.
inline constexpr int EXPRESSION_ROW = 6;
using Expression = std::array<std::string_view, 6>;

inline constexpr Expression CALM = {
    "................",  //
    "....wk....wk....",  //
    "....kk....kk....",  //
    "..pp........pp..",  //
    "......k..k......",  //
    ".......kk.......",  //
};
inline constexpr Expression BLINKING = {
    "................",  //
    "................",  //
    "....kk....kk....",  //
    "..pp........pp..",  //
    "......k..k......",  //
    ".......kk.......",  //
};
inline constexpr Expression ATTENTIVE = {
    "...wkk....wkk...",  //
    "...kkk....kkk...",  //
    "...kkk....kkk...",  //
    "..pp........pp..",  //
    ".......kk.......",  //
    ".......kk.......",  //
};
inline constexpr Expression PONDERING = {
    "....wk....wk....",  //
    "....ww....ww....",  //
    "................",  //
    "..pp........pp..",  //
    ".......kkk......",  //
    "................",  //
};
inline constexpr Expression TALKING = {
    "................",  //
    "....wk....wk....",  //
    "....kk....kk....",  //
    "..pp........pp..",  //
    "......kkkk......",  //
    "......krrk......",  //
};
inline constexpr Expression FORLORN = {
    "................",  //
    "................",  //
    "...kkk....kkk...",  //
    "................",  //
    ".......kk.......",  //
    "......k..k......",  //
};

}  // namespace esphome::kai::art
