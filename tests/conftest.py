"""Fixtures for tests that run Kai in this process."""

from datetime import datetime
from unittest.mock import patch

from homeassistant.util import dt as dt_util
from hypothesis import settings
import pytest

# Imported first, or the test plugin's own custom_components would take the name.
import custom_components.kai  # noqa: F401
from tests.household import Household
from tests.standins.clock import clock  # noqa: F401
from tests.standins.gemini.fixtures import gemini  # noqa: F401
from tests.standins.hermes.fixtures import hermes  # noqa: F401
from tests.standins.outdoors.fixtures import outdoors  # noqa: F401

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def no_origins():
    """Keep the checks of asyncio's debug mode, without its note of each future's stack.

    Taking those notes is a third of the tests' time.
    """
    with patch("traceback.walk_stack", lambda frame: ()):
        yield


@pytest.fixture
async def home(hass, enable_custom_integrations, outdoors, tmp_path):  # noqa: F811
    """Return a home with a few devices, and no Kai yet."""
    hass.config.config_dir = str(tmp_path)
    household = Household(hass)
    await household.furnish()
    yield household
    await household.close()


@pytest.fixture
async def local(home):
    """Return a home with Kai, a speech pipeline and no Gemini key."""
    await home.add_engines()
    await home.start_kai()
    return home


@pytest.fixture
def set_clock():
    """Set the local time that HA reports, and leave the event loop's clock alone."""
    local = []

    def now(time_zone=None):
        zone = dt_util.get_default_time_zone()
        moment = local[-1].replace(tzinfo=zone) if local else datetime.now(zone)
        return moment.astimezone(time_zone or zone)

    with (
        patch.object(dt_util, "now", now),
        patch.object(dt_util, "utcnow", lambda: now(dt_util.UTC)),
    ):
        yield lambda text: local.append(datetime.fromisoformat(text))
