"""What a watch can measure, and whether its condition holds."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
import math
from operator import attrgetter
from typing import Final

from homeassistant.components.sensor import UNIT_CONVERTERS
from homeassistant.const import (
    ATTR_UNIT_OF_MEASUREMENT,
    PERCENTAGE,
    STATE_UNAVAILABLE,
    STATE_UNKNOWN,
    UnitOfLength,
    UnitOfSpeed,
    UnitOfTemperature,
)
from homeassistant.core import State
from homeassistant.exceptions import HomeAssistantError
from homeassistant.util import dt as dt_util

from ..base.text import fold
from ..outdoors import Hour, Outdoors
from .items import Watch

TIDE: Final = "tide"
UNKNOWN: Final = (STATE_UNKNOWN, STATE_UNAVAILABLE)
_TIDE_STEP = timedelta(minutes=10)
_TIDE_AHEAD = timedelta(days=1)
_CONVERTERS = tuple(dict.fromkeys(UNIT_CONVERTERS.values()))


@dataclass(frozen=True, slots=True)
class Gauge:
    """One quantity of the outdoors."""

    unit: str
    # Which of the owner's `Units` it is given in.
    units_field: str
    # How near a forecast must come for a stick to look in.
    margin: float = 0
    read: Callable[[Hour], float | None] = lambda _: None


GAUGES: Final = {
    "wind": Gauge(
        UnitOfSpeed.METERS_PER_SECOND, "wind_unit", 1, attrgetter("wind_speed")
    ),
    "gusts": Gauge(
        UnitOfSpeed.METERS_PER_SECOND, "wind_unit", 1.5, attrgetter("wind_gust_speed")
    ),
    "waves": Gauge(
        UnitOfLength.METERS,
        "height_unit",
        0.15,
        lambda hour: hour.sea.wave_height if hour.sea else None,
    ),
    "temperature": Gauge(
        UnitOfTemperature.CELSIUS, "temperature_unit", 1, attrgetter("temperature")
    ),
    "rain": Gauge(
        UnitOfLength.MILLIMETERS, "rain_unit", 0, attrgetter("precipitation")
    ),
    TIDE: Gauge(UnitOfLength.METERS, "height_unit"),
}
_CHANCE_OF_RAIN = Gauge(PERCENTAGE, "", 10, attrgetter("precipitation_probability"))


def gauge_of(quantity: str, unit: str | None) -> Gauge:
    """Return a quantity's gauge. Rain in percent is its chance."""
    is_chance = (quantity, unit) == ("rain", PERCENTAGE)
    return _CHANCE_OF_RAIN if is_chance else GAUGES[quantity]


def convert(value: float, source: str | None, unit: str | None) -> float | None:
    """Return a value in another unit, or None if it cannot be given in that."""
    if source == unit:
        return value
    for converter in _CONVERTERS:
        if {source, unit} <= converter.VALID_UNITS:
            # Or 10 knots would come back from the forecast as just under 10.
            return round(converter.convert(value, source, unit), 6)
    return None


def holds(watch: Watch, value: float | str | None) -> bool:
    """Return whether a value meets a watch. An unknown one never does."""
    if value is None:
        return False
    if isinstance(value, str):
        return fold(value) == watch.state
    return (watch.above is None or value > watch.above) and (
        watch.below is None or value < watch.below
    )


def read_entity(watch: Watch, state: State | None) -> float | str | None:
    """Return an entity's value in the watch's unit, if it is known."""
    if state is None or state.state in UNKNOWN:
        return None
    if watch.state is not None:
        return state.state
    with suppress(ValueError):
        if math.isfinite(value := float(state.state)):
            return convert(
                value, state.attributes.get(ATTR_UNIT_OF_MEASUREMENT), watch.unit
            )
    return None


async def async_refresh(watch: Watch, outdoors: Outdoors) -> bool:
    """Fetch what a watch reads, if that can be done. False is a place with no sea."""
    assert watch.place is not None
    now = dt_util.utcnow()
    with suppress(HomeAssistantError):
        if watch.quantity != TIDE:
            forecast = await outdoors.async_forecast(watch.place)
            if watch.quantity != "waves" or forecast.current.sea:
                return True
        return (
            await outdoors.async_tides(watch.place, now, now + _TIDE_AHEAD) is not None
        )
    return True


def read_outdoors(watch: Watch, outdoors: Outdoors) -> float | None:
    """Return the present value in the watch's unit. An old forecast knows none."""
    _, value = next(_readings(watch, outdoors), (None, None))
    gauge = gauge_of(watch.quantity or "", watch.unit)
    return None if value is None else convert(value, gauge.unit, watch.unit)


def may_be_met_at(watch: Watch, outdoors: Outdoors, after: datetime) -> datetime | None:
    """Return when the forecast next comes near. Without one, that is any time."""
    gauge, is_forecast = gauge_of(watch.quantity or "", watch.unit), False
    for moment, value in _readings(watch, outdoors):
        is_forecast = True
        if value is not None and moment >= after:
            near = (value - gauge.margin, value, value + gauge.margin)
            if any(holds(watch, convert(it, gauge.unit, watch.unit)) for it in near):
                return moment
    return None if is_forecast else after


def _readings(
    watch: Watch, outdoors: Outdoors
) -> Iterator[tuple[datetime, float | None]]:
    """Yield the present value and then those to come, from what is held."""
    assert watch.place is not None
    now = dt_util.utcnow()
    if watch.quantity == TIDE:
        if tides := outdoors.cached_tides(watch.place, now, now + _TIDE_AHEAD):
            for step in range(_TIDE_AHEAD // _TIDE_STEP):
                yield (moment := now + step * _TIDE_STEP), tides.height_at(moment)
    elif (forecast := outdoors.cached_forecast(watch.place)) and not forecast.is_stale:
        read = gauge_of(watch.quantity or "", watch.unit).read
        yield now, read(forecast.current)
        yield from (
            (hour.time, read(hour)) for hour in forecast.hours if hour.time > now
        )
