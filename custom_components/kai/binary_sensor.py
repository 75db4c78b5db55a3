"""Whether each stick is charging."""

from typing import override

from homeassistant.components.binary_sensor import (
    BinarySensorDeviceClass,
    BinarySensorEntity,
    BinarySensorEntityDescription,
)
from homeassistant.const import STATE_OFF, STATE_ON, EntityCategory
from homeassistant.core import HomeAssistant
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback
from homeassistant.helpers.restore_state import RestoreEntity

from . import KaiConfigEntry
from .entity import StickEntity, async_add_for_sticks

PARALLEL_UPDATES = 0

_CHARGING = BinarySensorEntityDescription(
    key="charging",
    device_class=BinarySensorDeviceClass.BATTERY_CHARGING,
    entity_category=EntityCategory.DIAGNOSTIC,
)


async def async_setup_entry(
    hass: HomeAssistant,
    entry: KaiConfigEntry,
    async_add_entities: AddConfigEntryEntitiesCallback,
) -> None:
    """Add the sensor of each stick."""
    async_add_for_sticks(entry, async_add_entities, ChargingSensor, [_CHARGING])


class ChargingSensor(StickEntity, BinarySensorEntity, RestoreEntity):
    """What the stick last reported, even before a restart of HA."""

    _restored: bool | None = None

    @override
    async def async_added_to_hass(self) -> None:
        """Restore the state, and follow the stick."""
        await super().async_added_to_hass()
        if last := await self.async_get_last_state():
            self._restored = {STATE_ON: True, STATE_OFF: False}.get(last.state)
        self.async_on_remove(self._stick.on_status.async_add(self.async_write_ha_state))

    @property
    @override
    def is_on(self) -> bool | None:
        """Return whether the stick is charging."""
        status = self._stick.status
        return status.is_charging if status else self._restored
