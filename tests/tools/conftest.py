"""A home on a known morning."""

import pytest


@pytest.fixture
async def kai(home, set_clock):
    """Return a home with a warm Kai, at 9 on Saturday 2 January 2027."""
    set_clock("2027-01-02T09:00")
    await home.start_kai()
    await home.warm_up()
    return home
