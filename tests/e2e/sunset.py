"""The demo home's sunset, worked out without Kai."""

from datetime import datetime, timedelta
import re

from astral import sun

from .truth import HOME, SUN_TOLERANCE, ZONE

# Whisper writes a time in several ways. On the hour, Kai says no minutes.
_TIME = re.compile(r"\b(\d)(?:[:., -]*(\d\d))? ?p\.?m", re.IGNORECASE)


def tells_sunset(text):
    """Return whether the first time of day in a text is today's sunset."""
    if not (found := _TIME.search(text)):
        return False
    hour, minute = int(found[1]) + 12, int(found[2] or 0)
    now = datetime.now(ZONE)
    # The question may have been asked just before midnight.
    for moment in now, now - timedelta(minutes=5):
        sunset = sun.sunset(HOME, moment.date(), ZONE)
        told = sunset.replace(hour=hour, minute=minute, second=0)
        if abs(told - sunset) <= SUN_TOLERANCE:
            return True
    return False
