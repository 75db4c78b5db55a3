"""The card: an answer at a glance."""

from dataclasses import dataclass
from enum import StrEnum

from homeassistant.util.json import JsonObjectType


class Icon(StrEnum):
    """The picture beside a card's title. On the wire it is its place in this list."""

    NONE = "none"
    ERROR = "error"
    HOME = "home"
    SUN = "sun"
    LOCK = "lock"
    MOON = "moon"
    PARTLY_CLOUDY = "partly_cloudy"
    CLOUD = "cloud"
    FOG = "fog"
    RAIN = "rain"
    SNOW = "snow"
    STORM = "storm"
    WAVE = "wave"
    PIN = "pin"
    NOTE = "note"


@dataclass(frozen=True, slots=True)
class Curve:
    """A line to draw, as evenly spaced heights from 0 to 255."""

    points: tuple[int, ...]
    now: int | None = None
    marks: tuple[tuple[int, str], ...] = ()


@dataclass(frozen=True, slots=True)
class Card:
    """A title and a few short lines."""

    title: str
    lines: tuple[str, ...] = ()
    icon: Icon = Icon.NONE
    curve: Curve | None = None

    def as_dict(self) -> JsonObjectType:
        """Return the card as an action's response holds it."""
        card: JsonObjectType = {
            "title": self.title,
            "lines": list(self.lines),
            "icon": self.icon.value,
        }
        if self.curve is not None:
            card["curve"] = {
                "points": list(self.curve.points),
                "now": self.curve.now,
                "marks": [list(mark) for mark in self.curve.marks],
            }
        return card
