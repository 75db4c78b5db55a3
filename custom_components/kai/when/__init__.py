"""Spoken days, times, spans and repeats. Nothing here knows of Home Assistant.

`words` spells a phrase in a small vocabulary, `grammar` collects what it says, and
`dates` and `moments` look that up, for `spans`, `schedules` and `descriptions`.
"""

from .descriptions import Description, read_description
from .errors import Reason, WhenError
from .moments import localize
from .repeats import Repeat
from .schedules import Schedule, read_schedule
from .spans import Grain, Span, read_span
from .words import read_number

__all__ = [
    "Description",
    "Grain",
    "Reason",
    "Repeat",
    "Schedule",
    "Span",
    "WhenError",
    "localize",
    "read_description",
    "read_number",
    "read_schedule",
    "read_span",
]
