"""Each stick's owner."""

from collections import Counter
from typing import override

from homeassistant.components.select import SelectEntity
from homeassistant.const import EntityCategory
from homeassistant.core import (
    Event,
    EventStateChangedData,
    HomeAssistant,
    State,
    callback,
)
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback
from homeassistant.helpers.event import TrackStates, async_track_state_change_filtered

from . import KaiConfigEntry
from .base.owners import PERSON, Owners
from .entity import StickEntity
from .voice.stick import Stick

PARALLEL_UPDATES = 0

_HOUSEHOLD = "household"


async def async_setup_entry(
    hass: HomeAssistant,
    entry: KaiConfigEntry,
    async_add_entities: AddConfigEntryEntitiesCallback,
) -> None:
    """Add a choice of owner for each stick."""
    owners = entry.runtime_data.kit.owners
    entry.runtime_data.sticks.async_for_each(
        lambda stick: async_add_entities([OwnerSelect(hass, stick, owners)])
    )


class OwnerSelect(StickEntity, SelectEntity):
    """Gives a stick to one of HA's people, or to the household."""

    _attr_entity_category = EntityCategory.CONFIG

    def __init__(self, hass: HomeAssistant, stick: Stick, owners: Owners) -> None:
        """Take where owners are kept."""
        super().__init__(hass, stick, "owner")
        self._owners = owners

    @override
    async def async_added_to_hass(self) -> None:
        """Follow people as they are added, renamed and removed."""
        await super().async_added_to_hass()
        tracker = async_track_state_change_filtered(
            self.hass, TrackStates(False, set(), {PERSON}), self._people_changed
        )
        self.async_on_remove(tracker.async_remove)

    @property
    @override
    def options(self) -> list[str]:
        """Return the household and each person."""
        return [_HOUSEHOLD, *sorted(self._people)]

    @property
    @override
    def current_option(self) -> str:
        """Return the owner's name."""
        owner = self._owners.find(self._stick.pairing.device_id)
        people = self._people.items()
        return next((name for name, it in people if it is owner), _HOUSEHOLD)

    @override
    async def async_select_option(self, option: str) -> None:
        """Change the owner."""
        device_id = self._stick.pairing.device_id
        await self._owners.async_set(device_id, self._people.get(option))
        self.async_write_ha_state()

    @property
    def _people(self) -> dict[str, State]:
        """Return people by name, or where two share one, by entity id."""
        people = self.hass.states.async_all(PERSON)
        names = Counter(person.name for person in people)
        return {it.name if names[it.name] == 1 else it.entity_id: it for it in people}

    @callback
    def _people_changed(self, _event: Event[EventStateChangedData]) -> None:
        self.async_write_ha_state()
