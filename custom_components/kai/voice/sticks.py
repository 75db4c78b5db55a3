"""The household's sticks, kept in step with what ESPHome has adopted."""

from collections.abc import Callable, Sequence
from datetime import datetime

from homeassistant.config_entries import (
    SIGNAL_CONFIG_ENTRY_CHANGED,
    ConfigEntry,
    ConfigEntryChange,
)
from homeassistant.const import ATTR_DEVICE_ID
from homeassistant.core import Event, HomeAssistant, callback
from homeassistant.helpers import device_registry as dr, entity_registry as er
from homeassistant.helpers.dispatcher import async_dispatcher_connect

from ..base.card import Card
from ..link import wire
from ..link.listener import Listener
from ..link.pairing import (
    ESPHOME,
    EVENT_UNLINKED,
    async_get_candidates,
    async_get_pairing,
)
from ..tools.kit import Kit
from .assistant import Assistant
from .stick import Stick


class Sticks:
    """Finds sticks, tells them where to dial, and takes their calls."""

    def __init__(
        self,
        hass: HomeAssistant,
        entry: ConfigEntry,
        assistant: Assistant,
        kit: Kit,
        address: tuple[str | None, int],
        default: str | None,
    ) -> None:
        """Start with none. With no host, sticks dial HA's own address."""
        self._hass = hass
        self._entry = entry
        self._assistant = assistant
        self._kit = kit
        self._default = default
        self._almanac: wire.Keepsake | None = None
        self._address = address
        self.by_device: dict[str, Stick] = {}
        self._is_started = False
        self._on_added: list[Callable[[Stick], None]] = []
        self._listener = Listener(hass, address[1], self._find)

    async def async_start(self) -> None:
        """Open the port, and follow ESPHome until the entry is unloaded."""
        hass, entry = self._hass, self._entry
        await self._listener.async_start()
        for unsubscribe in (
            hass.bus.async_listen(EVENT_UNLINKED, self._stick_asked),
            hass.bus.async_listen(
                dr.EVENT_DEVICE_REGISTRY_UPDATED, self._device_changed
            ),
            async_dispatcher_connect(
                hass, SIGNAL_CONFIG_ENTRY_CHANGED, self._entry_changed
            ),
        ):
            entry.async_on_unload(unsubscribe)
        for device_id in async_get_candidates(hass):
            self._refresh(device_id)
        self._remove_stale_entities()
        self._is_started = True
        self._tell_agenda()

    async def async_stop(self) -> None:
        """Close the port, which ends every link and turn."""
        await self._listener.async_stop()
        for stick in self.by_device.values():
            stick.async_close()

    @callback
    def async_for_each(self, add: Callable[[Stick], None]) -> None:
        """Call a platform for each stick, now and whenever one is adopted."""
        self._on_added.append(add)
        for stick in self.by_device.values():
            add(stick)

    @callback
    def async_set_almanac(self, cards: Sequence[tuple[datetime, Card]]) -> None:
        """Take the cards that every stick should hold."""
        self._almanac = wire.almanac(cards)
        for stick in self.by_device.values():
            stick.satchel.async_set_almanac(self._almanac)

    def _find(self, mac: str) -> Stick | None:
        sticks = self.by_device.values()
        return next((stick for stick in sticks if stick.pairing.mac == mac), None)

    @callback
    def _stick_asked(self, event: Event) -> None:
        if stick := self.by_device.get(event.data.get(ATTR_DEVICE_ID, "")):
            self._send_address(stick)

    @callback
    def _device_changed(self, event: Event[dr.EventDeviceRegistryUpdatedData]) -> None:
        self._refresh(event.data["device_id"])

    @callback
    def _entry_changed(self, _change: ConfigEntryChange, entry: ConfigEntry) -> None:
        if entry.domain == ESPHOME:
            for stick in self.by_device.values():
                stick.async_check_pairing()

    def _refresh(self, device_id: str) -> None:
        pairing = async_get_pairing(self._hass, device_id)
        if stick := self.by_device.get(device_id):
            stick.async_check_pairing()
            if pairing is None:
                self.by_device.pop(device_id).async_close()
                self._tell_agenda()
                # Later, as HA is still telling those entities that the device is gone.
                self._hass.loop.call_soon(self._remove_stale_entities)
            else:
                stick.checkup.async_check_firmware()
        elif pairing is not None:
            stick = Stick(self._hass, pairing, self._assistant, self._kit)
            if self._almanac is not None:
                stick.satchel.async_set_almanac(self._almanac)
            self.by_device[device_id] = stick
            self._tell_agenda()
            for add in self._on_added:
                add(stick)
            stick.checkup.async_check_firmware()
            self._send_address(stick)

    def _tell_agenda(self) -> None:
        """Name the sticks: the chosen default, then in the order of their adoption."""
        if self._is_started:
            devices = map(dr.async_get(self._hass).async_get, self.by_device)
            ordered = sorted(
                filter(None, devices),
                key=lambda it: (it.id != self._default, it.created_at),
            )
            self._kit.agenda.async_set_sticks(device.id for device in ordered)

    def _send_address(self, stick: Stick) -> None:
        self._entry.async_create_background_task(
            self._hass, self._async_send_address(stick), "kai address"
        )

    async def _async_send_address(self, stick: Stick) -> None:
        address = await stick.pairing.async_send_address(*self._address)
        if address and stick.link is None and stick in self.by_device.values():
            stick.checkup.async_note_unlinked(address)

    def _remove_stale_entities(self) -> None:
        """Remove a deleted stick's entities, which HA would leave behind.

        An entity's unique id starts with its stick's MAC address, or the entry's id.
        """
        registry = er.async_get(self._hass)
        entry_id = self._entry.entry_id
        owners = (entry_id, *(stick.pairing.mac for stick in self.by_device.values()))
        for entity in er.async_entries_for_config_entry(registry, entry_id):
            if not entity.unique_id.startswith(owners):
                registry.async_remove(entity.entity_id)
