"""The clock that the tests of spoken times share."""

from datetime import datetime
from zoneinfo import ZoneInfo

ZONE = ZoneInfo("America/Los_Angeles")


def local(text):
    """Return a time in 2027, whose clocks change on 14 March and 7 November."""
    return datetime.fromisoformat(f"2027-{text}").replace(tzinfo=ZONE)


NOW = local("01-06 10:15")  # A Wednesday.
