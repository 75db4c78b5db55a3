#include "notices.h"

#include <string>

#include "scene.h"

namespace esphome::kai {

std::optional<Card> ending_card(Ending ending) {
  switch (ending) {
    case Ending::NO_NETWORK:
      return Card{Icon::ERROR, "No Wi-Fi", {"Kai cannot ask from here.", "The side button still shows saved cards."}};
    case Ending::MICROPHONE_OFF:
      return Card{Icon::ERROR, "Microphone off", {"Turn it on in Home Assistant."}};
    case Ending::FLAT_BATTERY:
      return Card{Icon::ERROR, "Battery empty", {"Plug Kai in, then press a button."}};
    default:
      return own_card(ending);
  }
}

Card status_card(const Supply &supply, Reach reach, std::string_view address, std::string_view version) {
  std::string battery = "Battery " + (supply.battery.has_value() ? std::to_string(*supply.battery) + "%" : "unknown");
  if (supply.usb)
    battery += supply.charging ? ", charging" : ", on USB";
  const char *link = reach == Reach::LINKED ? "Home Assistant linked"
                     : reach == Reach::AWAY ? "Home Assistant away"
                                            : "Not paired yet";
  return {Icon::NONE,
          "Status",
          {battery, link, std::string(address.empty() ? "No Wi-Fi" : address), "Version " + std::string(version)}};
}

Card reset_card() {
  return {Icon::ERROR, "Erase this stick?", {"Let go, then click the side button three times.", "Wait to keep it."}};
}

}  // namespace esphome::kai
