"""Checks the watches, in code, and reports each once."""

import asyncio
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial
import math
from typing import Final

from homeassistant.core import (
    CALLBACK_TYPE,
    Event,
    EventStateChangedData,
    HomeAssistant,
    State,
    callback,
)
from homeassistant.helpers.event import (
    TrackStates,
    async_track_state_change_filtered,
    async_track_time_interval,
)
from homeassistant.util import dt as dt_util

from ..base.card import Card, Icon
from ..base.wording import Words, async_get_words, sentences
from ..hermes import Gateway
from ..outdoors import Outdoors
from . import gauges
from .agenda import Agenda
from .book import Book
from .items import Item, Watch
from .scout import Scout

CHECK_EVERY: Final = timedelta(minutes=1)
CHECK_IN_AT_MOST_EVERY: Final = timedelta(hours=1)
_STEP_S = 300
_FETCH_EVERY = timedelta(minutes=10)


def say_value(words: Words, value: float | str, unit: str | None) -> str:
    """Say what a watch has read."""
    if isinstance(value, str):
        return value
    decimals = 2 if abs(value) < 1 else 1
    if unit and unit in words.entry("units"):
        return words.amount(value, unit, decimals)
    return f"{words.number(value, decimals)} {unit or ''}".strip()


class Watcher:
    """Reads entities as they change, and the outdoors every minute."""

    def __init__(
        self,
        hass: HomeAssistant,
        agenda: Agenda,
        outdoors: Outdoors,
        gateway: Gateway | None,
    ) -> None:
        """Watch nothing yet."""
        self._hass = hass
        self._agenda = agenda
        self._outdoors = outdoors
        self._scout = Scout(hass, gateway, self._report)
        self._watches: list[tuple[Item, Watch]] = []
        self._follow_entities: Callable[[TrackStates], None] = lambda _: None
        self._fetching: asyncio.Task[None] | None = None

    @callback
    def async_start(self) -> CALLBACK_TYPE:
        """Start watching, and return what stops it."""
        hass = self._hass
        tracker = async_track_state_change_filtered(
            hass, TrackStates(False, set(), set()), self._entity_changed
        )
        self._follow_entities = tracker.async_update_listeners
        subscriptions = (
            tracker.async_remove,
            self._agenda.ledger.on_change.async_add(self._follow_book),
            async_track_time_interval(hass, self._tick, CHECK_EVERY),
            async_track_time_interval(hass, self._fetch, _FETCH_EVERY),
        )
        self._follow_book()
        self._fetch()

        def stop() -> None:
            for unsubscribe in subscriptions:
                unsubscribe()
            self._scout.stop()
            if self._fetching is not None:
                self._fetching.cancel()

        return stop

    def read(self, watch: Watch) -> float | str | None:
        """Return a watch's present value, if it is known."""
        if watch.entity_id is not None:
            return gauges.read_entity(watch, self._hass.states.get(watch.entity_id))
        return (
            None if watch.is_in_words else gauges.read_outdoors(watch, self._outdoors)
        )

    def subject(self, watch: Watch) -> str:
        """Name what a watch is on: "the wind at Pillar Point"."""
        words = async_get_words(self._hass)
        if watch.entity_id is not None:
            state = self._hass.states.get(watch.entity_id)
            return state.name if state else watch.entity_id
        assert watch.place is not None
        form = "chance" if watch.unit == "%" else watch.quantity
        subject, name = words(f"watch.subject.{form}"), watch.place.name
        if words.is_one_of(name, "place.home"):
            return subject
        return words("watch.at", subject=subject, place=name)

    def check_in_at(self, device_id: str) -> datetime | None:
        """Return when a sleeping stick should next look in for its watches."""
        earliest = dt_util.utcnow() + CHECK_IN_AT_MOST_EVERY
        moments = []
        for item, watch in self._watches:
            if item.device_id != device_id:
                continue
            moment: datetime | None = max(watch.start, earliest)
            if moment and watch.quantity is not None:
                moment = gauges.may_be_met_at(watch, self._outdoors, moment)
            if moment and moment < item.due + CHECK_IN_AT_MOST_EVERY:
                moments.append(
                    moment if item.urgent else self._agenda.quiet.release(moment)
                )
        if not moments:
            return None
        # It moves with the clock, and a stick need not be told of each second.
        return dt_util.utc_from_timestamp(
            math.ceil(min(moments).timestamp() / _STEP_S) * _STEP_S
        )

    @callback
    def async_check(self, device_id: str | None = None) -> None:
        """Report the watches that are met, and drop those whose span is over."""
        for item, watch in self._watches:
            if device_id in (None, item.device_id):
                self._check(item, watch, self.read(watch))
        now = dt_util.utcnow()
        self._scout.look(
            item
            for item, watch in self._watches
            if watch.is_in_words and watch.start <= now < item.due
        )

    @callback
    def _tick(self, _now: datetime) -> None:
        self.async_check()

    def _check(self, item: Item, watch: Watch, value: float | str | None) -> None:
        agenda, now = self._agenda, dt_util.utcnow()
        if now >= item.due and self._scout.end(item):
            return
        if now >= item.due:
            agenda.ledger.async_note(
                lambda book: book.items.get(item.id) == item and book.items.pop(item.id)
            )
        elif now >= watch.start and value is not None and gauges.holds(watch, value):
            words = async_get_words(self._hass)
            said = say_value(words, value, watch.unit)
            found = sentences(
                words("watch.is", subject=self.subject(watch), value=said)
            )
            self._report(item, found, None)

    def _report(self, item: Item, found: str, failure: str | None) -> None:
        """End a watch with what was found, or with why it cannot go on."""
        assert item.watch is not None
        words, agenda = async_get_words(self._hass), self._agenda
        text = found if failure else item.watch.message or found
        title, icon = (
            ("failed", Icon.ERROR) if failure else ("watch.card.met", Icon.BELL)
        )
        agenda.ledger.async_note(
            partial(
                Book.fire,
                item=item,
                now=dt_util.utcnow(),
                phone_at=agenda.phone_time(item.device_id, is_urgent=item.urgent),
                text=text,
                card=Card(words(title), (text, item.message), icon),
                details=sentences(
                    found, words("watch.was_for", condition=item.message)
                ),
                failure=failure,
            )
        )

    @callback
    def _follow_book(self) -> None:
        items = self._agenda.book.items.values()
        watches = [(item, item.watch) for item in items if item.watch]
        if watches != self._watches:
            self._watches = watches
            entity_ids = {it.entity_id for _, it in watches if it.entity_id}
            self._follow_entities(TrackStates(False, entity_ids, set()))
            self.async_check()

    @callback
    def _entity_changed(self, event: Event[EventStateChangedData]) -> None:
        state: State | None = event.data["new_state"]
        for item, watch in self._watches:
            if watch.entity_id == event.data["entity_id"]:
                self._check(item, watch, gauges.read_entity(watch, state))

    @callback
    def _fetch(self, _now: object = None) -> None:
        if self._watches and (self._fetching is None or self._fetching.done()):
            self._fetching = self._hass.async_create_background_task(
                self._async_fetch(), "kai watches"
            )

    async def _async_fetch(self) -> None:
        for _, watch in self._watches:
            if watch.place is not None:
                await gauges.async_refresh(watch, self._outdoors)
        self.async_check()
