"""A home whose clock the test moves."""

import pytest


@pytest.fixture
async def kai(clock, home):
    """Return a home with a warm Kai, a speech pipeline and no stick."""
    await home.add_engines()
    await home.start_kai()
    await home.warm_up()
    return home


@pytest.fixture
async def stick(kai):
    """Return a stick that is awake, and up to date."""
    stick = await (await kai.adopt()).wake()
    await stick.read_until_free()
    return stick
