#pragma once

// ESPHome generates this file for each configuration.

#define ESPHOME_COMPONENT_COUNT 2
#define USE_BINARY_SENSOR
#define USE_SENSOR
