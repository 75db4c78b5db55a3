"""Places in the stand-ins' world, and ways to ask about them."""

from contextlib import contextmanager
from datetime import timedelta

from homeassistant.exceptions import HomeAssistantError
from homeassistant.util import dt as dt_util
import pytest

from custom_components.kai.outdoors import Place

DENVER = Place("Denver", 39.7392, -104.9849)
BONDI = Place("Bondi Beach", -33.8915, 151.2767)
NEWQUAY = Place("Newquay", 50.4134, -5.0849)
MUMBAI = Place("Mumbai", 18.975, 72.8258)
SAN_GREGORIO = Place("San Gregorio", 37.323, -122.402)
PORTOLA_VALLEY = Place("Portola Valley", 37.3741, -122.2186)


def days(count=1, after=0):
    start = dt_util.utcnow() + timedelta(days=after)
    return start, start + timedelta(days=count)


def without_waiting(coroutine):
    """Return a coroutine's result, and fail if it yields to the event loop."""
    with pytest.raises(StopIteration) as stop:
        coroutine.send(None)
    return stop.value.value


@contextmanager
def fails(service, key="service_unavailable"):
    with pytest.raises(HomeAssistantError) as caught:
        yield
    assert caught.value.translation_key == key
    assert caught.value.translation_placeholders == {"service": service}
