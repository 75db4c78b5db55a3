"""What outlives a restart: the station list, and the tides of the places kept warm."""

from collections.abc import Iterable
from datetime import datetime, timedelta
import logging
from typing import Any

from homeassistant.core import HomeAssistant
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers.storage import Store
from homeassistant.util import dt as dt_util

from ..base.const import DOMAIN
from .curve import Curve, HourlyCurve, Tide
from .feed import Copy
from .noaa import Noaa, TableKey
from .open_meteo import Marine, OpenMeteo
from .place import Position
from .service import MALFORMED
from .stations import Stations

_LOGGER = logging.getLogger(__name__)

_VERSION = 1
# Many homes run from an SD card.
_SEA_WRITE_INTERVAL = timedelta(days=1)
# So that a restored copy, which has no waves, is always replaced at the first chance.
_SEA_AGEING = timedelta(hours=12)

# A place may be left out only because an outage kept its name from being looked up.
_GRACE = timedelta(days=60)

type _Data = dict[str, Any]


def _stores(hass: HomeAssistant) -> list[Store[_Data]]:
    """Keep the large list, which hardly changes, apart from the tides."""
    return [
        Store(
            hass,
            _VERSION,
            f"{DOMAIN}.{name}",
            private=True,
            atomic_writes=True,
            serialize_in_event_loop=False,
        )
        for name in ("tide_stations", "tides")
    ]


async def async_remove_archive(hass: HomeAssistant) -> None:
    """Delete the files."""
    for store in _stores(hass):
        await store.async_remove()


class Archive:
    """Copies replies between the feeds and the disk."""

    def __init__(self, hass: HomeAssistant, noaa: Noaa, open_meteo: OpenMeteo) -> None:
        """Read nothing yet."""
        self._hass = hass
        self._noaa = noaa
        self._marine = open_meteo.marine
        self._stations_store, self._tides_store = _stores(hass)
        self._saved_stations: Copy[Stations] | None = None
        self._saved_tables: dict[str, Copy[Curve]] = {}
        self._saved_seas: dict[Position, Copy[Marine]] = {}

    async def async_load(self) -> None:
        """Fill the feeds. What cannot be read is simply fetched again."""
        run = self._hass.async_add_executor_job
        try:
            if data := await self._stations_store.async_load():
                self._saved_stations = await run(_read_stations, data)
                self._noaa.stations.copies[None] = self._saved_stations
            if data := await self._tides_store.async_load():
                self._saved_tables, self._saved_seas = await run(_read_tides, data)
        except (HomeAssistantError, *MALFORMED) as err:
            _LOGGER.warning("The stored tides cannot be read: %s", type(err).__name__)
        for station_id, table in self._saved_tables.items():
            self._noaa.tables.copies[TableKey(station_id)] = table
        for position, sea in self._saved_seas.items():
            self._marine.copies[position] = Copy(
                sea.value, sea.fetched_at - _SEA_AGEING
            )

    async def async_save(
        self, station_ids: Iterable[str], positions: Iterable[Position]
    ) -> None:
        """Store these stations' tables and the sea at these positions, if changed."""
        stations = self._noaa.stations.copies.get(None)
        if stations and stations is not self._saved_stations:
            self._saved_stations = stations
            await self._stations_store.async_save(
                _dated(stations, rows=stations.value.rows)
            )
        tables = {
            station_id: copy
            for station_id in station_ids
            if (copy := self._noaa.tables.copies.get(TableKey(station_id)))
        }
        seas = {at: sea for at in positions if (sea := self._marine.copies.get(at))}
        tables = _recent(self._saved_tables) | tables
        seas = _recent(self._saved_seas) | seas
        if tables != self._saved_tables or self._is_news(seas):
            self._saved_tables, self._saved_seas = tables, seas
            await self._tides_store.async_save(
                await self._hass.async_add_executor_job(_write_tides, tables, seas)
            )

    def _is_news(self, seas: dict[Position, Copy[Marine]]) -> bool:
        return seas.keys() != self._saved_seas.keys() or any(
            sea.fetched_at - self._saved_seas[at].fetched_at >= _SEA_WRITE_INTERVAL
            for at, sea in seas.items()
        )


def _recent[K, V](copies: dict[K, Copy[V]]) -> dict[K, Copy[V]]:
    return {key: copy for key, copy in copies.items() if copy.is_within(_GRACE)}


def _dated(copy: Copy[Any], **data: Any) -> _Data:
    return {"fetched_at": copy.fetched_at.timestamp(), **data}


def _copy[V](data: _Data, value: V) -> Copy[V]:
    return Copy(value, _time(data["fetched_at"]))


def _time(timestamp: float) -> datetime:
    return dt_util.utc_from_timestamp(timestamp)


def _read_stations(data: _Data) -> Copy[Stations]:
    return _copy(data, Stations(data["rows"]))


def _write_tides(
    tables: dict[str, Copy[Curve]], seas: dict[Position, Copy[Marine]]
) -> _Data:
    return {
        "tables": {
            station_id: _dated(
                copy,
                events=[
                    [e.time.timestamp(), e.type, e.height] for e in copy.value.events
                ],
            )
            for station_id, copy in tables.items()
        },
        "seas": [
            _dated(
                copy,
                position=list(position),
                is_coast=copy.value.is_coast,
                since=curve.since.timestamp() if curve else None,
                levels=curve.levels if curve else None,
            )
            for position, copy in seas.items()
            for curve in [copy.value.levels]
        ],
    }


def _read_tides(
    data: _Data,
) -> tuple[dict[str, Copy[Curve]], dict[Position, Copy[Marine]]]:
    tables = {}
    for station_id, table in data["tables"].items():
        events = [
            Tide(_time(at), type_, height) for at, type_, height in table["events"]
        ]
        tables[station_id] = _copy(
            table, Curve(events, events[0].time, events[-1].time)
        )
    seas = {}
    for sea in data["seas"]:
        curve = (
            HourlyCurve(_time(sea["since"]), sea["levels"]) if sea["levels"] else None
        )
        seas[Position(*sea["position"])] = _copy(sea, Marine(sea["is_coast"], curve))
    return tables, seas
