"""What is true at the demo home in the stand-ins' world, worked out without Kai."""

from contextlib import asynccontextmanager
from datetime import UTC, datetime, time, timedelta
from functools import cache
from itertools import pairwise
from zoneinfo import ZoneInfo

from astral import Observer, sun

from tests.standins.outdoors import OutdoorsStandIn
from tests.standins.outdoors.world import STATIONS

HOME = Observer(37.4636, -122.4286)
ZONE = ZoneInfo("America/Los_Angeles")
# Kai rounds to the minute, and almanacs differ by seconds on refraction.
SUN_TOLERANCE = timedelta(seconds=75)
CLOUD_PERCENT = 35
PILLAR_POINT = next(it for it in STATIONS if it.name.startswith("Pillar Point"))

_METRES_A_FOOT = 0.3048
_M_S_A_MPH = 0.44704
_GOLDEN_DEGREES = -4, 6
_SUN_STEP = timedelta(seconds=15)


def _bounds(day):
    return (
        datetime.combine(it, time(), ZONE).astimezone(UTC)
        for it in (day, day + timedelta(1))
    )


def tides(day):
    """Return the time, kind and feet of each of a day's tides at Pillar Point."""
    start, end = _bounds(day)
    return [
        (at.astimezone(ZONE), kind, metres / _METRES_A_FOOT)
        for at, kind, metres in PILLAR_POINT.tides(start, end)
        if at < end
    ]


def winds(day):
    """Return the mph before nine, after it, and in gusts. No two days running agree."""
    calm = 4 + day.toordinal() % 7
    return calm + 12, calm, calm + 20


@cache
def golden_hours(day):
    """Return the start and end of the morning's, and of the evening's."""
    start, end = _bounds(day)
    low, high = _GOLDEN_DEGREES
    moments = (start + n * _SUN_STEP for n in range((end - start) // _SUN_STEP))
    path = (
        (it, low <= sun.elevation(HOME, it, with_refraction=False) <= high)
        for it in moments
    )
    edges = [
        at.astimezone(ZONE) for (_, was), (at, now) in pairwise(path) if was != now
    ]
    return edges[:2], edges[2:]


@asynccontextmanager
async def run_outdoors():
    def wind(at):
        early, late, _ = winds(at.date())
        return (early if at.hour < 9 else late) * _M_S_A_MPH

    async with OutdoorsStandIn() as outdoors:
        outdoors.forecast.set(
            cloud_cover=CLOUD_PERCENT,
            wind_direction_10m=315,
            wind_speed_10m=wind,
            wind_gusts_10m=lambda at: winds(at.date())[2] * _M_S_A_MPH,
        )
        yield outdoors
