"""Fires what is due, and knows which way it will go."""

import asyncio
from collections.abc import Callable, Coroutine, Iterable
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial
from operator import attrgetter
from typing import Any, Final

from homeassistant.const import EVENT_CORE_CONFIG_UPDATE
from homeassistant.core import CALLBACK_TYPE, HomeAssistant, callback
from homeassistant.helpers.event import async_call_later
from homeassistant.helpers.start import async_at_started
from homeassistant.util import dt as dt_util

from ..base.listeners import Listeners
from ..base.settings import Settings
from .book import Book
from .clock import Clock
from .corrections import follow_step, follow_zone, rewind, run_ahead
from .fallback import Fallback
from .items import ACKNOWLEDGE_WITHIN, Item, Kind, Message
from .ledger import Ledger
from .phone import Phone
from .quiet import QuietHours
from .roster import Roster

# A step of the clock is noticed within this.
LOOK_EVERY: Final = timedelta(seconds=10)
PREPARE_AHEAD: Final = timedelta(minutes=3)
# More would hold up the event loop. The rest follow with the next write.
_MOST_AT_ONCE = 100
_WORTH_WAITING = timedelta(minutes=4)

# Returns the fields of a briefing's message, and does not raise.
type Compose = Callable[[Item], Coroutine[Any, Any, dict[str, Any]]]


