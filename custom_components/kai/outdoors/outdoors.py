"""The one door to places, tides, weather and what is nearby."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta
from typing import cast
from zoneinfo import ZoneInfo

from homeassistant.core import HomeAssistant
from homeassistant.util import dt as dt_util
from lru import LRU

from .archive import Archive, async_remove_archive
from .nearby import Nearby, NearbyFinder
from .noaa import Noaa
from .open_meteo import DEFAULT_OPEN_METEO_URL, OpenMeteo
from .photon import DEFAULT_PHOTON_URL, Photon
from .place import Place, Position
from .places import PlaceFinder
from .service import ServiceError
from .tides import TideFinder, Tides
from .weather import Forecast, Forecasts

# Every second call at 15 minutes, so one failed refresh leaves the forecast fresh.
_REFRESH_AFTER = timedelta(minutes=25)
_SAME_ZONE_M = 100_000
_ZONES_REMEMBERED = 256


class Outdoors:
    """Answers from what is held, and asks the services for the rest.

    An outside failure raises HomeAssistantError, unless an older copy will do.
    """

    def __init__(
        self,
        hass: HomeAssistant,
        *,
        open_meteo_url: str = DEFAULT_OPEN_METEO_URL,
        photon_url: str = DEFAULT_PHOTON_URL,
    ) -> None:
        """Start with nothing held."""
        photon = Photon(hass, photon_url)
        self._noaa = Noaa(hass)
        self._open_meteo = OpenMeteo(hass, open_meteo_url)
        self._places = PlaceFinder(hass, self._noaa, photon)
        self._nearby = NearbyFinder(hass, photon)
        self._forecasts = Forecasts(self._open_meteo)
        self._tides = TideFinder(self._noaa, self._open_meteo)
        self._archive = Archive(hass, self._noaa, self._open_meteo)
        self._zones: LRU[Position, ZoneInfo] = LRU(_ZONES_REMEMBERED)
        self._is_closed = False

    async def async_load(self) -> None:
        """Read the stored tides. This makes no request."""
        await self._archive.async_load()

    async def async_close(self) -> None:
        """Abandon the requests that are under way, and make no more."""
        self._is_closed = True
        await asyncio.gather(
            self._noaa.stations.async_close(),
            self._noaa.tables.async_close(),
            self._open_meteo.weather.async_close(),
            self._open_meteo.marine.async_close(),
            self._places.feed.async_close(),
            self._nearby.feed.async_close(),
        )

    @staticmethod
    async def async_remove(hass: HomeAssistant) -> None:
        """Delete what is stored."""
        await async_remove_archive(hass)

    @property
    def home(self) -> Place:
        """Return home, as HA has it now."""
        return self._places.home

    async def async_find_place(self, name: str) -> Place:
        """Return the place that a name means, or raise ServiceValidationError."""
        return await self._places.async_find(name)

    async def async_time_zone(self, place: Place) -> ZoneInfo:
        """Return a place's time zone."""
        position = place.position.rounded()
        if zone := self._zone_if_home(place) or self._zones.get(position):
            return zone
        try:
            forecast = self.cached_forecast(place) or await self.async_forecast(place)
        except ServiceError:
            if self.home.position.distance_to(place.position) > _SAME_ZONE_M:
                raise
            return _home_zone()
        self._zones[position] = forecast.zone
        return forecast.zone

    async def async_forecast(self, place: Place) -> Forecast:
        """Return a place's forecast: a stale one if there is no other."""
        return await self._forecasts.async_get(place, self._zone_if_home(place))

    def cached_forecast(self, place: Place) -> Forecast | None:
        """Return a place's forecast, if one is held."""
        return self._forecasts.cached(place, self._zone_if_home(place))

    async def async_tides(
        self, place: Place, start: datetime, end: datetime
    ) -> Tides | None:
        """Return a place's tides, or None inland."""
        return await self._tides.async_get(place, start, end)

    def cached_tides(
        self, place: Place, start: datetime, end: datetime
    ) -> Tides | None:
        """Return a place's tides, if they are held."""
        return self._tides.cached(place, start, end)

    async def async_nearby(self, kind: str, place: Place) -> list[Nearby]:
        """Return up to five of a kind in KINDS, or with a name, nearest first."""
        return await self._nearby.async_find(kind, place)

    async def async_keep_warm(self, places: Iterable[Place]) -> None:
        """Refresh what is due for these places, and store their tides."""
        kept = set(places)
        await asyncio.gather(
            *map(self._async_refresh_forecast, kept),
            *map(self._tides.async_refresh, kept),
        )
        if self._is_closed:
            return
        await self._archive.async_save(
            (
                station.id
                for place in kept
                if (station := self._tides.held_station(place))
            ),
            (place.position.rounded() for place in kept),
        )

    async def _async_refresh_forecast(self, place: Place) -> None:
        with suppress(ServiceError):
            await self._forecasts.async_get(place, None, _REFRESH_AFTER)

    def _zone_if_home(self, place: Place) -> ZoneInfo | None:
        return _home_zone() if place.position == self.home.position else None


def _home_zone() -> ZoneInfo:
    # HA's configuration only ever sets it from a zone's name.
    return cast("ZoneInfo", dt_util.get_default_time_zone())
