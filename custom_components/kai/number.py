"""Each stick's volume, brightness and check-in interval."""

from typing import override

from homeassistant.components.number import (
    NumberDeviceClass,
    NumberEntity,
    NumberEntityDescription,
)
from homeassistant.const import PERCENTAGE, EntityCategory, UnitOfTime
from homeassistant.core import HomeAssistant
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from . import KaiConfigEntry
from .entity import StickEntity, async_add_for_sticks

PARALLEL_UPDATES = 0

# Neither goes to 0: the speaker has its switch, and a dark screen looks broken.
_LEVELS = tuple(
    NumberEntityDescription(
        key=key,
        entity_category=EntityCategory.CONFIG,
        native_min_value=5,
        native_max_value=100,
        native_step=5,
        native_unit_of_measurement=PERCENTAGE,
    )
    for key in ("volume", "brightness")
)
_CHECK_IN = NumberEntityDescription(
    key="check_in_hours",
    device_class=NumberDeviceClass.DURATION,
    entity_category=EntityCategory.CONFIG,
    native_min_value=1,
    native_max_value=48,
    native_step=1,
    native_unit_of_measurement=UnitOfTime.HOURS,
)


async def async_setup_entry(
    hass: HomeAssistant,
    entry: KaiConfigEntry,
    async_add_entities: AddConfigEntryEntitiesCallback,
) -> None:
    """Add the numbers of each stick."""
    async_add_for_sticks(entry, async_add_entities, StickNumber, [*_LEVELS, _CHECK_IN])


class StickNumber(StickEntity, NumberEntity):
    """The setting that its key names."""

    @property
    @override
    def native_value(self) -> float:
        """Return the setting."""
        return int(getattr(self._stick.settings, self.entity_description.key))

    @override
    async def async_set_native_value(self, value: float) -> None:
        """Change the setting."""
        await self._async_set(round(value))
