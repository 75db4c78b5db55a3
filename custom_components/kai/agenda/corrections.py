"""Mending the book after the clock has been stepped, or the time zone changed."""

from collections.abc import Collection
from dataclasses import replace
from datetime import datetime, timedelta, tzinfo

from homeassistant.util import dt as dt_util

from ..when import localize
from .book import Book
from .items import STALE_AFTER, Item, Message, seed_of


def follow_step(book: Book, step: timedelta, counting: Collection[Item]) -> None:
    """Keep what counts down as it was."""
    for item in counting:
        if book.items.get(item.id) == item:
            book.items[item.id] = replace(
                item, due=item.due + step, stored_at=item.stored_at + step
            )
    for message in book.messages.values():
        if message.phone_at is not None:
            book.change(message, phone_at=message.phone_at + step)


def run_ahead(book: Book, now: datetime) -> list[Item | Message]:
    """Return what was fired by a clock that had been set to the future."""
    limit = now + STALE_AFTER
    entries: list[Item | Message] = [*book.items.values(), *book.messages.values()]
    return [it for it in entries if (it.fired_at or now) > limit]


def rewind(book: Book, now: datetime) -> None:
    """Put all that back on the agenda, if its time is still to come."""
    for entry in run_ahead(book, now):
        if isinstance(entry, Item):
            book.move_on(replace(entry, fired_at=None), now)
        elif (
            entry.kind.rings
            and entry.due > now
            and entry.is_stale(entry.fired_at or now)
            and entry.item_id not in book.items
        ):
            # It was only ever summed up as missed, which it was not.
            del book.messages[entry.id]
            item = Item(
                id=entry.item_id or entry.id,
                kind=entry.kind,
                message=entry.text,
                owner=entry.owner,
                device_id=entry.device_id,
                due=entry.due,
                seed=seed_of(entry.id),
                stored_at=now,
            )
            book.items[item.id] = item
        elif entry.due > now + timedelta(days=1):
            del book.messages[entry.id]
        else:
            # Its key stays known, so that the same occurrence does not ring again.
            book.change(entry, fired_at=None)


def follow_zone(book: Book, name: str, old: tzinfo | None, new: tzinfo) -> None:
    """Keep repeats at their time on the wall, so that none is skipped or doubled."""
    book.zone = name
    for item in book.items.values():
        if item.repeat and not item.repeat.step:
            due = localize(item.due.astimezone(old).replace(tzinfo=None), new)
            book.items[item.id] = replace(item, due=dt_util.as_utc(due))
