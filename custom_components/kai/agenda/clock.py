"""Noticing that the system's clock has been stepped."""

from collections.abc import Callable
from datetime import datetime, timedelta
import time

from homeassistant.util import dt as dt_util

# NTP slews the clock by far less than this between two looks.
_SMALLEST_STEP = timedelta(seconds=2)


class Clock:
    """Compares the time of day with the time that has really passed."""

    def __init__(self, on_step: Callable[[timedelta], None]) -> None:
        """Take whom to tell of a step."""
        self._on_step = on_step
        self._wall, self._ticks = dt_util.utcnow(), time.monotonic()

    def now(self) -> datetime:
        """Return the time, having reported any step since the last look."""
        wall, ticks = dt_util.utcnow(), time.monotonic()
        expected = self._wall + timedelta(seconds=ticks - self._ticks)
        self._wall, self._ticks = wall, ticks
        if abs(wall - expected) >= _SMALLEST_STEP:
            self._on_step(wall - expected)
        return wall
