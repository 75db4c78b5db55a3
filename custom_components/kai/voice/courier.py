"""Takes the inbox to one stick, and brings back what its owner did."""

import asyncio
from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import partial
from typing import TYPE_CHECKING

from homeassistant.core import CALLBACK_TYPE, HomeAssistant, callback
from homeassistant.helpers.event import async_call_later, async_track_time_interval
from homeassistant.util import dt as dt_util

from ..agenda.book import Book
from ..agenda.inbox import deliveries, open_messages
from ..agenda.items import ACKNOWLEDGE_WITHIN, Message, Stage
from ..agenda.manners import Manners, Situation
from ..agenda.rings import Ring, settle, unsettled
from ..agenda.telling import MOST_SUMMED_UP, Teller
from ..base.wording import async_get_words
from ..link import wire
from ..tools.kit import Kit
from .announcement import Announcement
from .satchel import sound_of
from .turn import Turn

if TYPE_CHECKING:
    from .stick import Stick

# A stick remembers 32 occurrences, and a summary must not push all of them out.
_MOST_KEYS = 16
_MOST_RINGS = 256
# A stick is kept awake for what it can say within this.
_WORTH_WAITING = timedelta(seconds=3)
# A stick on USB never hangs up, and its crystal gains or loses a second or two a day.
_TELL_TIME_EVERY = timedelta(hours=1)
_LOOK_WHILE_BUSY = timedelta(seconds=5)


