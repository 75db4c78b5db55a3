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
    BELL = "bell"
    MAIL = "mail"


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

    @classmethod
    def from_dict(cls, card: object) -> Card | None:
        """Return the card in a script's response, or None if that is not one."""
        if not isinstance(card, dict) or "title" not in card:
            return None
        lines = card.get("lines") or []
        lines = lines if isinstance(lines, list) else str(lines).splitlines()
        icon = str(card.get("icon"))
        return cls(
            str(card["title"]).strip(),
            tuple(str(line).strip() for line in lines),
            Icon(icon) if icon in Icon else Icon.NONE,
        )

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
