"""The items and messages that a caller may see and touch."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import timedelta

from ..agenda.items import Item, Message
from ..base.settings import HOUSEHOLD, PERSON, person_id
from .scheduling import as_recipient, teller_of
from .tool import Caller


def _callers[T: Item | Message](caller: Caller, entries: Iterable[T]) -> list[T]:
    """Return what is the caller's, in order of time. It is never another person's."""
    if caller.speaks_for_all:
        return sorted(entries, key=lambda it: it.due)
    people = {person_id(it) for it in caller.hass.states.async_all(PERSON)}
    own, shares_all = caller.own_ids, not (caller.owner and caller.is_stick)

    def is_shared(owner: str) -> bool:
        # What a deleted person has left still rings, so someone must reach it.
        return owner == HOUSEHOLD or not (owner in people or caller.is_confined)

    return sorted(
        (
            it
            for it in entries
            if it.owner in own
            or (
                is_shared(it.owner) and (shares_all or it.device_id == caller.device_id)
            )
        ),
        key=lambda it: it.due,
    )


def items_of(caller: Caller) -> list[Item]:
    """Return the caller's items."""
    return _callers(caller, caller.kit.agenda.book.items.values())


def messages_of(caller: Caller) -> list[Message]:
    """Return the caller's messages."""
    return _callers(caller, caller.kit.agenda.book.messages.values())


def heard_within(caller: Caller, age: timedelta) -> list[Message]:
    """Return what the caller has heard lately, latest first. A stick's own counts."""
    book, now = caller.kit.agenda.book, teller_of(caller).now
    here = (it for it in book.messages.values() if it.device_id == caller.device_id)
    heard = {
        it.id: it for it in (*messages_of(caller), *(here if caller.device_id else ()))
    }
    moments = {
        it: it.said_at or it.due for it in heard.values() if it.said_at or it.kind.rings
    }
    return sorted(
        (it for it in moments if now - moments[it] <= age), key=moments.__getitem__
    )[::-1]


def reach_of(caller: Caller, what: str) -> Caller:
    """Return as whom something is changed. Only an id reaches another person's."""
    book = caller.kit.agenda.book
    ids = (it.item_id for it in book.messages.values())
    is_an_id = what in book.items or what in book.messages or what in ids
    if is_an_id or not caller.speaks_for_all:
        return caller
    return replace(as_recipient(caller), device_id=None)
