"""The demo home's sunset, worked out without Kai."""

from datetime import datetime, timedelta
import re
from zoneinfo import ZoneInfo

from astral import Observer, sun

_HALF_MOON_BAY = Observer(37.4636, -122.4286)
_ZONE = ZoneInfo("America/Los_Angeles")
# Kai rounds to the minute, and almanacs differ by seconds on refraction.
_TOLERANCE = timedelta(seconds=75)
# Whisper writes a time in several ways, and 7:00 as 7 or even 7000.
_TIME = re.compile(r"\b(\d)(?:000|[:., -]*(\d\d))? ?p\.?m", re.IGNORECASE)


def tells_sunset(text):
    """Return whether the first time of day in a text is today's sunset."""
    if not (found := _TIME.search(text)):
        return False
    hour, minute = int(found[1]) + 12, int(found[2] or 0)
    now = datetime.now(_ZONE)
    # The question may have been asked just before midnight.
    for moment in now, now - timedelta(minutes=5):
        sunset = sun.sunset(_HALF_MOON_BAY, moment.date(), _ZONE)
        told = sunset.replace(hour=hour, minute=minute, second=0)
        if abs(told - sunset) <= _TOLERANCE:
            return True
    return False
