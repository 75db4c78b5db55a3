"""Whose tide a place has, if any: a station's, or the sea model's."""

from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Literal

from homeassistant.util import dt as dt_util

from .curve import Curve, Tide
from .noaa import NOAA, TABLE_LIFE, Noaa, TableKey
from .open_meteo import OPEN_METEO, Marine, OpenMeteo
from .place import Place, Position
from .service import ServiceError
from .stations import Station

# This near a station a place is on its bay or river, which the sea model may not see.
_BESIDE_M = 10_000
_YEAR = timedelta(days=366)
_ESTIMATE_LIFE = timedelta(hours=6)
_STATIONS_LIFE = timedelta(days=90)
# A day can pass without a high or a low, and a height needs one on each side.
_MARGIN = timedelta(days=2)


@dataclass(frozen=True, slots=True)
class Tides:
    """The tides of a span.

    NOAA's heights are above mean lower low water, and the estimate's above mean sea
    level. The source knows nothing before `since` or after `until`.
    """

    source: Literal["noaa", "open_meteo"]
    station: str | None
    events: tuple[Tide, ...]
    since: datetime
    until: datetime
    _curve: Curve = field(repr=False, compare=False)

    def height_at(self, moment: datetime) -> float | None:
        """Return the height, if the source reaches that moment."""
        return self._curve.height_at(moment) if moment <= self.until else None

    def is_rising(self, moment: datetime) -> bool | None:
        """Return whether the water is rising, if the source reaches that moment."""
        return self._curve.is_rising(moment) if moment <= self.until else None


class TideFinder:
    """Chooses the source of a place's tides, and reads it."""

    def __init__(self, noaa: Noaa, open_meteo: OpenMeteo) -> None:
        """Read from these services."""
        self._noaa = noaa
        self._marine = open_meteo.marine

    async def async_get(
        self, place: Place, start: datetime, end: datetime
    ) -> Tides | None:
        """Return the tides, or None where there are known to be none."""
        if station := await self._async_station(place):
            key = self._table_key(station, start, end)
            held = self._noaa.tables.copies.get(key)
            # Predictions do not change, so age matters only if they end too soon.
            is_enough = held is not None and held.value.until >= end
            table = await self._noaa.tables.async_get(
                key, timedelta.max if is_enough else TABLE_LIFE
            )
            if tides := _tides(place, station, table.value, start, end):
                return tides
            raise ServiceError(NOAA)
        if place.is_lake:
            return None
        marine = await self._async_marine(place, _ESTIMATE_LIFE)
        if not marine.is_coast:
            return None
        if marine.levels and (tides := _tides(place, None, marine.levels, start, end)):
            return tides
        raise ServiceError(OPEN_METEO)

    def cached(self, place: Place, start: datetime, end: datetime) -> Tides | None:
        """Return the tides, if all that decides them is held."""
        if station := self.held_station(place):
            key = self._table_key(station, start, end)
            table = self._noaa.tables.copies.get(key)
            return _tides(place, station, table.value, start, end) if table else None
        if self._noaa.held_stations is None and _may_have_station(place.position):
            return None
        marine = self._held_marine(place)
        if marine and marine.levels and not place.is_lake:
            return _tides(place, None, marine.levels, start, end)
        return None

    def held_station(self, place: Place) -> Station | None:
        """Return the station that is known to speak for a place."""
        stations = self._noaa.held_stations
        if not stations or not (station := stations.nearest(place)):
            return None
        marine = self._held_marine(place)
        is_coast = marine is not None and marine.is_coast
        return station if is_coast or _is_beside(place, station) else None

    async def async_refresh(self, place: Place) -> None:
        """Fetch what is due, a day before a question would have to."""
        with suppress(ServiceError):
            await self._noaa.stations.async_get(None, _STATIONS_LIFE, patient=True)
            if station := await self._async_station(place):
                await self._noaa.tables.async_get(
                    TableKey(station.id), TABLE_LIFE - timedelta(days=1), patient=True
                )

    async def _async_station(self, place: Place) -> Station | None:
        if self._noaa.held_stations is None and not _may_have_station(place.position):
            return None
        station = (await self._noaa.async_stations()).nearest(place)
        if station is None or _is_beside(place, station):
            return station
        # Coasts do not move, so a reply of any age tells a beach from an inland town.
        marine = await self._async_marine(place, timedelta.max)
        return station if marine.is_coast else None

    async def _async_marine(self, place: Place, max_age: timedelta) -> Marine:
        if (held := self._held_marine(place)) and not held.is_coast:
            # Not for ever, in case the model was blank when it was asked.
            max_age = timedelta(days=2)
        return (await self._marine.async_get(place.position.rounded(), max_age)).value

    def _held_marine(self, place: Place) -> Marine | None:
        copy = self._marine.copies.get(place.position.rounded())
        return copy.value if copy else None

    @staticmethod
    def _table_key(station: Station, start: datetime, end: datetime) -> TableKey:
        now = dt_util.utcnow()
        if start >= now - 2 * _MARGIN:
            return TableKey(station.id)
        last = min(end, now + _YEAR)
        return TableKey(station.id, ((start - _MARGIN).date(), (last + _MARGIN).date()))


def _may_have_station(position: Position) -> bool:
    """Rule out the Old World, Japan and most of Oceania, which need not wait."""
    latitude, longitude = position
    if longitude < 130:
        return longitude < -30
    return -21 < latitude < 30 or latitude > 50


def _is_beside(place: Place, station: Station) -> bool:
    return place.is_lake or place.position.distance_to(station.position) <= _BESIDE_M


def _tides(
    place: Place,
    station: Station | None,
    curve: Curve,
    start: datetime,
    end: datetime,
) -> Tides | None:
    """Cut a span from a curve, unless a long outage has left the curve behind."""
    now = dt_util.utcnow()
    if curve.until < min(now, end):
        return None
    until = min(curve.until, now + _YEAR)
    return Tides(
        source="noaa" if station else "open_meteo",
        station=station.name if station else None,
        events=curve.between(start, min(end, until)),
        since=curve.since,
        until=until,
        _curve=curve,
    )