class Courier:
    """Looks again at every change, and starts at most one turn."""

    def __init__(self, hass: HomeAssistant, stick: Stick, kit: Kit) -> None:
        """Follow the agenda."""
        self._hass = hass
        self._stick = stick
        self._device_id = stick.pairing.device_id
        self._agenda = kit.agenda
        self._watcher = kit.watcher
        self._tasks = kit.tasks
        self._manners = Manners(kit.agenda.quiet)
        self._rings: dict[int, Ring] = {}
        self._is_attended = False
        self._in_hand: tuple[Sequence[Message], asyncio.Event] | None = None
        self._summed_up: list[str] = []
        self._cancel_look: CALLBACK_TYPE = lambda: None
        self._subscriptions = (
            kit.agenda.ledger.on_change.async_add(self.async_attend),
            kit.agenda.on_step.async_add(self._clock_stepped),
            async_track_time_interval(hass, self._tell_time, _TELL_TIME_EVERY),
        )

    @callback
    def async_close(self) -> None:
        """Stop following the agenda."""
        for unsubscribe in (*self._subscriptions, self._cancel_look):
            unsubscribe()

    def link_up(self) -> bytes:
        """Return the first plan. The rest waits for the stick's status."""
        self._stick.satchel.reset()
        self._rings, self._is_attended = {}, False
        self._manners.forgive()
        self._agenda.roster.linked.add(self._device_id)
        self._watcher.async_check(self._device_id)
        return self._plan(
            open_messages(self._agenda.book, self._device_id), may_sleep=False
        )

    def link_down(self) -> None:
        """Remember when the stick will be back."""
        self._agenda.roster.linked.discard(self._device_id)
        self._stick.satchel.note_whereabouts()
        self._stick.satchel.reset()
        self._cancel_look()

    def take_rings(self, rang: wire.Rang) -> None:
        """Learn what the stick has rung, and what its owner did about it."""
        for key, response, at in rang.entries:
            # A stick that had lost the time says 0.
            moment = dt_util.utc_from_timestamp(at) if at else dt_util.utcnow()
            self._rings[key] = Ring(response, moment)
        self._rings = dict([*self._rings.items()][-_MOST_RINGS:])
        self.async_attend()

    def note_press(self) -> None:
        """Take a press after a summary as the acknowledgement of all that it named."""
        self._is_attended = True
        messages, now = self._agenda.book.messages, dt_util.utcnow()
        if named := [
            it.id
            for it in filter(None, map(messages.get, self._summed_up))
            if now - (it.said_at or now) <= ACKNOWLEDGE_WITHIN
        ]:
            self._advance(named, Stage.DONE)
        self._summed_up = []

    def turn_ended(self, *, was_owners: bool) -> None:
        """Go on, once an answer has had time to sink in."""
        if was_owners:
            self._manners.answered(dt_util.utcnow())
        self.async_attend()

    @callback
    def async_attend(self, _now: object = None) -> None:
        """Settle with the stick, send it what it lacks, and say what comes next."""
        stick, ledger = self._stick, self._agenda.ledger
        if stick.link is None or stick.satchel.stock is None:
            return
        if self._in_hand and not any(
            it.id in ledger.book.messages for it in self._in_hand[0]
        ):
            self._in_hand[1].set()
        if ledger.is_busy:
            return
        now = dt_util.utcnow()
        if unsettled(ledger.book, self._device_id, self._rings):
            ledger.async_note(
                partial(
                    settle,
                    device_id=self._device_id,
                    rings={**self._rings},
                    now=now,
                )
            )
            return
        is_packed = stick.satchel.pack(now)
        messages = open_messages(ledger.book, self._device_id)
        next_at = self._deliver(messages, now)
        self._cancel_look()
        if next_at is not None:
            self._cancel_look = async_call_later(
                self._hass, next_at - now, self.async_attend
            )
        is_idle = not (stick.is_busy or stick.approver.is_asking) and (
            next_at is None or next_at > now + _WORTH_WAITING
        )
        if plan := self._plan(messages, may_sleep=is_packed and is_idle):
            stick.link.send(plan)

    def _deliver(self, messages: list[Message], now: datetime) -> datetime | None:
        """Start the most pressing delivery that may be made, or return when one may."""
        stick, moments = self._stick, []
        for delivery in deliveries(messages, now):
            is_asked = stick.approver.is_asking and not delivery[0].kind.rings
            if stick.is_busy or self._in_hand or is_asked:
                return now + _LOOK_WHILE_BUSY
            assert stick.satchel.stock is not None
            situation = Situation(
                now=now,
                book=self._agenda.book,
                speaker=stick.settings.speaker,
                usb=stick.satchel.stock.is_on_usb,
                is_attended=self._is_attended,
            )
            if (moment := self._manners.earliest(delivery, situation)) is None:
                continue
            if moment <= now:
                self._start(delivery, now)
                return None
            moments.append(moment)
        return min(moments, default=None)

    def _start(self, messages: Sequence[Message], now: datetime) -> None:
        teller, first = Teller(async_get_words(self._hass), now), messages[0]
        is_summary = len(messages) > 1 or first.is_stale(now)
        speech, card = (
            teller.summary(messages)
            if is_summary
            else (teller.speech(first), teller.card(first))
        )
        announcement = Announcement(
            text=speech, media_id=None if is_summary else first.media_id
        )
        self._in_hand = messages, asyncio.Event()
        turn, task = self._stick.async_start_own_turn(
            partial(
                self._stick.dialogue.async_deliver, announcement, card, self._in_hand[1]
            ),
            awaits_answer=False,
            sound=wire.Sound.NEWS if is_summary else sound_of(first.kind),
            keys=[it.key for it in messages if it.key][-_MOST_KEYS:],
        )
        link = self._stick.link

        def finish(_task: asyncio.Task[None]) -> None:
            self._in_hand = None
            self._finish(
                messages,
                turn,
                now,
                is_summary=is_summary,
                is_linked=link is self._stick.link,
            )
            self.async_attend()

        task.add_done_callback(finish)

    def _finish(
        self,
        messages: Sequence[Message],
        turn: Turn,
        began: datetime,
        *,
        is_summary: bool,
        is_linked: bool,
    ) -> None:
        """Note what came of a turn. Only news that was played to its end is done."""
        now, first = dt_util.utcnow(), messages[0]
        if not turn.accepted.is_set():
            self._manners.refused(now)
            return
        self._manners.spoke(first, began, now)
        if is_summary and first.kind.is_timed and turn.played.is_set():
            self._summed_up = [it.id for it in messages[-MOST_SUMMED_UP:]]
        # Of a ring that was cut short, the stick itself says whether it had sounded.
        if turn.played.is_set() or (is_linked and (is_summary or not first.kind.rings)):
            is_done = turn.played.is_set() and not (is_summary or first.kind.rings)
            self._advance(
                [it.id for it in messages], Stage.DONE if is_done else Stage.OFFERED
            )

    def _advance(self, message_ids: list[str], stage: Stage) -> None:
        self._agenda.ledger.async_note(
            partial(
                Book.advance, message_ids=message_ids, stage=stage, now=dt_util.utcnow()
            )
        )

    def _plan(self, messages: list[Message], *, may_sleep: bool) -> bytes:
        """Return the plan. A stick comes back for what quiet hours have held."""
        now = dt_util.utcnow()
        check_ins = [
            it.check_in_at(self._device_id) for it in (self._watcher, self._tasks)
        ]
        if (release := self._agenda.quiet.release(now)) > now and any(
            deliveries(messages, now)
        ):
            check_ins.append(release)
        check_in_at = min(filter(None, check_ins), default=None)
        return self._stick.satchel.plan(check_in_at, len(messages), may_sleep=may_sleep)

    def _clock_stepped(self) -> None:
        self._manners.forgive()
        self._tell_time()

    @callback
    def _tell_time(self, _now: object = None) -> None:
        self._stick.satchel.forget_plan()
        self.async_attend()
