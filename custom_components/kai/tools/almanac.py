"""The tides and light of the days ahead, for a stick to show with no link."""

from dataclasses import replace
from datetime import datetime, timedelta

from ..base.card import Card
from . import light, tides
from .setting import Setting
from .today import shore_of
from .tool import Caller

_CARDS = 8
# Seen from this long before, no day is "today" or "Friday", and no curve has a "now".
_LONG_AGO = timedelta(days=8)


def dated_cards(caller: Caller) -> list[tuple[datetime, Card]]:
    """Return cards from what is already held, each with the end of its day."""
    outdoors = caller.kit.outdoors
    home = Setting.at_home(caller)
    shore = shore_of(caller)
    cards = []
    for ahead in range(_CARDS):
        if shore is not None:
            day = shore.days_from(shore.now.date() + timedelta(ahead))
            held = outdoors.cached_tides(shore.place, day.start, day.end)
            if held is not None and held.until >= day.end:
                cards.append((day.end, tides.day_card(_dated(shore), held, day.start)))
        day = home.days_from(home.now.date() + timedelta(ahead))
        cards.append((day.end, light.day_card(_dated(home), day.start.date())))
        if len(cards) >= _CARDS:
            break
    return cards[:_CARDS]


def _dated(setting: Setting) -> Setting:
    return replace(setting, now=setting.now - _LONG_AGO)
