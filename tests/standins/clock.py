"""A clock that the test moves."""

from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace
from unittest.mock import patch

from homeassistant.util import dt as dt_util
import pytest
from pytest_homeassistant_custom_component.common import async_fire_time_changed

from custom_components.kai.agenda import clock as clock_module


class Clock:
    """Stands still at 9 on Saturday 2 January 2027, until it is moved."""

    def __init__(self, hass):
        self.hass = hass
        self.moment = datetime(2027, 1, 2, 17, tzinfo=UTC)
        self.ticks = 0

    def now(self, time_zone=None):
        return self.moment.astimezone(time_zone or dt_util.get_default_time_zone())

    async def run(self, **length):
        """Let time pass."""
        self.ticks += timedelta(**length).total_seconds()
        await self.step(**length)

    async def run_to(self, local):
        moment = dt_util.as_utc(datetime.fromisoformat(local))
        await self.run(seconds=(moment - self.moment).total_seconds())

    async def step(self, **length):
        """Set the clock, with no time passing."""
        self.moment += timedelta(**length)
        # Every timer of up to 10 minutes runs, and finds the new time.
        async_fire_time_changed(self.hass, datetime.now(UTC) + timedelta(minutes=10))
        await self.hass.async_block_till_done()

    @contextmanager
    def installed(self):
        """Be the clock that Home Assistant and the agenda read."""
        with (
            patch.object(dt_util, "now", self.now),
            patch.object(dt_util, "utcnow", lambda: self.moment),
            patch.object(
                clock_module, "time", SimpleNamespace(monotonic=lambda: self.ticks)
            ),
        ):
            yield self


@pytest.fixture
def clock(hass):
    with Clock(hass).installed() as clock:
        yield clock