class Agenda:
    """Keeps the time for the ledger."""

    def __init__(
        self, hass: HomeAssistant, settings: Settings, phone: Phone, quiet: QuietHours
    ) -> None:
        """Start with nothing due."""
        self.ledger = Ledger(hass)
        self.roster = Roster(hass, settings)
        self.phone = phone
        self.quiet = quiet
        self.clock = Clock(self._follow_step)
        self.on_step = Listeners[[]]()
        self._hass = hass
        self._fallback = Fallback(hass, self.ledger, phone, settings)
        self._loaded_seeds: set[int] = set()
        self._compose: Compose | None = None
        self._briefings: dict[Item, asyncio.Task[dict[str, Any]]] = {}
        self._subscriptions: list[CALLBACK_TYPE] = []
        self._cancel_look: CALLBACK_TYPE = lambda: None

    @property
    def book(self) -> Book:
        """Return the agenda and the inbox as they stand."""
        return self.ledger.book

    async def async_load(self) -> None:
        """Read what was stored."""
        await self.ledger.async_load()
        self._loaded_seeds = {item.seed for item in self.book.items.values()}
        await self.roster.async_load()
        await self._async_follow_zone()

    @callback
    def async_start(self, compose: Compose) -> None:
        """Keep time from when HA has started, as phones and triggers need that."""

        @callback
        def start(_hass: HomeAssistant) -> None:
            self._compose = compose
            self._fallback.async_start()
            self._look()

        self._subscriptions = [
            self.ledger.on_change.async_add(self._look),
            self._hass.bus.async_listen(
                EVENT_CORE_CONFIG_UPDATE, self._async_follow_zone
            ),
            async_at_started(self._hass, start),
        ]

    async def async_close(self) -> None:
        """Stop keeping time, and finish what is under way."""
        self._compose = None
        for unsubscribe in (*self._subscriptions, self._cancel_look):
            unsubscribe()
        for task in self._briefings.values():
            task.cancel()
        await self._fallback.async_close()
        await self.ledger.async_close()
        await self.roster.async_save()

    @callback
    def async_set_sticks(self, device_ids: Iterable[str]) -> None:
        """Take the sticks, the default first, and reroute what has lost its own."""
        roster = self.roster
        roster.set_sticks(device_ids)

        def strays[T: Item | Message](entries: dict[str, T]) -> dict[str, T]:
            return {
                it.id: replace(it, device_id=device_id)
                for it in entries.values()
                if it.device_id not in roster.device_ids
                and (device_id := roster.stick_for(it.owner)) != it.device_id
            }

        def reroute(book: Book) -> None:
            book.items |= strays(book.items)
            book.messages |= strays(book.messages)

        if [*strays(self.book.items), *strays(self.book.messages)]:
            self.ledger.async_note(reroute)

    async def async_put(self, item: Item) -> Item:
        """Store an item and return it as it was stored, or raise."""
        return await self.ledger.async_commit(
            lambda book: book.put(item, dt_util.utcnow())
        )

    def route_news(self, owner: str, device_id: str | None) -> str:
        """Return which way news that cannot wait would go now."""
        return "stick" if device_id in self.roster.linked else self.phone.route(owner)

    def route(self, item: Item) -> str:
        """Return which way an item's next occurrence will go."""
        roster, device_id = self.roster, item.device_id
        if roster.holds(device_id, item.key(item.due)) or roster.learns_by(
            device_id, item.due
        ):
            return "stick"
        return self.phone.route(item.owner)

    def phone_time(
        self, device_id: str | None, key: int = 0, *, is_urgent: bool = True
    ) -> datetime:
        """Return until when a stick has the chance to deliver what is due now."""
        now, roster = dt_util.utcnow(), self.roster
        has_chance = device_id in roster.linked or roster.holds(device_id, key)
        # A stick that is about to look in is worth waiting for.
        if not (has_chance or key) and roster.learns_by(
            device_id, now + _WORTH_WAITING
        ):
            now, has_chance = now + _WORTH_WAITING, True
        start = now if is_urgent else self.quiet.release(now)
        return start + ACKNOWLEDGE_WITHIN * has_chance

    @callback
    def _look(self, _cause: object = None) -> None:
        """Do what is due, and arrange to look again."""
        now = self.clock.now()
        if self._compose is None or self.ledger.is_busy:
            return
        if run_ahead(self.book, now):
            self.ledger.async_note(partial(rewind, now=now))
        items = sorted(
            (it for it in self.book.items.values() if it.is_scheduled),
            key=attrgetter("due"),
        )
        moments = [self._attend(it, self._compose, now) for it in items[:_MOST_AT_ONCE]]
        moments.append(self._fallback.attend(now))
        for item in self._briefings.copy():
            if self.book.items.get(item.id) != item:
                self._briefings.pop(item).cancel()
        wait = min([LOOK_EVERY, *(moment - now for moment in moments if moment)])
        self._cancel_look()
        self._cancel_look = async_call_later(self._hass, wait, self._look)

    def _attend(self, item: Item, compose: Compose, now: datetime) -> datetime | None:
        """Prepare or fire an item, and return when it next needs that."""
        task = None
        if item.kind is Kind.BRIEFING and item.due - PREPARE_AHEAD <= now:
            task = self._briefings.get(item) or self._prepare(item, compose)
        if item.due > now:
            return item.due
        if task is None or task.done():
            phone_at = self.phone_time(item.device_id, item.key(item.due))
            fields = task.result() if task else {}
            self.ledger.async_note(
                lambda book: book.fire(item, now, phone_at, **fields)
            )
        return None

    def _prepare(self, item: Item, compose: Compose) -> asyncio.Task[dict[str, Any]]:
        task = self._briefings[item] = self._hass.async_create_background_task(
            compose(item), "kai briefing", eager_start=False
        )
        task.add_done_callback(self._look)
        return task

    def _follow_step(self, step: timedelta) -> None:
        # With no battery, a clock starts behind and is stepped forward. What was set
        # before that start already has the right time.
        exempt = self._loaded_seeds if step > timedelta() else ()
        counting = [
            it for it in self.book.items.values() if it.length and it.seed not in exempt
        ]
        if counting or any(it.phone_at for it in self.book.messages.values()):
            self.ledger.async_note(partial(follow_step, step=step, counting=counting))
        self.on_step.notify()

    async def _async_follow_zone(self, _event: object = None) -> None:
        if (name := self._hass.config.time_zone) == self.book.zone:
            return
        old = await dt_util.async_get_time_zone(was := self.book.zone)
        new = dt_util.get_default_time_zone()
        self.ledger.async_note(
            lambda book: follow_zone(book, name, old, new) if book.zone == was else None
        )
