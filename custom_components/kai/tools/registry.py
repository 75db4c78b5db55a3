"""Every tool that Kai has."""

from typing import Final

from .light import GET_LIGHT
from .nearby import FIND_NEARBY
from .notes import END_TRIP, LIST_NOTES, SAVE_NOTE, START_TRIP
from .tides import GET_TIDES
from .weather import GET_WEATHER

TOOLS: Final = {
    tool.name: tool
    for tool in (
        GET_TIDES,
        GET_WEATHER,
        GET_LIGHT,
        FIND_NEARBY,
        SAVE_NOTE,
        LIST_NOTES,
        START_TRIP,
        END_TRIP,
    )
}
