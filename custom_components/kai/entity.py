"""The two devices that Kai's entities belong to."""

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers.entity import Entity

from .base.const import DOMAIN
from .voice.stick import Stick


class KaiEntity(Entity):
    """An entity of Kai as a whole."""

    _attr_has_entity_name = True
    _attr_should_poll = False

    def __init__(self, entry: ConfigEntry, key: str) -> None:
        """Attach to Kai's service device."""
        self._attr_unique_id = f"{entry.entry_id}-{key}"
        self._attr_device_info = dr.DeviceInfo(
            identifiers={(DOMAIN, entry.entry_id)},
            name="Kai",
            entry_type=dr.DeviceEntryType.SERVICE,
        )


class StickEntity(Entity):
    """An entity of one stick."""

    _attr_has_entity_name = True
    _attr_should_poll = False

    def __init__(self, hass: HomeAssistant, stick: Stick, key: str) -> None:
        """Attach to the stick's ESPHome device, which is where its area is set."""
        self._stick = stick
        self._attr_unique_id = f"{stick.pairing.mac}-{key}"
        self._attr_translation_key = key
        self.device_entry = dr.async_get(hass).async_get(stick.pairing.device_id)
