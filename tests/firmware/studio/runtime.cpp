// ESPHome's own drawing code, and the little of its runtime that the linker asks for.

#include "esphome/components/display/display.cpp"
#include "esphome/components/unicode/unicode.cpp"
#include "esphome/components/font/font.cpp"
#include "esphome/core/color.cpp"

// It shares a namespace with display.cpp, and each has a TAG.
#define TAG RECT_TAG
#include "esphome/components/display/rect.cpp"

namespace esphome {

void Component::setup() {}
void Component::loop() {}
void Component::dump_config() {}
void Component::call_setup() {}
bool Component::can_proceed() { return true; }
float Component::get_setup_priority() const { return 0; }

PollingComponent::PollingComponent(uint32_t) {}
void PollingComponent::call_setup() {}
void PollingComponent::stop_poller() {}
uint32_t PollingComponent::get_update_interval() const { return 0; }

}  // namespace esphome
