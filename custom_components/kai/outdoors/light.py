"""The sun and the moon over one place on one day."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from functools import lru_cache
from itertools import pairwise
import math

from astral import Observer, moon, sun

# The height of the sun's centre, in degrees. Almanacs put sunrise at -0.833.
_HORIZON = -0.833
_GOLDEN = (-4, 6)
_BLUE = (-6, -4)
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
class Span:
    """A stretch of time."""

    start: datetime
    end: datetime


@dataclass(frozen=True, slots=True)
class Light:
    """A day's light, in the place's own time."""

    sunrise: datetime | None
    sunset: datetime | None
    sun_is_up_at_noon: bool
    golden_hours: tuple[Span, ...]
    blue_hours: tuple[Span, ...]
    moon_phase: str
    moon_lit_percent: int


class _SunPath:
    """The sun's height from the solar midnight before a day's noon to the next.

    astral's own event times raise errors near the poles, and fall on the wrong day
    where a zone is far from its meridian. Its heights have neither fault.
    """

    def __init__(self, observer: Observer, day: date, zone: tzinfo) -> None:
        self._observer = observer
        self._zone = zone
        midday = datetime.combine(day, time(12), zone).astimezone(UTC)
        noons = (sun.noon(observer, day + timedelta(shift)) for shift in (-1, 0, 1))
        self.noon: datetime = min(noons, key=lambda noon: abs(noon - midday))
        self.first = self.noon - timedelta(hours=12)
        self.last = self.noon + timedelta(hours=12)

    def height(self, moment: datetime) -> float:
        return float(sun.elevation(self._observer, moment, with_refraction=False))

    def crossing(self, height: float, midnight: datetime) -> datetime | None:
        """Return when the sun passes a height, between noon and a midnight."""
        below, above = midnight, self.noon
        if not self.height(below) < height <= self.height(above):
            return None
        while abs(above - below) > timedelta(seconds=2):
            middle = below + (above - below) / 2
            if self.height(middle) < height:
                below = middle
            else:
                above = middle
        return above

    def spans(self, low: float, high: float) -> tuple[Span, ...]:
        """Return when the sun is between two heights."""
        crossings = (
            self.crossing(height, midnight)
            for height in (low, high)
            for midnight in (self.first, self.last)
        )
        edges = sorted([self.first, *filter(None, crossings), self.last])
        return tuple(
            Span(self.local(start), self.local(end))
            for start, end in pairwise(edges)
            if low <= self.height(start + (end - start) / 2) < high
        )

    def local(self, moment: datetime) -> datetime:
        return moment.replace(microsecond=0).astimezone(self._zone)


@lru_cache(maxsize=64)
def light_on(day: date, latitude: float, longitude: float, zone: tzinfo) -> Light:
    """Work out a day's light."""
    path = _SunPath(Observer(latitude, longitude), day, zone)
    sunrise = path.crossing(_HORIZON, path.first)
    sunset = path.crossing(_HORIZON, path.last)
    cycle = moon.phase(path.noon.date()) / _MOON_CYCLE
    return Light(
        sunrise=sunrise and path.local(sunrise),
        sunset=sunset and path.local(sunset),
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
