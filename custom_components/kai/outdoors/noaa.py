"""NOAA CO-OPS: the list of tide stations, and their highs and lows."""

from datetime import UTC, date, datetime, timedelta
from typing import Any, Literal, NamedTuple

from homeassistant.core import HomeAssistant
from homeassistant.util import dt as dt_util

from .curve import Curve, Tide
from .feed import Feed
from .service import Service
from .stations import Stations

NOAA = "NOAA"
NOAA_URL = "https://api.tidesandcurrents.noaa.gov"
_DAYS_BACK = timedelta(days=7)
# Enough that a table still reaches a year ahead on the day that it is replaced.
_DAYS_AHEAD = timedelta(days=400)
TABLE_LIFE = timedelta(days=30)
_TYPES: dict[str, Literal["high", "low"]] = {"H": "high", "L": "low"}


class TableKey(NamedTuple):
    """A station's table: for the coming year, unless it names other days."""

    station_id: str
    days: tuple[date, date] | None = None


class Noaa:
    """What NOAA has said. It is never told a position."""

    def __init__(self, hass: HomeAssistant) -> None:
        """Start with nothing held."""
        self._service = Service(hass, NOAA, NOAA_URL, max_bytes=8 << 20)
        self.stations = Feed(hass, NOAA, self._async_fetch_stations)
        self.tables = Feed(hass, NOAA, self._async_fetch_table)

    @property
    def held_stations(self) -> Stations | None:
        """Return the station list, however old."""
        copy = self.stations.copies.get(None)
        return copy.value if copy else None

    async def async_stations(self) -> Stations:
        """Return the station list, and wait for it only if none is held."""
        return (await self.stations.async_get(None, timedelta.max)).value

    async def _async_fetch_stations(self, _: None) -> Stations:
        return await self._service.async_get(
            "/mdapi/prod/webapi/stations.json",
            {"type": "tidepredictions"},
            parse_stations,
        )

    async def _async_fetch_table(self, key: TableKey) -> Curve:
        today = dt_util.utcnow().date()
        first, last = key.days or (today - _DAYS_BACK, today + _DAYS_AHEAD)
        query = {
            "application": "Kai",
            "product": "predictions",
            "station": key.station_id,
            "begin_date": f"{first:%Y%m%d}",
            "end_date": f"{last:%Y%m%d}",
            # The only interval and datum that subordinate stations serve.
            "interval": "hilo",
            "datum": "MLLW",
            # Local time loses an hour on the night that the clocks go back.
            "time_zone": "gmt",
            "units": "metric",
            "format": "json",
        }
        return await self._service.async_get("/api/prod/datagetter", query, parse_table)


def parse_stations(reply: Any) -> Stations:
    """Read the station list."""
    rows = [
        (
            str(row["id"]),
            row["name"],
            row.get("state") or "",
            float(row["lat"]),
            float(row["lng"]),
        )
        for row in reply["stations"]
        if all(row.get(key) not in {None, ""} for key in ("id", "name", "lat", "lng"))
    ]
    if not rows:
        raise ValueError("No stations")
    return Stations(rows)


def parse_table(reply: Any) -> Curve:
    """Read highs and lows. An error inside HTTP 200 fails here, for lack of them."""
    events = {
        time: Tide(time, _TYPES[row["type"][0]], float(row["v"]))
        for row in reply["predictions"]
        for time in [datetime.fromisoformat(row["t"]).replace(tzinfo=UTC)]
    }
    return Curve([events[time] for time in sorted(events)], min(events), max(events))
