"""Taking in what a stick has rung, and what its owner did about it. It is pure."""

from collections.abc import Mapping
from datetime import datetime
from enum import IntEnum
from typing import NamedTuple

from .book import Book
from .items import SNOOZE, Item, Message, Stage


class Response(IntEnum):
    """What the owner did about something that rang."""

    NONE = 0
    ACKNOWLEDGED = 1
    SNOOZED = 2


class Ring(NamedTuple):
    """What a stick remembers of one occurrence."""

    response: int
    at: datetime


def settle(
    book: Book, device_id: str, rings: Mapping[int, Ring], now: datetime
) -> None:
    """Take in what a stick has already rung, so that it is not said again."""
    while entries := unsettled(book, device_id, rings):
        for entry in entries:
            if isinstance(entry, Item):
                # By its own clock, a stick with no link can be early.
                book.fire(entry, now, max(entry.due, now))
                continue
            response, at = rings[entry.key or 0]
            if response == Response.SNOOZED:
                book.snooze(entry, at + SNOOZE, at, SNOOZE)
            elif response == Response.NONE and entry.kind.rings:
                book.advance([entry.id], Stage.OFFERED, min(at, now))
            else:
                book.advance([entry.id], Stage.DONE, min(at, now))


def unsettled(
    book: Book, device_id: str, rings: Mapping[int, Ring]
) -> list[Item | Message]:
    """Return what a stick has rung or had answered, and the book does not know."""
    if not rings:
        return []
    items = (it for it in book.items.values() if it.device_id == device_id)
    return [
        *(it for it in items if it.is_scheduled and it.key(it.due) in rings),
        *(
            it
            for it in book.messages.values()
            if it.is_open
            and it.device_id == device_id
            and (ring := rings.get(it.key or 0))
            and (ring.response or it.stage is Stage.WAITING)
        ),
    ]
