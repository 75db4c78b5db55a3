"""What a stick should say next, and what it should carry. It is pure."""

from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
import heapq
from itertools import islice
from operator import attrgetter
from typing import Final, NamedTuple

from .book import Book
from .items import Item, Kind, Message, Stage

CARRIED: Final = 8
LONGEST_RING: Final = timedelta(minutes=5)
# More news than this comes as one summary.
_MOST_ONE_BY_ONE = 5
_DUE = attrgetter("due")


class Occurrence(NamedTuple):
    """One time that a stick is to wake, and perhaps to ring."""

    due: datetime
    key: int
    kind: Kind
    text: str


def open_messages(book: Book, device_id: str) -> list[Message]:
    """Return what waits for a stick's owner, oldest first."""
    messages = book.messages.values()
    return sorted(
        (it for it in messages if it.is_open and it.device_id == device_id), key=_DUE
    )


def deliveries(messages: Iterable[Message], now: datetime) -> Iterator[list[Message]]:
    """Yield what there is to say, most pressing first. Several make one summary."""
    waiting = [it for it in messages if it.stage is Stage.WAITING and not it.silent]
    timed = [it for it in waiting if it.kind.is_timed and not it.is_stale(now)]
    for message in sorted(timed, key=lambda it: not it.kind.rings):
        yield [message]
    news = [it for it in waiting if not it.kind.is_timed]
    yield from _in_portions([it for it in news if it.urgent])
    if stale := [it for it in waiting if it.is_stale(now)]:
        yield stale
    # What the owner asked for is not lost among what automations have to tell.
    yield from ([it] for it in news if not it.urgent and it.kind is not Kind.MESSAGE)
    yield from _in_portions(
        [it for it in news if not it.urgent and it.kind is Kind.MESSAGE]
    )


def _in_portions(news: list[Message]) -> list[list[Message]]:
    return [news] if len(news) > _MOST_ONE_BY_ONE else [[it] for it in news]


def carried(book: Book, device_id: str, now: datetime) -> list[Occurrence]:
    """Return what is ringing on a stick or should be, and what it is to ring next."""
    ringing = sorted(
        Occurrence(it.due, it.key, it.kind, it.text)
        for it in _ringing(book, device_id, now)[: CARRIED // 2]
        if it.key is not None
    )
    items = (
        it
        for it in book.items.values()
        if it.device_id == device_id and it.is_scheduled
    )
    soonest = heapq.nsmallest(CARRIED, items, key=_DUE)
    return [*islice(heapq.merge(ringing, *map(_occurrences, soonest)), CARRIED)]


def _ringing(book: Book, device_id: str, now: datetime) -> list[Message]:
    """Return the one that rang last, those still to ring, and then the rest.

    A stick takes the loss of one from its agenda for a cancellation.
    """
    rings = [it for it in open_messages(book, device_id) if it.kind.rings]
    said = sorted(
        (it for it in rings if it.said_at and now - it.said_at <= LONGEST_RING),
        key=attrgetter("said_at", "due"),
        reverse=True,
    )
    unsaid = (it for it in rings if not (it.said_at or it.is_stale(now)))
    return [*said[:1], *unsaid, *said[1:]]


def _occurrences(item: Item) -> Iterator[Occurrence]:
    for due in item.occurrences():
        yield Occurrence(due, item.key(due), item.kind, item.message)
