"""The data layer alone, in a home at Half Moon Bay."""

import pytest

from custom_components.kai.outdoors import Outdoors, feed


@pytest.fixture
async def start(hass, outdoors, set_clock):
    """Return a way to start the data layer, as each start of HA does."""
    await hass.config.async_update(
        latitude=37.4636,
        longitude=-122.4286,
        time_zone="America/Los_Angeles",
        location_name="Sea View",
    )
    set_clock("2027-01-05 09:20")
    started = []

    async def start(**addresses):
        started.append(Outdoors(hass, **addresses))
        await started[-1].async_load()
        return started[-1]

    yield start
    for each in started:
        await each.async_close()


@pytest.fixture
async def kai(start):
    return await start()


@pytest.fixture
def impatient(monkeypatch):
    """Give up on a hang sooner than a person would."""
    monkeypatch.setattr(feed, "PATIENCE_S", 0.5)
