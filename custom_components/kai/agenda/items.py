"""What the agenda and the inbox hold. The fields are also the stored format."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from enum import StrEnum, auto
from typing import Final
import zlib

from homeassistant.util import dt as dt_util
from homeassistant.util.ulid import ulid_now

from ..base.card import Card
from ..outdoors import Place
from ..when import Repeat

MAX_TEXT_CHARACTERS: Final = 2000
ACKNOWLEDGE_WITHIN: Final = timedelta(minutes=2)
SNOOZE: Final = timedelta(minutes=10)
# What is later than this no longer rings, and is only summed up.
STALE_AFTER: Final = timedelta(hours=1)


class Kind(StrEnum):
    """What an item or a message is."""

    REMINDER = auto()
    ALARM = auto()
    TIMER = auto()
    BRIEFING = auto()
    WATCH = auto()
    TASK = auto()
    MESSAGE = auto()

    @property
    def rings(self) -> bool:
        """Return whether only the owner's acknowledgement ends it."""
        return self in (Kind.REMINDER, Kind.ALARM, Kind.TIMER)

    @property
    def is_timed(self) -> bool:
        """Return whether the owner chose its time."""
        return self.rings or self is Kind.BRIEFING


@dataclass(frozen=True, slots=True, kw_only=True)
class Briefing:
    """What a briefing covers."""

    topics: tuple[str, ...]
    place: str | None = None
    day: str | None = None
    # For Hermes to research.
    prompt: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Watch:
    """A condition on a quantity at a place, on an entity, or else in words."""

    start: datetime
    quantity: str | None = None
    place: Place | None = None
    entity_id: str | None = None
    above: float | None = None
    below: float | None = None
    unit: str | None = None
    state: str | None = None
    # What to say when it is met, in place of Kai's own words.
    message: str | None = None

    @property
    def is_in_words(self) -> bool:
        """Return whether it takes Hermes to check the item's message."""
        return self.quantity is None and self.entity_id is None


@dataclass(frozen=True, slots=True, kw_only=True)
class Task:
    """How far Hermes has got with a question."""

    history: tuple[tuple[str, str], ...] = ()
    is_recall: bool = False
    run_id: str | None = None
    is_second_try: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Item:
    """Something that is still to come. Times are in UTC, and a watch is due to end."""

    id: str
    kind: Kind
    message: str
    owner: str
    device_id: str | None
    due: datetime
    seed: int
    stored_at: datetime
    repeat: Repeat | None = None
    fired_at: datetime | None = None
    # How long it was set for, if it counts down instead of following the clock.
    length: timedelta | None = None
    paused_with: timedelta | None = None
    urgent: bool = False
    briefing: Briefing | None = None
    watch: Watch | None = None
    task: Task | None = None

    @property
    def is_scheduled(self) -> bool:
        """Return whether it fires when it is due."""
        return self.kind.is_timed and self.paused_with is None

    def key(self, due: datetime) -> int:
        """Return the number by which a stick knows one occurrence."""
        if self.repeat is None:
            return self.seed
        return zlib.crc32(int(due.timestamp()).to_bytes(8), self.seed) or 1

    def occurrences(self) -> Iterator[datetime]:
        """Yield each time that it is due, from the next on."""
        yield self.due
        yield from self.occurrences_after(self.due)

    def occurrences_after(self, moment: datetime) -> Iterator[datetime]:
        """Yield each time that it repeats after a moment."""
        if self.repeat is not None:
            yield from map(
                dt_util.as_utc, self.repeat.following(dt_util.as_local(moment))
            )


def seed_of(*parts: object) -> int:
    """Return a seed that is the same when an automation stores an item again."""
    return zlib.crc32(" ".join(map(str, parts)).encode()) or 1


class Stage(StrEnum):
    """How far a message has got."""

    WAITING = auto()
    # It has rung, been cut short or been summed up, and is not said unasked again.
    OFFERED = auto()
    DONE = auto()


@dataclass(frozen=True, slots=True, kw_only=True)
class Message:
    """Something to be said unasked."""

    id: str = field(default_factory=ulid_now)
    kind: Kind
    text: str
    owner: str
    device_id: str | None
    due: datetime
    # By the clock as it then was, which may have been wrong.
    fired_at: datetime | None = None
    item_id: str | None = None
    key: int | None = None
    title: str | None = None
    card: Card | None = None
    details: str = ""
    # Why a task or a watch came to nothing.
    failure: str | None = None
    media_id: str | None = None
    urgent: bool = False
    silent: bool = False
    stage: Stage = Stage.WAITING
    # When the owner last heard it or pressed a button for it.
    said_at: datetime | None = None
    # When it goes to the phone, unless it is done by then.
    phone_at: datetime | None = None
    is_on_phone: bool = False
    # The notification in HA that stands in for a phone.
    notification_id: str | None = None

    @property
    def is_open(self) -> bool:
        """Return whether the owner may still not know of it."""
        return self.stage is not Stage.DONE

    def is_stale(self, now: datetime) -> bool:
        """Return whether it has missed its time by too much to be said by itself."""
        return self.kind.is_timed and now - self.due > STALE_AFTER
