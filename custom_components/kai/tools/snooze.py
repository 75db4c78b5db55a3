"""The tools that put something off."""

from datetime import datetime, timedelta
from typing import Any

import probatio

from ..agenda.book import Book
from ..agenda.inbox import LONGEST_RING
from ..agenda.items import (
    SNOOZE as USUAL_SNOOZE,
    STALE_AFTER,
    Item,
    Kind,
    Message,
)
from ..base.card import Card, Icon
from ..base.errors import refusal
from ..base.wording import sentences
from .picking import WHAT, WHICH, Wish, heard_within, items_of, messages_of
from .scheduling import (
    WHEN,
    phrase,
    read_when,
    row,
    say_route,
    stick_still_holds,
    teller_of,
    whole_second,
)
from .tool import Caller, Result, Tool


def _to_snooze(caller: Caller, wish: Wish) -> Item | Message:
    """Return what has rung or been said, and failing that, what is still to come."""
    heard = heard_within(caller, STALE_AFTER)
    missed = [it for it in messages_of(caller)[::-1] if it.is_open and it.kind.rings]
    items = [item for item in items_of(caller) if item.is_scheduled]
    if wish.is_that:
        if not (heard or missed or items):
            raise refusal("nothing_to_snooze")
        return [*heard, *missed][0] if heard or missed else wish.any().choose(items)[0]
    now = teller_of(caller).now
    fresh = [
        it for it in heard if it.is_open or now - (it.said_at or it.due) <= LONGEST_RING
    ]
    if found := wish.find(fresh) or (
        not wish.find(items) and wish.find([*heard, *missed])
    ):
        return found[0]
    return wish.choose(items)[0]


async def _async_snooze(
    caller: Caller, what: str = "", when: str | None = None
) -> Result:
    words, teller = caller.words, teller_of(caller)
    entry = _to_snooze(caller, Wish.read(caller, what))
    schedule = read_when(caller, when or phrase(USUAL_SNOOZE), entry.kind)
    if schedule.repeat:
        raise refusal("snooze_repeats")
    is_held, due = stick_still_holds(caller, entry), schedule.first

    def snooze(book: Book) -> Item:
        if isinstance(entry, Message):
            return book.snooze(entry, due, teller.now, schedule.length)
        if schedule.is_bare and schedule.length:
            return book.postpone(entry, entry.due + schedule.length)
        return book.postpone(entry, due, length=schedule.length, stored_at=teller.now)

    item = await caller.kit.agenda.ledger.async_commit(snooze)
    speech = words(
        "agenda.snoozed", name=teller.name(entry), bound=teller.bound(item.due)
    )
    card = Card(
        words("agenda.card.snoozed"), (teller.label(item.due), item.message), Icon.BELL
    )
    return _moved(caller, item, speech, card, is_held=is_held)


async def _async_adjust_timer(
    caller: Caller, change: str, what: str = "", amount: str | None = None
) -> Result:
    teller = teller_of(caller)
    timers = [it for it in items_of(caller) if it.kind is Kind.TIMER and not it.repeat]
    wish = Wish.read(caller, what or teller.kind(Kind.TIMER))
    if change == "resume":
        timers = [it for it in timers if it.paused_with] or timers
    timer = wish.choose(timers)[0]
    left = timer.paused_with or timer.due - teller.now
    if change in ("add", "remove"):
        if (
            amount is None
            or (by := read_when(caller, amount, Kind.TIMER).length) is None
        ):
            raise refusal("no_amount")
        left = left + by if change == "add" else left - by
    left = max(left, timedelta(seconds=1))
    is_paused = change == "pause" or (change != "resume" and timer.paused_with)
    due: datetime = whole_second(teller.now + left - timedelta.resolution)
    is_held = stick_still_holds(caller, timer)
    item = await caller.kit.agenda.ledger.async_commit(
        lambda book: book.postpone(timer, due, paused_with=left if is_paused else None)
    )
    speech = caller.words("agenda.adjusted", entry=teller.entry(item))
    card = Card(
        sentences(teller.kind(item.kind)), (teller.agenda_line(item),), Icon.BELL
    )
    return _moved(caller, item, speech, card, is_held=is_held)


def _moved(
    caller: Caller, item: Item, speech: str, card: Card, *, is_held: bool
) -> Result:
    held = caller.words("agenda.still_held") if is_held else ""
    route = say_route(caller, item) if item.is_scheduled else ""
    data: dict[str, Any] = {**row(caller, item), "still_on_stick": is_held}
    return Result(data, sentences(speech, held, route), card, {})


SNOOZE = Tool(
    name="snooze",
    description="Has what just rang ring again later, or moves what is still to come.",
    schema=probatio.Schema(
        {
            probatio.Optional("what", description=WHICH): WHAT,
            probatio.Optional("when", description=WHEN): phrase,
        }
    ),
    acts=True,
    run=_async_snooze,
)
ADJUST_TIMER = Tool(
    name="adjust_timer",
    description="Pauses or resumes a timer, or adds or removes time.",
    schema=probatio.Schema(
        {
            probatio.Required("change"): probatio.All(
                probatio.Lower, probatio.In(["pause", "resume", "add", "remove"])
            ),
            probatio.Optional("what", description=WHICH): WHAT,
            probatio.Optional("amount", description="Such as '5 minutes'."): phrase,
        }
    ),
    acts=True,
    run=_async_adjust_timer,
)
