#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>

namespace esphome::m5pm1 {

/// The charge of one lightly loaded LiPo cell, from a typical discharge curve. It reads high while the cell charges.
constexpr uint8_t lipo_percent(uint16_t millivolts) {
  // Full is below the charger's 4.2 V, to which a cell does not hold once it is unplugged. Empty leaves enough for the
  // 3.3 V supply to carry a burst of Wi-Fi.
  constexpr struct {
    uint16_t millivolts;
    uint8_t percent;
  } CURVE[] = {{3400, 0},  {3580, 5},  {3660, 10}, {3710, 20}, {3750, 30}, {3780, 40},
               {3820, 50}, {3860, 60}, {3920, 70}, {3990, 80}, {4070, 90}, {4150, 100}};

  if (millivolts <= CURVE[0].millivolts)
    return 0;
  for (size_t i = 1; i < std::size(CURVE); i++) {
    const auto &low = CURVE[i - 1], &high = CURVE[i];
    if (millivolts < high.millivolts)
      return low.percent +
             (millivolts - low.millivolts) * (high.percent - low.percent) / (high.millivolts - low.millivolts);
  }
  return 100;
}

}  // namespace esphome::m5pm1
