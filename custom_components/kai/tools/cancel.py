"""The `cancel` tool."""

from collections.abc import Sequence
from datetime import timedelta

from homeassistant.util.json import JsonObjectType
import probatio

from ..agenda.book import Book
from ..agenda.inbox import LONGEST_RING
from ..agenda.items import (
    Item,
    Kind,
    Message,
    Stage,
)
from ..base.card import Card, Icon
from ..base.wording import sentences
from .picking import WHAT, WHICH, Wish, heard_within, items_of, messages_of
from .scheduling import (
    stick_still_holds,
    teller_of,
)
from .tool import Caller, Result, Tool

_MOST_SPOKEN = 4
_JUST_SET = timedelta(minutes=10)
# A press silences an alarm before the owner can say "stop the alarm".
_JUST_ANSWERED = timedelta(seconds=45)


def _to_cancel(caller: Caller, wish: Wish) -> Sequence[Item | Message]:
    items = items_of(caller)
    if wish.is_that:
        since = teller_of(caller).now - _JUST_SET
        fresh = [item for item in items if item.stored_at > since]
        return sorted(fresh, key=lambda it: it.stored_at)[-1:] or wish.any().choose(
            items
        )
    unheard = [it for it in messages_of(caller) if it.is_open]
    if Kind.MESSAGE in wish.kinds and wish.find(unheard):
        return wish.choose(unheard)
    ids = {item.id for item in items}
    loose = [it for it in unheard if it.item_id not in ids]
    # What has already rung is meant only if nothing that is still to come fits.
    pending: list[Item | Message] = [
        *items,
        *(it for it in loose if it.stage is Stage.WAITING or wish.wants_all),
    ]
    return wish.choose(pending if wish.find(pending) else [*loose])


async def _async_cancel(caller: Caller, what: str) -> Result:
    wish, words, teller = Wish.read(caller, what), caller.words, teller_of(caller)
    if ringing := _just_rung(caller, wish):
        return await _async_stop(caller, ringing)
    chosen = _to_cancel(caller, wish)
    is_held = any(stick_still_holds(caller, entry) for entry in chosen)

    def cancel(book: Book) -> None:
        for entry in chosen:
            book.cancel(entry)

    await caller.kit.agenda.ledger.async_commit(cancel)
    named = [teller.entry(entry) for entry in chosen[:_MOST_SPOKEN]]
    form = "cancelled" if len(named) == len(chosen) else "cancelled_many"
    speech = words(f"agenda.{form}", list=words.join(named), count=len(chosen))
    return Result(
        {"cancelled": [*map(_brief_row, chosen)], "still_on_stick": is_held},
        sentences(speech, words("agenda.still_held") * is_held),
        Card(words("agenda.card.cancelled"), tuple(map(sentences, named)), Icon.BELL),
        {},
    )


def _brief_row(entry: Item | Message) -> JsonObjectType:
    if isinstance(entry, Item):
        return {"id": entry.id, "kind": entry.kind.value, "message": entry.message}
    return {
        "id": entry.item_id or entry.id,
        "kind": entry.kind.value,
        "message": entry.text,
    }


def _just_rung(caller: Caller, wish: Wish) -> Message | None:
    """Return what the owner is stopping, so that tomorrow's alarm is not cancelled."""
    if caller.is_action or wish.wants_all:
        return None
    now, items = teller_of(caller).now, items_of(caller)
    latest = max((item.stored_at for item in items), default=None)
    rung = [
        it
        for it in heard_within(caller, LONGEST_RING)
        if it.kind.rings
        and it.said_at is not None
        and (it.is_open or now - it.said_at <= _JUST_ANSWERED)
        and (latest is None or latest < it.said_at)
    ]
    return next(iter(rung if wish.is_that else wish.find(rung)), None)


async def _async_stop(caller: Caller, message: Message) -> Result:
    words, teller, agenda = caller.words, teller_of(caller), caller.kit.agenda
    await agenda.ledger.async_commit(lambda book: book.dismiss(message, teller.now))
    repeat = agenda.book.items.get(message.item_id or "")
    return Result(
        {"cancelled": [_brief_row(message)], "still_on_stick": False},
        sentences(
            words("agenda.stopped", name=teller.name(message)),
            words("agenda.still_repeats", bound=teller.bound(repeat.due))
            if repeat
            else "",
        ),
        Card(words("agenda.card.stopped"), (message.text,), Icon.BELL),
        {},
    )


CANCEL = Tool(
    name="cancel",
    description="Cancels or stops something on the agenda, or clears messages.",
    schema=probatio.Schema({probatio.Required("what", description=WHICH): WHAT}),
    acts=True,
    run=_async_cancel,
)
