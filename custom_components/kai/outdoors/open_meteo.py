"""Open-Meteo: the hourly forecast, and the sea."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from itertools import dropwhile, takewhile, zip_longest
from typing import Any
from zoneinfo import ZoneInfo

from homeassistant.core import HomeAssistant
from homeassistant.util import dt as dt_util

from .curve import HourlyCurve
from .feed import Feed
from .place import Position
from .service import Service, ServiceError

OPEN_METEO = "Open-Meteo"
DEFAULT_OPEN_METEO_URL = "https://api.open-meteo.com"
PUBLIC_MARINE_URL = "https://marine-api.open-meteo.com"
# The service answers from a sea cell up to two 9 km cells away, so from well inland.
_COAST_M = 15_000

_INSTANTS = {
    "temperature": "temperature_2m",
    "apparent_temperature": "apparent_temperature",
    "cloud_coverage": "cloud_cover",
    "wind_speed": "wind_speed_10m",
    "wind_bearing": "wind_direction_10m",
    "humidity": "relative_humidity_2m",
}
# These describe the hour before their row's time.
_TOTALS = {
    "precipitation": "precipitation",
    "precipitation_probability": "precipitation_probability",
    "wind_gust_speed": "wind_gusts_10m",
}
_SKY = ("weather_code", "is_day")
_SEA = {
    "wave_height": "wave_height",
    "wave_period": "wave_period",
    "swell_height": "swell_wave_height",
    "swell_period": "swell_wave_period",
    "water_temperature": "sea_surface_temperature",
}
_LEVEL = "sea_level_height_msl"
_FIRST_WET_CODE = 51
_CONDITIONS: dict[float | None, str] = {
    code: condition
    for condition, codes in {
        "sunny": (0, 1),
        "partlycloudy": (2,),
        "cloudy": (3,),
        "fog": (45, 48),
        "rainy": (51, 53, 55, 61, 63, 80, 81),
        "pouring": (65, 82),
        "snowy-rainy": (56, 57, 66, 67),
        "snowy": (71, 73, 75, 77, 85, 86),
        "lightning-rainy": (95, 96, 97, 99),
    }.items()
    for code in codes
}

type _Row = Mapping[str, float | None]


@dataclass(frozen=True, slots=True)
class Sea:
    """The sea at one hour."""

    wave_height: float | None
    wave_period: float | None
    swell_height: float | None
    swell_period: float | None
    water_temperature: float | None


@dataclass(frozen=True, slots=True)
class Hour:
    """The weather in the hour that starts at `time`."""

    time: datetime
    temperature: float | None
    apparent_temperature: float | None
    condition: str | None
    cloud_coverage: float | None
    precipitation: float | None
    precipitation_probability: float | None
    wind_speed: float | None
    wind_gust_speed: float | None
    wind_bearing: float | None
    humidity: float | None
    sea: Sea | None = None


@dataclass(frozen=True, slots=True)
class Weather:
    """A forecast reply."""

    zone: ZoneInfo
    current: Hour | None
    hours: tuple[Hour, ...]


@dataclass(frozen=True, slots=True)
class Marine:
    """A marine reply. Inland it holds nothing."""

    is_coast: bool
    levels: HourlyCurve | None = None
    seas: Mapping[datetime, Sea] = field(default_factory=dict)


class OpenMeteo:
    """What Open-Meteo has said, by rounded position."""

    def __init__(self, hass: HomeAssistant, url: str) -> None:
        """Use the public service, or one server that has both APIs."""
        is_public = url.rstrip("/") == DEFAULT_OPEN_METEO_URL
        self._forecast = Service(hass, OPEN_METEO, url)
        self._marine = Service(
            hass, OPEN_METEO, PUBLIC_MARINE_URL if is_public else url
        )
        self.weather = Feed(hass, OPEN_METEO, self._async_fetch_weather)
        self.marine = Feed(hass, OPEN_METEO, self._async_fetch_marine)

    async def _async_fetch_weather(self, position: Position) -> Weather:
        query = {
            **position._asdict(),
            "hourly": ",".join([*_INSTANTS.values(), *_TOTALS.values(), *_SKY]),
            "current": ",".join([*_INSTANTS.values(), "wind_gusts_10m", *_SKY]),
            "wind_speed_unit": "ms",
            "timezone": "auto",
            # A reply has one offset throughout, so its local times cannot be trusted,
            # and on the day that the clocks go back its today starts an hour late.
            "timeformat": "unixtime",
            "past_days": 1,
            "forecast_days": 16,
        }
        return await self._forecast.async_get("/v1/forecast", query, parse_weather)

    async def _async_fetch_marine(self, position: Position) -> Marine:
        query = {
            **position._asdict(),
            "hourly": ",".join([*_SEA.values(), _LEVEL]),
            # In a zone such as India's, rows are labelled half an hour off their data.
            "timezone": "GMT",
            "timeformat": "unixtime",
            "past_days": 2,
            "forecast_days": 8,
        }
        marine = await self._marine.async_get(
            "/v1/marine", query, partial(parse_marine, position)
        )
        held = self.marine.copies.get(position)
        if held and held.value.is_coast and not marine.is_coast:
            # The model is blank; the sea has not gone.
            raise ServiceError(OPEN_METEO)
        return marine


def parse_weather(reply: Any) -> Weather:
    """Read a forecast."""
    rows = _rows(reply["hourly"])
    # Day and night are worked out, not forecast, so they go on where the models end.
    while all(value is None for key, value in rows[-1][1].items() if key != "is_day"):
        rows.pop()
    after = [row for _, row in rows[1:]]
    hours = tuple(
        _hour(time, row, following or {})
        for (time, row), following in zip_longest(rows, after)
    )
    current = None
    if (now := reply.get("current")) and now.get("temperature_2m") is not None:
        row = {key: _number(value) for key, value in now.items()}
        current = _hour(dt_util.utc_from_timestamp(now["time"]), row, row)
    return Weather(ZoneInfo(reply["timezone"]), current, hours)


def parse_marine(asked: Position, reply: Any) -> Marine:
    """Read the sea's forecast."""
    rows = _rows(reply["hourly"])
    if asked.distance_to(Position(reply["latitude"], reply["longitude"])) > _COAST_M:
        return Marine(is_coast=False)
    seas = {
        time: Sea(**values)
        for time, row in rows
        for values in [{name: row.get(key) for name, key in _SEA.items()}]
        if any(value is not None for value in values.values())
    }
    known = list(dropwhile(lambda pair: pair[1].get(_LEVEL) is None, rows))
    unbroken = takewhile(lambda pair: pair[1].get(_LEVEL) is not None, known)
    levels = [row[_LEVEL] or 0.0 for _, row in unbroken]
    curve = HourlyCurve(known[0][0], levels) if len(levels) > 1 else None
    return Marine(bool(seas or curve), curve, seas)


def _rows(columns: Mapping[str, list[Any]]) -> list[tuple[datetime, _Row]]:
    if not columns["time"]:
        raise ValueError("No hours")
    return [
        (
            dt_util.utc_from_timestamp(time),
            {
                key: _number(each[index])
                for key, each in columns.items()
                if key != "time"
            },
        )
        for index, time in enumerate(columns["time"])
    ]


def _number(value: Any) -> float | None:
    return None if value is None else float(value)


def _hour(time: datetime, row: _Row, following: _Row) -> Hour:
    code, next_code = row.get("weather_code"), following.get("weather_code")
    # A wet code comes from the rain of the hour before, so it moves with that rain.
    if next_code is not None and max(code or 0, next_code) >= _FIRST_WET_CODE:
        code = next_code
    condition = _CONDITIONS.get(code)
    if condition == "sunny" and row.get("is_day") == 0:
        condition = "clear-night"
    return Hour(
        time=time,
        condition=condition,
        sea=None,
        **{name: row.get(key) for name, key in _INSTANTS.items()},
        **{name: following.get(key) for name, key in _TOTALS.items()},
    )
