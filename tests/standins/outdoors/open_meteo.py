"""Open-Meteo's forecast and marine APIs."""

from datetime import UTC, datetime, timedelta
import math
from zoneinfo import ZoneInfo

from homeassistant.util import dt as dt_util

from .endpoint import Endpoint, RefusedError, check_keys, choice, number
from .world import SEA_CELLS, ZONES, kilometres, sea_level

_OPTIONAL = (
    "hourly",
    "current",
    "timezone",
    "timeformat",
    "past_days",
    "forecast_days",
)
_WIND_UNITS = {"ms": 1, "kmh": 3.6, "kn": 1.944, "mph": 2.237}
_HOUR = timedelta(hours=1)
# How far the real service looks for a sea cell: two cells each way.
_SEA_SEARCH_DEGREES = 2.5 / 12


class _Api(Endpoint):
    """Serves `values`, by Open-Meteo's names and in metric units with wind in m/s."""

    # Variables that describe the hour before their row.
    lagging = frozenset()

    def __init__(self, reach, **values):
        super().__init__()
        self.values = values
        # Rows further ahead than this are null.
        self.reach = reach
        # Variables whose key is left out of the reply.
        self.missing = set()

    def set(self, **values):
        """Set variables, each to a number, None, or a function of the place's time.

        A function gives the value for the hour that starts at its argument.
        """
        assert values.keys() <= self.values.keys(), "Not one of Open-Meteo's names"
        self.values.update(values)

    def error(self, reason):
        return {"error": True, "reason": reason}

    def answer(self, query):
        check_keys(query, ("latitude", "longitude"), (*_OPTIONAL, "wind_speed_unit"))
        asked = (
            number(query, "latitude", -90, 90),
            number(query, "longitude", -180, 180),
        )
        local = ZoneInfo(ZONES[min(ZONES, key=lambda at: kilometres(at, asked))])
        is_auto = choice(query, "timezone", {"auto", "GMT"}, "GMT") == "auto"
        is_unix = (
            choice(query, "timeformat", {"unixtime", "iso8601"}, "iso8601")
            == "unixtime"
        )
        wind = _WIND_UNITS[choice(query, "wind_speed_unit", _WIND_UNITS, "kmh")]
        now = dt_util.utcnow()
        # The offset in force now is used for the whole reply.
        offset = now.astimezone(local).utcoffset() if is_auto else timedelta()
        cell = self.cell(asked)

        def label(time):
            return (
                int(time.timestamp()) if is_unix else f"{time + offset:%Y-%m-%dT%H:%M}"
            )

        def value(name, time, lag):
            if cell is None or (time > now + self.reach and name != "is_day"):
                return None
            found = self.value(name, time.astimezone(local), lag)
            if found is not None and name in {"wind_speed_10m", "wind_gusts_10m"}:
                return round(found * wind, 2)
            return found

        reply = {
            "latitude": (cell or asked)[0],
            "longitude": (cell or asked)[1],
            "utc_offset_seconds": int(offset.total_seconds()),
            "timezone": local.key if is_auto else "GMT",
        }
        if "hourly" in query:
            times = _hours(query, now, offset)
            # Data is read on whole UTC hours, even where the labels are not.
            skew = offset - int(offset / _HOUR) * _HOUR
            reply["hourly"] = {"time": [label(time) for time in times]} | {
                name: [value(name, time + skew, _HOUR) for time in times]
                for name in self._names(query["hourly"])
            }
        if "current" in query:
            time = datetime.fromtimestamp(now.timestamp() // 900 * 900, UTC)
            reply["current"] = {"time": label(time), "interval": 900} | {
                name: value(name, time, timedelta())
                for name in self._names(query["current"])
            }
        return reply

    def value(self, name, time, lag):
        if not callable(value := self.values[name]):
            return value
        if lag and name in self.lagging:
            time = (time.astimezone(UTC) - lag).astimezone(time.tzinfo)
        return value(time)

    def _names(self, listed):
        names = listed.split(",")
        if unknown := set(names) - self.values.keys():
            raise RefusedError(f"Cannot initialize a variable from {sorted(unknown)}")
        return [name for name in names if name not in self.missing]


def _hours(query, now, offset):
    past = int(number(query, "past_days", 0, 93, 0))
    ahead = int(number(query, "forecast_days", 0, 16, 7))
    today = (now + offset).replace(hour=0, minute=0, second=0, microsecond=0) - offset
    return [today + n * _HOUR for n in range(-24 * past, 24 * ahead)]


def _daily(mean, swing):
    """Return a value that peaks at three each afternoon."""
    return lambda time: round(
        mean + swing * math.cos(math.tau * (time.hour - 15) / 24), 1
    )


class Forecast(_Api):
    lagging = frozenset(
        {"precipitation", "precipitation_probability", "wind_gusts_10m"}
    )

    def __init__(self):
        super().__init__(
            timedelta(days=17),
            temperature_2m=_daily(13, 4),
            apparent_temperature=_daily(12, 4),
            relative_humidity_2m=75,
            cloud_cover=40,
            weather_code=2,
            is_day=lambda time: int(7 <= time.hour < 18),
            precipitation=0.0,
            precipitation_probability=5,
            wind_speed_10m=_daily(4, 2),
            wind_gusts_10m=_daily(7, 3),
            wind_direction_10m=315,
        )
        self.routes = {"/v1/forecast": self.answer}

    def cell(self, asked):
        return asked

    def value(self, name, time, lag):
        value = super().value(name, time, lag)
        if name != "weather_code" or not lag:
            return value
        # A wet code comes from the rain of the hour before.
        before = super().value(
            name, (time.astimezone(UTC) - lag).astimezone(time.tzinfo), lag
        )
        return before if max(before or 0, value or 0) > 50 else value


class Marine(_Api):
    def __init__(self):
        super().__init__(
            timedelta(days=9),
            wave_height=1.5,
            wave_period=9.0,
            swell_wave_height=1.2,
            swell_wave_period=12.0,
            sea_surface_temperature=12.5,
            sea_level_height_msl=lambda time: round(sea_level(time.timestamp()), 2),
        )
        self.routes = {"/v1/marine": self.answer}

    def cell(self, asked):
        cells = [
            cell
            for cell in SEA_CELLS
            if all(
                abs(a - b) <= _SEA_SEARCH_DEGREES
                for a, b in zip(cell, asked, strict=True)
            )
        ]
        return min(cells, key=lambda cell: kilometres(cell, asked), default=None)
