"""The demo home's sunset, worked out without Kai."""

from datetime import datetime, timedelta
import re
from zoneinfo import ZoneInfo

from astral import Observer, sun

_HALF_MOON_BAY = Observer(37.4636, -122.4286)
_ZONE = ZoneInfo("America/Los_Angeles")
# Kai rounds to the minute, and almanacs differ by seconds on refraction.
_TOLERANCE = timedelta(seconds=75)
# Whisper writes 5:03 in several ways.
_TIME = re.compile(r"\b(\d)[:., -]*(\d\d) ?p\.?m", re.IGNORECASE)


def tells_sunset(text):
    """Return whether the first time of day in a text is today's sunset."""
    if not (found := _TIME.search(text)):
        return False
    now = datetime.now(_ZONE)
    # The question may have been asked just before midnight.
    for moment in now, now - timedelta(minutes=5):
        sunset = sun.sunset(_HALF_MOON_BAY, moment.date(), _ZONE)
        told = sunset.replace(hour=int(found[1]) + 12, minute=int(found[2]), second=0)
        if abs(told - sunset) <= _TOLERANCE:
            return True
    return False
