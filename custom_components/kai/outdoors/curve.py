"""The water's height over time, from a tide table or from hourly levels."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
import math
from operator import attrgetter
from typing import Literal, override

_TIME = attrgetter("time")
_HOUR = timedelta(hours=1)
# A turn smaller than either is a stand, the weather or rounding, and not a tide.
_LEAST_TURN_M = 0.04
_LEAST_TURN_OF_RANGE = 0.04


@dataclass(frozen=True, slots=True)
class Tide:
    """A high or a low."""

    time: datetime
    type: Literal["high", "low"]
    height: float


class Curve:
    """Highs and lows, joined by half cosines as printed tide tables advise."""

    def __init__(
        self, events: Sequence[Tide], since: datetime, until: datetime
    ) -> None:
        """Take the events in order, and the span that the curve covers."""
        self.events = tuple(events)
        self.since = since
        self.until = until

    def between(self, start: datetime, end: datetime) -> tuple[Tide, ...]:
        """Return the events in a span, ends included."""
        first = bisect_left(self.events, start, key=_TIME)
        return self.events[first : bisect_right(self.events, end, key=_TIME)]

    def height_at(self, moment: datetime) -> float | None:
        """Return the height, if the curve reaches that moment."""
        if not (pair := self._around(moment)):
            return None
        last, coming = pair
        part = (moment - last.time) / (coming.time - last.time)
        eased = (1 - math.cos(math.pi * part)) / 2
        return last.height + (coming.height - last.height) * eased

    def is_rising(self, moment: datetime) -> bool | None:
        """Return whether the water is rising, if the curve reaches that moment."""
        pair = self._around(moment)
        return pair[1].height > pair[0].height if pair else None

    def _around(self, moment: datetime) -> tuple[Tide, Tide] | None:
        if len(self.events) < 2:
            return None
        if not self.events[0].time <= moment <= self.events[-1].time:
            return None
        index = bisect_right(self.events, moment, hi=len(self.events) - 1, key=_TIME)
        return self.events[index - 1], self.events[index]


class HourlyCurve(Curve):
    """A level for every hour, and the highs and lows found among them."""

    def __init__(self, since: datetime, levels: Sequence[float]) -> None:
        """Take two or more levels, the first of them at `since`."""
        self.levels = tuple(levels)
        events = [_peak(since, levels, index) for index in _turns(levels)]
        super().__init__(events, since, since + (len(levels) - 1) * _HOUR)

    @override
    def height_at(self, moment: datetime) -> float | None:
        """Return the height on a Catmull-Rom spline through the levels."""
        if not self.since <= moment <= self.until:
            return None
        index, part = divmod((moment - self.since) / _HOUR, 1)
        a, b, c, d = (self._level(int(index) + step) for step in (-1, 0, 1, 2))
        cubic = 3 * (b - c) + d - a
        square = 2 * a - 5 * b + 4 * c - d
        return b + part * (c - a + part * (square + part * cubic)) / 2

    @override
    def is_rising(self, moment: datetime) -> bool | None:
        """Go by the events, so that a ripple never contradicts the next one."""
        if (rising := super().is_rising(moment)) is not None:
            return rising
        if not self.since <= moment <= self.until:
            return None
        index = round((moment - self.since) / _HOUR)
        return self._level(index + 1) > self._level(index - 1)

    def _level(self, index: int) -> float:
        return self.levels[min(max(index, 0), len(self.levels) - 1)]


def _turns(levels: Sequence[float]) -> Iterator[int]:
    """Yield each extreme that the water both clearly comes to and clearly leaves."""
    least = max(_LEAST_TURN_M, _LEAST_TURN_OF_RANGE * (max(levels) - min(levels)))
    rising: bool | None = None
    top = bottom = 0
    for index, level in enumerate(levels):
        if level > levels[top]:
            top = index
        if level < levels[bottom]:
            bottom = index
        if rising is not False and levels[top] - level >= least:
            if rising:
                yield top
            rising, bottom = False, index
        elif rising is not True and level - levels[bottom] >= least:
            if rising is False:
                yield bottom
            rising, top = True, index


def _peak(since: datetime, levels: Sequence[float], index: int) -> Tide:
    """Place an extreme between the hours: on a parabola, or amid a flat stand."""
    before, level, after = levels[index - 1 : index + 2]
    last = index
    while levels[last + 1] == level:
        last += 1
    if last - index > 1:
        hours, height = (index + last) / 2, level
    else:
        shift = (before - after) / (2 * (before - 2 * level + after))
        hours, height = index + shift, level - (before - after) * shift / 4
    return Tide(
        since + timedelta(minutes=round(hours * 60)),
        "high" if level > before else "low",
        round(height, 3),
    )
