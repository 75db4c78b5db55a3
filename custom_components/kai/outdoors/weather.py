"""A place's forecast as of now, with the sea in it."""

import asyncio
from bisect import bisect_left, bisect_right
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime, time, timedelta
from operator import attrgetter
from zoneinfo import ZoneInfo

from homeassistant.util import dt as dt_util
from lru import LRU

from .feed import CAPACITY, Copy
from .open_meteo import OPEN_METEO, Hour, Marine, OpenMeteo, Weather
from .place import Place, Position
from .service import ServiceError

FRESH = timedelta(hours=1)
_USABLE = timedelta(days=3)
# A fresh forecast does not say how old its sea is.
_SEA_LAG = timedelta(hours=12)
_INLAND_LIFE = timedelta(days=1)
_SEA_RETRY = timedelta(minutes=5)
_CURRENT_LIFE = timedelta(minutes=45)
_HOUR = timedelta(hours=1)
_TIME = attrgetter("time")


@dataclass(frozen=True, slots=True)
class Forecast:
    """The weather now, and hour by hour from the start of the place's today."""

    zone: ZoneInfo
    fetched_at: datetime
    is_stale: bool
    current: Hour
    hours: tuple[Hour, ...]


@dataclass(frozen=True, slots=True)
class _Joined:
    weather: Weather
    marine: Marine | None
    hours: tuple[Hour, ...]


class Forecasts:
    """Joins the weather to the sea, which arrive and fail separately."""

    def __init__(self, open_meteo: OpenMeteo) -> None:
        """Start with nothing held."""
        self._open_meteo = open_meteo
        self._joined: LRU[Place, _Joined] = LRU(CAPACITY)
        self._sea_tried: LRU[Position, Copy[None]] = LRU(CAPACITY)

    async def async_get(
        self, place: Place, zone: ZoneInfo | None, max_age: timedelta = FRESH
    ) -> Forecast:
        """Return the forecast, after fetching whichever half of it is too old."""
        position = place.position.rounded()
        weather = self._open_meteo.weather
        if self._is_sea_due(place, max_age):
            await asyncio.gather(
                weather.async_get(position, max_age),
                self._async_try_sea(position, max_age),
            )
        else:
            await weather.async_get(position, max_age)
        if forecast := self.cached(place, zone):
            return forecast
        raise ServiceError(OPEN_METEO)

    def cached(self, place: Place, zone: ZoneInfo | None) -> Forecast | None:
        """Return the forecast that is held, if it still covers this hour."""
        copy = self._open_meteo.weather.copies.get(place.position.rounded())
        if copy is None or not copy.is_within(_USABLE):
            return None
        now = dt_util.utcnow()
        hours = self._hours(place, copy)
        if not hours[0].time <= now < hours[-1].time + _HOUR:
            return None
        current = hours[bisect_right(hours, now, key=_TIME) - 1]
        if (latest := copy.value.current) and abs(now - latest.time) <= _CURRENT_LIFE:
            current = replace(
                latest,
                precipitation=current.precipitation,
                precipitation_probability=current.precipitation_probability,
                sea=current.sea,
            )
        zone = zone or copy.value.zone
        midnight = datetime.combine(now.astimezone(zone).date(), time(), zone)
        today = bisect_left(hours, midnight, key=_TIME)
        return Forecast(
            zone, copy.fetched_at, not copy.is_within(FRESH), current, hours[today:]
        )

    def _is_sea_due(self, place: Place, max_age: timedelta) -> bool:
        position = place.position.rounded()
        tried = self._sea_tried.get(position)
        if place.is_lake or (tried and tried.is_within(_SEA_RETRY)):
            return False
        if (held := self._open_meteo.marine.copies.get(position)) is None:
            return True
        if held.value.is_coast:
            return not held.is_within(max_age)
        return not held.is_within(_INLAND_LIFE)

    async def _async_try_sea(self, position: Position, max_age: timedelta) -> None:
        with suppress(ServiceError):
            await self._open_meteo.marine.async_get(position, max_age)
        self._sea_tried[position] = Copy(None, dt_util.utcnow())

    def _hours(self, place: Place, copy: Copy[Weather]) -> tuple[Hour, ...]:
        held = self._open_meteo.marine.copies.get(place.position.rounded())
        if place.is_lake or not held or held.fetched_at < copy.fetched_at - _SEA_LAG:
            return copy.value.hours
        weather, marine = copy.value, held.value
        joined = self._joined.get(place)
        if not joined or joined.weather is not weather or joined.marine is not marine:
            hours = tuple(
                replace(hour, sea=sea)
                if (sea := marine.seas.get(hour.time.replace(minute=0)))
                else hour
                for hour in weather.hours
            )
            joined = self._joined[place] = _Joined(weather, marine, hours)
        return joined.hours
