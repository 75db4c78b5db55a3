"""Kai's own words: sentences, replies and card labels, in one file a language."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from pathlib import Path
import re
from typing import Any

from hassil import Intents
from homeassistant.core import HomeAssistant, callback
from homeassistant.util import language as language_util
from homeassistant.util.hass_dict import HassKey
from homeassistant.util.yaml import load_yaml_dict

from .const import DOMAIN

_FOLDER = Path(__file__).parent.parent / "words"
_FALLBACK = "en"
_DATA_WORDS: HassKey[dict[str, Words]] = HassKey(f"{DOMAIN}_words")


@dataclass(frozen=True, slots=True)
class Words:
    """The words of one language."""

    asides: re.Pattern[str]
    sentences: Intents
    phrases: Mapping[str, Any]

    def __call__(self, key: str, /, **values: object) -> str:
        """Fill in the phrase at a dotted key, such as `light.sunset`."""
        phrase: Any = self.phrases
        for part in key.split("."):
            phrase = phrase[part]
        return str(phrase).format_map(values)

    def trim(self, text: str) -> str:
        """Return a question without the greeting before it and the thanks after."""
        text = " ".join(text.replace("\u2019", "'").split())
        return self.asides.sub("", text) or text

    def clock(self, moment: datetime) -> str:
        """Say a time of day, to the nearest minute."""
        moment += timedelta(seconds=30)
        half = "am" if moment.hour < 12 else "pm"
        return self(
            # Piper reads "7:00" as "seven zero zero".
            f"time.{half}" if moment.minute else f"time.{half}_sharp",
            hour=moment.hour,
            hour12=moment.hour % 12 or 12,
            minute=moment.minute,
        )

    def day(self, day: date, today: date) -> str:
        """Say a day as part of a sentence: "today", "on Friday"."""
        return self(f"day.{self._day_form(day, today)}", **self._date_parts(day))

    def day_label(self, day: date, today: date) -> str:
        """Name a day on a card: "Today", "Fri Jan 8"."""
        return self(f"day_label.{self._day_form(day, today)}", **self._date_parts(day))

    def join(self, items: Sequence[str]) -> str:
        """Say a list: "a, b and c"."""
        *others, last = items
        return self("list", others=", ".join(others), last=last) if others else last

    @staticmethod
    def _day_form(day: date, today: date) -> str:
        ahead = (day - today).days
        if near := {-1: "yesterday", 0: "today", 1: "tomorrow"}.get(ahead):
            return near
        if 1 < ahead < 7:
            return "weekday"
        return "date" if day.year == today.year else "date_and_year"

    def _date_parts(self, day: date) -> dict[str, object]:
        return {
            "weekday": self.phrases["weekdays"][day.weekday()],
            "month": self.phrases["months"][day.month - 1],
            "day": day.day,
            "year": day.year,
        }


def _load() -> dict[str, Words]:
    files = {path.stem: load_yaml_dict(path) for path in _FOLDER.glob("*.yaml")}
    return {
        language: Words(
            re.compile("|".join(file["asides"]), re.IGNORECASE),
            Intents.from_dict({"language": language, **file["sentences"]}),
            file["phrases"],
        )
        for language, file in files.items()
    }


async def async_load_words(hass: HomeAssistant) -> None:
    """Read every language's file."""
    hass.data[_DATA_WORDS] = await hass.async_add_executor_job(_load)


@callback
def async_get_words(hass: HomeAssistant, language: str | None = None) -> Words:
    """Return the words for a language, by default HA's, or else the English ones."""
    words = hass.data[_DATA_WORDS]
    matches = language_util.matches(language or hass.config.language, words)
    return words[matches[0] if matches else _FALLBACK]
