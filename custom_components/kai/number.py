"""Each stick's volume and brightness."""

from typing import override

from homeassistant.components.number import NumberEntity, NumberEntityDescription
from homeassistant.const import PERCENTAGE, EntityCategory
from homeassistant.core import HomeAssistant
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from . import KaiConfigEntry
from .entity import StickEntity, async_add_for_sticks

PARALLEL_UPDATES = 0

# Neither goes to 0: the speaker has its switch, and a dark screen looks broken.
_NUMBERS = tuple(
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


async def async_setup_entry(
    hass: HomeAssistant,
    entry: KaiConfigEntry,
    async_add_entities: AddConfigEntryEntitiesCallback,
) -> None:
    """Add the numbers of each stick."""
    async_add_for_sticks(entry, async_add_entities, StickNumber, _NUMBERS)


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
