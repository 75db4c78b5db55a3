"""The agenda and the inbox, and every change to them. It is pure."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta, tzinfo
from enum import IntEnum, StrEnum, auto
from typing import Any, Final, NamedTuple

from homeassistant.util import dt as dt_util

from ..base.errors import refusal
from ..when import localize
from .items import SNOOZE, STALE_AFTER, Item, Kind, Message, Stage, seed_of

MAX_ITEMS: Final = 2000
MAX_WATCHES: Final = 200
MAX_WAITING: Final = 1000
KEPT_DONE: Final = 200
# An unheard message that a phone or an automation has had is kept for this long.
_KEPT_ELSEWHERE = timedelta(days=30)
_SNOOZED = "/snoozed"
_LAST_KEY = 2**32 - 1


class Happening(StrEnum):
    """What an automation can be triggered by."""

    REMINDER_FIRED = auto()
    REMINDER_ACKNOWLEDGED = auto()
    REMINDER_MISSED = auto()
    WATCH_MET = auto()
    TASK_FINISHED = auto()


class Response(IntEnum):
    """What the owner did about something that rang."""

    NONE = 0
    ACKNOWLEDGED = 1
    SNOOZED = 2


class Ring(NamedTuple):
    """What a stick remembers of one occurrence."""

    response: int
    at: datetime


@dataclass(slots=True)
class Book:
    """Changed only as a draft. A method that raises has changed nothing."""

    zone: str
    items: dict[str, Item] = field(default_factory=dict)
    messages: dict[str, Message] = field(default_factory=dict)
    happenings: list[tuple[Happening, Message]] = field(default_factory=list)

    def draft(self) -> Book:
        """Return a copy to change."""
        return Book(self.zone, {**self.items}, {**self.messages})

    def put(self, item: Item, now: datetime) -> Item:
        """Add an item, or replace the one that has its id."""
        old = self.items.get(item.id)
        if old is None and len(self.items) >= MAX_ITEMS:
            raise refusal("too_many_items", limit=f"{MAX_ITEMS:,}")
        watches = (it for it in self.items.values() if it.watch and it is not old)
        if item.watch and len([*watches]) >= MAX_WATCHES:
            raise refusal("too_many_watches", limit=str(MAX_WATCHES))
        # An automation that runs as HA starts must not wipe out what fell due before.
        is_overdue = old and old.repeat and old.due <= now and old.seed == item.seed
        self.items[item.id] = replace(item, due=old.due) if old and is_overdue else item
        return item

    def post(self, message: Message) -> Message:
        """Add news, unless the very same is still waiting."""
        waiting = [
            each
            for each in self.messages.values()
            if each.is_open and each.kind is message.kind
        ]
        for each in waiting:
            if each.text == message.text and each == replace(
                message, id=each.id, due=each.due, phone_at=each.phone_at
            ):
                return each
        if len(waiting) >= MAX_WAITING:
            raise refusal("inbox_full", limit=f"{MAX_WAITING:,}")
        self.messages[message.id] = message
        return message

    def fire(
        self, item: Item, now: datetime, phone_at: datetime | None, **fields: Any
    ) -> None:
        """Make a message of an item's latest occurrence, and move the item on."""
        if self.items.get(item.id) != item:
            return
        latest = item.repeat and item.repeat.latest(dt_util.as_local(now))
        due = max(item.due, dt_util.as_utc(latest or item.due))
        self._move_on(replace(item, fired_at=now), max(due, now))
        key = item.key(due)
        if item.repeat and key in self._keys():
            return
        # The next occurrence stands for those that nobody answered.
        for earlier in (
            self._open_messages_of(item.id) if item.repeat or item.task else ()
        ):
            phone_at = min(filter(None, (phone_at, earlier.phone_at)), default=None)
            del self.messages[earlier.id]
        message = Message(
            kind=item.kind,
            text=item.message,
            owner=item.owner,
            device_id=item.device_id,
            due=due if item.is_scheduled else now,
            item_id=item.id,
            key=key,
            urgent=item.urgent,
            phone_at=phone_at,
        )
        message = self.messages[message.id] = replace(message, **fields)
        if item.kind.rings:
            self.happenings.append((Happening.REMINDER_FIRED, message))
        elif item.task and not item.task.is_recall:
            self.happenings.append((Happening.TASK_FINISHED, message))
        elif item.watch and not message.failure:
            self.happenings.append((Happening.WATCH_MET, message))

    def cancel(self, entry: Item | Message) -> None:
        """Remove an item with all that came of it, or one message."""
        if isinstance(entry, Message):
            self.messages.pop(entry.id, None)
            return
        for item_id in (entry.id, entry.id + _SNOOZED):
            self.items.pop(item_id, None)
            for message in self._open_messages_of(item_id):
                del self.messages[message.id]

    def advance(self, message_ids: Iterable[str], stage: Stage, now: datetime) -> None:
        """Note that the owner has been offered some messages, or has taken them."""
        for message in filter(None, map(self.messages.get, message_ids)):
            if not message.is_open:
                continue
            phone_at = None if stage is Stage.DONE else message.phone_at
            changed = self.change(message, stage=stage, said_at=now, phone_at=phone_at)
            if stage is Stage.DONE and message.kind.rings:
                self.happenings.append((Happening.REMINDER_ACKNOWLEDGED, changed))

    def dismiss(self, message: Message, now: datetime) -> None:
        """Acknowledge a message for good, so that "that" no longer means it."""
        self.advance([message.id], Stage.DONE, now)
        if current := self.messages.get(message.id):
            self.change(current, said_at=None)

    def snooze(
        self, message: Message, due: datetime, now: datetime, length: timedelta | None
    ) -> Item:
        """Have a message ring again, under the key that its stick would work out."""
        key, keys = message.key or seed_of(message.id), self._keys()
        while (key := key % _LAST_KEY + 1) in keys:
            pass
        self.items = {id_: it for id_, it in self.items.items() if it.seed != key}
        item_id = (message.item_id or message.id).removesuffix(_SNOOZED)
        item = Item(
            id=item_id + _SNOOZED * (item_id in self.items),
            kind=message.kind if message.kind.rings else Kind.REMINDER,
            message=message.text,
            owner=message.owner,
            device_id=message.device_id,
            due=due,
            seed=key,
            stored_at=now,
            length=length,
        )
        self.items[item.id] = item
        current = self.messages.get(message.id, message)
        self.change(current, stage=Stage.DONE, said_at=now, phone_at=None)
        return item

    def postpone(self, item: Item, due: datetime, **changes: Any) -> Item:
        """Move the next occurrence alone. A stick that holds the old one is wrong."""
        if self.items.get(item.id) != item:
            raise refusal("item_changed")
        if item.repeat:
            self._move_on(item, item.due)
            item = replace(item, id=item.id + _SNOOZED, repeat=None)
        seed = seed_of(item.seed, due, changes)
        moved = self.items[item.id] = replace(item, due=due, seed=seed, **changes)
        return moved

    def settle(self, device_id: str, rings: Mapping[int, Ring], now: datetime) -> None:
        """Take in what a stick has already rung, so that it is not said again."""
        while unsettled := self.unsettled(device_id, rings):
            for entry in unsettled:
                if isinstance(entry, Item):
                    # By its own clock, a stick with no link can be early.
                    self.fire(entry, now, max(entry.due, now))
                    continue
                response, at = rings[entry.key or 0]
                if response == Response.SNOOZED:
                    self.snooze(entry, at + SNOOZE, at, SNOOZE)
                elif response == Response.NONE and entry.kind.rings:
                    self.advance([entry.id], Stage.OFFERED, min(at, now))
                else:
                    self.advance([entry.id], Stage.DONE, min(at, now))

    def unsettled(
        self, device_id: str, rings: Mapping[int, Ring]
    ) -> list[Item | Message]:
        """Return what a stick has rung or had answered, and this does not know."""
        if not rings:
            return []
        items = (it for it in self.items.values() if it.device_id == device_id)
        return [
            *(it for it in items if it.is_scheduled and it.key(it.due) in rings),
            *(
                it
                for it in self.messages.values()
                if it.is_open
                and it.device_id == device_id
                and (ring := rings.get(it.key or 0))
                and (ring.response or it.stage is Stage.WAITING)
            ),
        ]

    def note_on_phone(
        self, message_ids: Iterable[str], notification_id: str | None
    ) -> None:
        """Note that messages have gone to their owner's phone."""
        for message in filter(None, map(self.messages.get, message_ids)):
            changed = self.change(
                message,
                phone_at=None,
                is_on_phone=True,
                notification_id=notification_id,
            )
            if message.kind.rings and message.is_open:
                self.happenings.append((Happening.REMINDER_MISSED, changed))

    def follow_step(self, step: timedelta, at: datetime) -> None:
        """Keep what counts down as it was, after the clock has been stepped."""
        for item in self.items.values():
            if item.length is not None and item.stored_at <= at:
                self.items[item.id] = replace(
                    item, due=item.due + step, stored_at=item.stored_at + step
                )
        for message in self.messages.values():
            if message.phone_at is not None:
                self.change(message, phone_at=message.phone_at + step)

    def rewind(self, now: datetime) -> None:
        """Bring back the repeats that a clock set to the future has run ahead."""
        for item in self.run_ahead(now):
            self._move_on(replace(item, fired_at=None), now)

    def run_ahead(self, now: datetime) -> list[Item]:
        """Return the repeats that last fired in the future."""
        limit = now + STALE_AFTER
        return [it for it in self.items.values() if (it.fired_at or now) > limit]

    def follow_zone(self, name: str, old: tzinfo | None, new: tzinfo) -> None:
        """Keep repeats at their time on the wall, so none is skipped or doubled."""
        self.zone = name
        for item in self.items.values():
            if item.repeat and not item.repeat.step:
                due = localize(item.due.astimezone(old).replace(tzinfo=None), new)
                self.items[item.id] = replace(item, due=dt_util.as_utc(due))

    def prune(self, now: datetime) -> None:
        """Forget the oldest of the messages that have reached their owner."""
        done = [it for it in self.messages.values() if not it.is_open]
        # Research is not pushed out by the week's reminders.
        research = [it for it in done if it.kind is Kind.TASK][:-KEPT_DONE]
        others = [it for it in done if it.kind is not Kind.TASK][:-KEPT_DONE]
        old = (
            it
            for it in self.messages.values()
            if it.is_open
            and (it.is_on_phone or (it.kind is Kind.TASK and it.silent))
            and now - it.due > _KEPT_ELSEWHERE
        )
        for message in [*research, *others, *old]:
            del self.messages[message.id]

    def change(self, message: Message, **changes: Any) -> Message:
        """Replace some of a message's fields."""
        changed = self.messages[message.id] = replace(message, **changes)
        return changed

    def _move_on(self, item: Item, moment: datetime) -> None:
        if due := item.repeat and item.repeat.after(dt_util.as_local(moment)):
            self.items[item.id] = replace(item, due=dt_util.as_utc(due))
        else:
            del self.items[item.id]

    def _keys(self) -> set[int | None]:
        return {message.key for message in self.messages.values()}

    def _open_messages_of(self, item_id: str) -> list[Message]:
        messages = self.messages.values()
        return [it for it in messages if it.item_id == item_id and it.is_open]
