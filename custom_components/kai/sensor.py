"""Home's next tides and golden hour, what is next due, and each stick's own figures."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Any, override

from homeassistant.components.sensor import (
    RestoreSensor,
    SensorDeviceClass,
    SensorEntity,
    SensorEntityDescription,
    SensorStateClass,
)
from homeassistant.const import PERCENTAGE, EntityCategory, Platform, UnitOfLength
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback
from homeassistant.helpers.update_coordinator import CoordinatorEntity

from . import KaiConfigEntry
from .base.const import DOMAIN
from .coordinator import HomeCoordinator, Today
from .entity import AgendaEntity, KaiEntity, StickEntity, async_add_for_sticks
from .outdoors import Credit
from .voice.stick import Stick

PARALLEL_UPDATES = 0


@dataclass(frozen=True, kw_only=True)
class KaiSensorDescription(SensorEntityDescription):
    """Describes a sensor."""

    value_fn: Callable[[Today], datetime | float | None]


_GOLDEN_HOUR = KaiSensorDescription(
    key="next_golden_hour",
    device_class=SensorDeviceClass.TIMESTAMP,
    value_fn=lambda today: today.golden_hour,
)
_TIDES = (
    KaiSensorDescription(
        key="next_high_tide",
        device_class=SensorDeviceClass.TIMESTAMP,
        value_fn=lambda today: today.high_tide,
    ),
    KaiSensorDescription(
        key="next_low_tide",
        device_class=SensorDeviceClass.TIMESTAMP,
        value_fn=lambda today: today.low_tide,
    ),
    KaiSensorDescription(
        key="tide_height",
        device_class=SensorDeviceClass.DISTANCE,
        state_class=SensorStateClass.MEASUREMENT,
        native_unit_of_measurement=UnitOfLength.METERS,
        suggested_display_precision=1,
        value_fn=lambda today: today.tide_height_m,
    ),
)


@dataclass(frozen=True, kw_only=True)
class StickSensorDescription(SensorEntityDescription):
    """Describes a sensor of a stick."""

    entity_category: EntityCategory = EntityCategory.DIAGNOSTIC
    value_fn: Callable[[Stick], datetime | int | None]


_STICK = (
    StickSensorDescription(
        key="battery",
        device_class=SensorDeviceClass.BATTERY,
        state_class=SensorStateClass.MEASUREMENT,
        native_unit_of_measurement=PERCENTAGE,
        value_fn=lambda stick: stick.status.battery_percent if stick.status else None,
    ),
    StickSensorDescription(
        key="last_seen",
        device_class=SensorDeviceClass.TIMESTAMP,
        value_fn=lambda stick: stick.last_seen,
    ),
)


async def async_setup_entry(
    hass: HomeAssistant,
    entry: KaiConfigEntry,
    async_add_entities: AddConfigEntryEntitiesCallback,
) -> None:
    """Add the sensors. Those of the tide come once home is known to have one."""
    coordinator = entry.runtime_data.coordinator
    registry = er.async_get(hass)
    added = False

    @callback
    def follow_coast() -> None:
        nonlocal added
        if coordinator.data.tides and not added:
            added = True
            async_add_entities(TideSensor(entry, each) for each in _TIDES)
        elif coordinator.data.is_inland:
            added = False
            for each in _TIDES:
                if entity_id := registry.async_get_entity_id(
                    Platform.SENSOR, DOMAIN, f"{entry.entry_id}-{each.key}"
                ):
                    registry.async_remove(entity_id)

    async_add_for_sticks(entry, async_add_entities, StickSensor, _STICK)
    async_add_entities([KaiSensor(entry, _GOLDEN_HOUR), NextItemSensor(entry)])
    entry.async_on_unload(coordinator.async_add_listener(follow_coast))
    follow_coast()


class KaiSensor(CoordinatorEntity[HomeCoordinator], KaiEntity, SensorEntity):
    """One figure of home's."""

    entity_description: KaiSensorDescription

    def __init__(
        self, entry: KaiConfigEntry, description: KaiSensorDescription
    ) -> None:
        """Take the description."""
        CoordinatorEntity.__init__(self, entry.runtime_data.coordinator)
        KaiEntity.__init__(self, entry, description.key)
        self.entity_description = description
        self._attr_translation_key = description.key

    @property
    @override
    def native_value(self) -> datetime | float | None:
        """Return the figure."""
        return self.entity_description.value_fn(self.coordinator.data)


class TideSensor(KaiSensor):
    """A figure that comes from a tide service."""

    @property
    @override
    def available(self) -> bool:
        """Return whether there are tides at hand."""
        return self.coordinator.data.tides is not None

    @property
    @override
    def attribution(self) -> str | None:
        """Credit the source."""
        tides = self.coordinator.data.tides
        return Credit[tides.source.upper()] if tides else None

    @property
    @override
    def extra_state_attributes(self) -> dict[str, Any] | None:
        """Name the station, or call an estimate one."""
        tides = self.coordinator.data.tides
        return (
            {"station": tides.station, "estimate": tides.station is None}
            if tides
            else None
        )


class NextItemSensor(AgendaEntity, SensorEntity):
    """When the next reminder, alarm, timer or briefing is due."""

    _attr_device_class = SensorDeviceClass.TIMESTAMP

    def __init__(self, entry: KaiConfigEntry) -> None:
        """Follow the agenda."""
        super().__init__(entry, "next_item")

    @property
    @override
    def native_value(self) -> datetime | None:
        """Return when it is due."""
        return item.due if (item := self._next_item) else None

    @property
    @override
    def extra_state_attributes(self) -> dict[str, Any] | None:
        """Say what it is."""
        if (item := self._next_item) is None:
            return None
        return {"id": item.id, "kind": item.kind, "message": item.message}


class StickSensor(StickEntity, RestoreSensor):
    """What a stick last reported, even before a restart of HA."""

    entity_description: StickSensorDescription

    @override
    async def async_added_to_hass(self) -> None:
        """Restore the value, and follow the stick."""
        await super().async_added_to_hass()
        if last := await self.async_get_last_sensor_data():
            self._attr_native_value = last.native_value
        self.async_on_remove(self._stick.on_status.async_add(self._follow))
        self._follow()

    @callback
    def _follow(self) -> None:
        if (value := self.entity_description.value_fn(self._stick)) is not None:
            self._attr_native_value = value
            self.async_write_ha_state()
