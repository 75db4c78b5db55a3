"""Spoken days, times, spans and repeats. Nothing here knows of Home Assistant.

`words` spells a phrase in a small vocabulary, `grammar` collects what it says, and
`dates` and `moments` look that up, for `spans` and `schedules`.
"""

from .errors import Reason, WhenError
from .repeats import Repeat
from .schedules import Schedule, read_schedule
from .spans import Grain, Span, read_span

__all__ = [
    "Grain",
    "Reason",
    "Repeat",
    "Schedule",
    "Span",
    "WhenError",
    "read_schedule",
    "read_span",
]
