"""The card: an answer at a glance."""

from dataclasses import dataclass
from enum import StrEnum

from homeassistant.util.json import JsonObjectType


class Icon(StrEnum):
    """The picture beside a card's title."""

    NONE = "none"
    ERROR = "error"
    HOME = "home"
    SUN = "sun"
    LOCK = "lock"


@dataclass(frozen=True, slots=True)
class Card:
    """A title and a few short lines."""

    title: str
    lines: tuple[str, ...] = ()
    icon: Icon = Icon.NONE

    def as_dict(self) -> JsonObjectType:
        """Return the card as an action's response holds it."""
        return {"title": self.title, "lines": list(self.lines), "icon": self.icon.value}
