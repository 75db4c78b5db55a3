"""The sun and the moon over one place on one day."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from functools import lru_cache
from itertools import pairwise
import math

from astral import Observer, moon, sun

# The height of the sun's centre, in degrees. Almanacs put sunrise at -0.833.
_HORIZON = -0.833
_CIVIL_TWILIGHT = -6
_GOLDEN = (-4, 6)
_BLUE = (_CIVIL_TWILIGHT, -4)
_HALF_DAY = timedelta(hours=12)
_MOON_PHASES = (
    "new_moon",
    "waxing_crescent",
    "first_quarter",
    "waxing_gibbous",
    "full_moon",
    "waning_gibbous",
    "last_quarter",
    "waning_crescent",
)
# astral counts the moon's age from 0 to 28.
_MOON_CYCLE = 28


@dataclass(frozen=True, slots=True)
class Stretch:
    """The time from one height of the sun to another."""

    start: datetime
    end: datetime


@dataclass(frozen=True, slots=True)
class Light:
    """A day's light, in the place's own time."""

    first_light: datetime | None
    sunrise: datetime | None
    sunset: datetime | None
    last_light: datetime | None
    sun_is_up_at_noon: bool
    golden_hours: tuple[Stretch, ...]
    blue_hours: tuple[Stretch, ...]
    moon_phase: str
    moon_lit_percent: int


class _SunPath:
    """The sun's height around one day's solar noon.

    astral's own event times raise errors near the poles, and fall on the wrong day
    where a zone is far from its meridian. Its heights have neither fault.
    """

    def __init__(self, observer: Observer, day: date, zone: tzinfo) -> None:
        self._observer = observer
        self._zone = zone
        midday = datetime.combine(day, time(12), zone).astimezone(UTC)
        noons = (sun.noon(observer, day + timedelta(shift)) for shift in (-1, 0, 1))
        self.noon: datetime = min(noons, key=lambda noon: abs(noon - midday))

    def height(self, moment: datetime) -> float:
        return float(sun.elevation(self._observer, moment, with_refraction=False))

    def crossing(self, height: float, half_day: int) -> datetime | None:
        """Return when the sun passes a height: -1 is this morning, 0 this evening."""
        early, late = (self.noon + _HALF_DAY * (half_day + end) for end in (0, 1))
        starts_below = self.height(early) < height
        if starts_below == (self.height(late) < height):
            return None
        while late - early > timedelta(seconds=2):
            middle = early + (late - early) / 2
            if starts_below == (self.height(middle) < height):
                early = middle
            else:
                late = middle
        return late.replace(microsecond=0).astimezone(self._zone)

    def spans(self, low: float, high: float) -> tuple[Stretch, ...]:
        """Return when the sun is between two heights.

        A span that runs through the night belongs to the day on which it starts.
        """
        first, last = self.noon - _HALF_DAY, self.noon + _HALF_DAY
        runs_on = low <= self.height(last) < high
        crossings = (
            self.crossing(height, half_day)
            for height in (low, high)
            for half_day in ((-1, 0, 1) if runs_on else (-1, 0))
        )
        edges = sorted(each.astimezone(UTC) for each in crossings if each)
        # At the poles themselves the sun keeps one height all day.
        edges = edges or [first, last]
        return tuple(
            Stretch(start.astimezone(self._zone), end.astimezone(self._zone))
            for start, end in pairwise(edges)
            if start < last and low <= self.height(start + (end - start) / 2) < high
        )


@lru_cache(maxsize=64)
def light_on(day: date, latitude: float, longitude: float, zone: tzinfo) -> Light:
    """Work out a day's light."""
    path = _SunPath(Observer(latitude, longitude), day, zone)
    cycle = moon.phase(path.noon.date()) / _MOON_CYCLE
    return Light(
        first_light=path.crossing(_CIVIL_TWILIGHT, -1),
        sunrise=path.crossing(_HORIZON, -1),
        sunset=path.crossing(_HORIZON, 0),
        last_light=path.crossing(_CIVIL_TWILIGHT, 0),
        sun_is_up_at_noon=path.height(path.noon) >= _HORIZON,
        golden_hours=path.spans(*_GOLDEN),
        blue_hours=path.spans(*_BLUE),
        moon_phase=_MOON_PHASES[_phase_index(cycle)],
        moon_lit_percent=round(50 * (1 - math.cos(math.tau * cycle))),
    )


def _phase_index(cycle: float) -> int:
    """Give the four named phases a day either side, and the rest to those between."""
    quarters = cycle * 4
    if abs(quarters - round(quarters)) * _MOON_CYCLE / 4 < 1:
        return 2 * round(quarters) % 8
    return 2 * int(quarters) + 1
