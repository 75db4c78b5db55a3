#pragma once

// The pictures beside a card's title, in the letters of art.h's palette.

#include <array>
#include <span>
#include <string_view>

#include "wire.h"

namespace esphome::kai::art {

inline constexpr int ICON_SIZE = 11;
using IconArt = std::array<std::string_view, ICON_SIZE>;

inline constexpr IconArt ERROR_ICON = {
    "...rrrrr...",  //
    "..rrrrrrr..",  //
    ".rrrrwrrrr.",  //
    "rrrrrwrrrrr",  //
    "rrrrrwrrrrr",  //
    "rrrrrwrrrrr",  //
    "rrrrrwrrrrr",  //
    "rrrrrrrrrrr",  //
    ".rrrrwrrrr.",  //
    "..rrrrrrr..",  //
    "...rrrrr...",  //
};
inline constexpr IconArt HOME_ICON = {
    ".....r.....",  //
    "....rrr....",  //
    "...rrrrr...",  //
    "..rrrrrrr..",  //
    ".rrrrrrrrr.",  //
    "rrrrrrrrrrr",  //
    ".wwwwwwwww.",  //
    ".wyywwdddw.",  //
    ".wyywwdddw.",  //
    ".wwwwwdddw.",  //
    ".wwwwwdddw.",  //
};
inline constexpr IconArt SUN_ICON = {
    ".....y.....",  //
    ".y...y...y.",  //
    "..y.....y..",  //
    "....yyy....",  //
    "...yyyyy...",  //
    "yy.yyyyy.yy",  //
    "...yyyyy...",  //
    "....yyy....",  //
    "..y.....y..",  //
    ".y...y...y.",  //
    ".....y.....",  //
};
inline constexpr IconArt LOCK_ICON = {
    "....www....",  //
    "...w...w...",  //
    "..w.....w..",  //
    "..w.....w..",  //
    ".yyyyyyyyy.",  //
    ".yyyyyyyyy.",  //
    ".yyyykyyyy.",  //
    ".yyyykyyyy.",  //
    ".yyyykyyyy.",  //
    ".yyyyyyyyy.",  //
    ".yyyyyyyyy.",  //
};
inline constexpr IconArt MOON_ICON = {
    "...yyy.....",  //
    "..yyy....w.",  //
    ".yyy....www",  //
    "yyyy.....w.",  //
    "yyyy.......",  //
    "yyyy.......",  //
    "yyyyy.....y",  //
    "yyyyyy...yy",  //
    ".yyyyyyyyy.",  //
    "..yyyyyyy..",  //
    "...yyyyy...",  //
};
inline constexpr IconArt PARTLY_CLOUDY_ICON = {
    "......y....",  //
    "..y.......y",  //
    ".....yyy...",  //
    "....yyyyy..",  //
    "...wwyyyy.y",  //
    "..wwwwyyy..",  //
    ".wwwwwwww..",  //
    "wwwwwwwwww.",  //
    "wwwwwwwwww.",  //
    ".llllllll..",  //
    "...........",  //
};
inline constexpr IconArt CLOUD_ICON = {
    "...........",  //
    "...........",  //
    "...www.....",  //
    "..wwwww....",  //
    "..wwwwwww..",  //
    ".wwwwwwwww.",  //
    "wwwwwwwwwww",  //
    "wwwwwwwwwww",  //
    ".lllllllll.",  //
    "...........",  //
    "...........",  //
};
inline constexpr IconArt FOG_ICON = {
    "...........",  //
    "..wwwwwww..",  //
    "...........",  //
    "gggggg.gggg",  //
    "...........",  //
    ".wwwwwwwww.",  //
    "...........",  //
    "ggg.ggggggg",  //
    "...........",  //
    "..wwwwww...",  //
    "...........",  //
};
inline constexpr IconArt RAIN_ICON = {
    "...www.....",  //
    "..wwwwwww..",  //
    ".wwwwwwwww.",  //
    "wwwwwwwwwww",  //
    "wwwwwwwwwww",  //
    ".lllllllll.",  //
    "...........",  //
    "..b..b..b..",  //
    "..b..b..b..",  //
    ".b..b..b...",  //
    ".b..b..b...",  //
};
inline constexpr IconArt SNOW_ICON = {
    ".....w.....",  //
    "...l.w.l...",  //
    "....lwl....",  //
    ".l...w...l.",  //
    "..l..w..l..",  //
    "wwwwwwwwwww",  //
    "..l..w..l..",  //
    ".l...w...l.",  //
    "....lwl....",  //
    "...l.w.l...",  //
    ".....w.....",  //
};
inline constexpr IconArt STORM_ICON = {
    "...ggg.....",  //
    "..ggggggg..",  //
    ".ggggggggg.",  //
    "ggggggggggg",  //
    "gggggyygggg",  //
    ".gggyygggg.",  //
    "...yy......",  //
    "...yyyyy...",  //
    ".....yy....",  //
    "....yy.....",  //
    "....y......",  //
};
inline constexpr IconArt WAVE_ICON = {
    "...........",  //
    "....wwww...",  //
    "..wwbbbww..",  //
    ".wbbbb..ww.",  //
    ".bbbb....w.",  //
    "bbbbb......",  //
    "bbbbb......",  //
    "bbbbbb....w",  //
    "bbbbbbbbwwb",  //
    "dbbbddbbbbd",  //
    "ddddddddddd",  //
};
inline constexpr IconArt PIN_ICON = {
    "...rrrrr...",  //
    "..rrrrrrr..",  //
    ".rrrwwwrrr.",  //
    ".rrrwwwrrr.",  //
    ".rrrwwwrrr.",  //
    ".rrrrrrrrr.",  //
    "..rrrrrrr..",  //
    "...rrrrr...",  //
    "....rrr....",  //
    "....rrr....",  //
    ".....r.....",  //
};
inline constexpr IconArt NOTE_ICON = {
    ".yyyyyyyyy.",  //
    ".yyyyyyyyy.",  //
    ".ykkkkkkky.",  //
    ".yyyyyyyyy.",  //
    ".ykkkkkkky.",  //
    ".yyyyyyyyy.",  //
    ".ykkkyyyyy.",  //
    ".yyyyyywww.",  //
    ".yyyyyyww..",  //
    ".yyyyyyw...",  //
    "...........",  //
};

/// Empty for no icon.
constexpr std::span<const std::string_view> picture_of(Icon icon) {
  switch (icon) {
    case Icon::ERROR:
      return ERROR_ICON;
    case Icon::HOME:
      return HOME_ICON;
    case Icon::SUN:
      return SUN_ICON;
    case Icon::LOCK:
      return LOCK_ICON;
    case Icon::MOON:
      return MOON_ICON;
    case Icon::PARTLY_CLOUDY:
      return PARTLY_CLOUDY_ICON;
    case Icon::CLOUD:
      return CLOUD_ICON;
    case Icon::FOG:
      return FOG_ICON;
    case Icon::RAIN:
      return RAIN_ICON;
    case Icon::SNOW:
      return SNOW_ICON;
    case Icon::STORM:
      return STORM_ICON;
    case Icon::WAVE:
      return WAVE_ICON;
    case Icon::PIN:
      return PIN_ICON;
    case Icon::NOTE:
      return NOTE_ICON;
    case Icon::NONE:
      break;
  }
  return {};
}

}  // namespace esphome::kai::art
