#pragma once

#include <chrono>

namespace esphome::simulator {

/// The clock of Python's time.monotonic(), so that a driver can compare the stick's times with its own.
using Clock = std::chrono::steady_clock;

}  // namespace esphome::simulator
