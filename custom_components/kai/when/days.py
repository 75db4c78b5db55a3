"""Days, as people name them."""

from contextlib import suppress
from datetime import date, timedelta

_OFFSETS = {
    "yesterday": -1,
    "today": 0,
    "tonight": 0,
    "tomorrow": 1,
    "day after tomorrow": 2,
}
_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday".split()  # noqa: SIM905
_FILLER = {"on", "for", "the", "this", "morning", "afternoon", "evening", "night"}


def read_day(phrase: str, today: date) -> date | None:
    """Return the day that a phrase names, or None if any of it is not understood."""
    words = phrase.lower().rstrip(".?!").split()
    core = " ".join(word for word in words if word not in _FILLER)
    if core in _OFFSETS or (not core and "this" in words):
        return today + timedelta(_OFFSETS.get(core, 0))
    if core in _WEEKDAYS:
        return today + timedelta((_WEEKDAYS.index(core) - today.weekday()) % 7)
    with suppress(ValueError):
        return date.fromisoformat(core)
    return None
