#pragma once

// All that the API needs of ESPHome's deep_sleep, which does not build for the host. With it, Home Assistant expects
// the stick to go away.

namespace esphome::deep_sleep {

inline constexpr bool global_has_deep_sleep = true;  // NOLINT(readability-identifier-naming)

}  // namespace esphome::deep_sleep
