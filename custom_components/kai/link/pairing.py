"""Pairing, which is adopting the stick in ESPHome.

Kai reads the device registry and ESPHome's config entry, and never imports ESPHome.
"""

import base64
from dataclasses import dataclass
import logging
from typing import Final

from homeassistant.components import network
from homeassistant.config_entries import ConfigEntry
from homeassistant.const import CONF_HOST, CONF_PORT
from homeassistant.core import HomeAssistant, callback
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import device_registry as dr
from homeassistant.util.network import is_ipv4_address

_LOGGER = logging.getLogger(__name__)

ESPHOME: Final = "esphome"
EVENT_UNLINKED: Final = "esphome.kai_unlinked"

# This is how the device registry keeps the project name `kai.stick`.
_PROJECT = ("kai", "stick")


@dataclass(frozen=True, slots=True)
class Pairing:
    """A stick that ESPHome has adopted."""

    hass: HomeAssistant
    device_id: str
    mac: str

    @property
    def key(self) -> bytes | None:
        """Return the link's key, unless the stick is disabled or has none yet.

        It is read each time, as a key that HA provisions arrives with no reload.
        """
        entry = self._entry
        key = base64.b64decode(entry.data.get("noise_psk") or "") if entry else b""
        # ESPHome reserves the key of all zeros for a device that has none.
        return key if any(key) else None

    async def async_send_address(self, host: str | None, port: int) -> str | None:
        """Tell the stick where to dial, and return that if it could be told."""
        if (entry := self._entry) is None or self.key is None:
            return None
        action = f"{entry.data.get('device_name', '').replace('-', '_')}_kai_connect"
        # Looking a host name up would block, so then the default route decides.
        towards = filter(is_ipv4_address, [entry.data[CONF_HOST]])
        try:
            host = host or await network.async_get_source_ip(self.hass, *towards)
            await self.hass.services.async_call(
                ESPHOME, action, {CONF_HOST: host, CONF_PORT: port}, blocking=True
            )
        except HomeAssistantError as err:
            # The stick asks again for as long as it has no link.
            _LOGGER.debug("Could not send the address to %s: %s", entry.title, err)
            return None
        return f"{host}:{port}"

    @property
    def _entry(self) -> ConfigEntry | None:
        device = dr.async_get(self.hass).async_get(self.device_id)
        if device is None or device.disabled:
            return None
        entry = self.hass.config_entries.async_get_entry(device.config_entry_id)
        return entry if entry and not entry.disabled_by else None


@callback
def async_get_pairing(hass: HomeAssistant, device_id: str) -> Pairing | None:
    """Return a device's pairing, if the device is a stick."""
    device = dr.async_get(hass).async_get(device_id)
    if not isinstance(device, dr.DeviceEntry):
        return None
    entry = hass.config_entries.async_get_entry(device.config_entry_id)
    mac = dict(device.connections).get(dr.CONNECTION_NETWORK_MAC)
    if not (entry and mac and entry.domain == ESPHOME):
        return None
    is_stick = (device.manufacturer, device.model) == _PROJECT
    return Pairing(hass, device_id, mac) if is_stick else None


@callback
def async_get_candidates(hass: HomeAssistant) -> list[str]:
    """Return the ids of ESPHome's devices."""
    registry = dr.async_get(hass)
    return [
        device.id
        for entry in hass.config_entries.async_entries(ESPHOME)
        for device in dr.async_entries_for_config_entry(registry, entry.entry_id)
    ]
