"""When a stick may speak unasked. It is pure."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Final

from .book import Book
from .inbox import LONGEST_RING, open_messages
from .items import Kind, Message
from .quiet import QuietHours

# How long a stick on battery may talk for `tell`, so that a storm cannot empty it.
# A minute of speech is about a fiftieth of the battery.
ALLOWANCE: Final = {
    timedelta(hours=1): timedelta(minutes=2),
    timedelta(days=1): timedelta(minutes=6),
}
# The screen stays lit after each message.
_COST_OF_A_MESSAGE = timedelta(seconds=4)
AFTER_AN_ANSWER: Final = timedelta(seconds=2)
_TO_ANSWER_A_REMINDER = timedelta(seconds=8)
_CHARACTERS_A_SECOND = 12
_FIRST_RETRY = timedelta(seconds=0.5)
_LONGEST_RETRY = timedelta(minutes=1)


@dataclass(frozen=True, slots=True, kw_only=True)
class Situation:
    """What a stick's manners depend on."""

    now: datetime
    book: Book
    speaker: bool
    usb: bool
    # Whether a button has been pressed since the stick woke.
    is_attended: bool


class Manners:
    """What rings comes first, and is held back by nothing but the owner's voice."""

    def __init__(self, quiet: QuietHours) -> None:
        """Start with nothing said."""
        self._quiet = quiet
        self._answered_at: datetime | None = None
        self._retry_at: datetime | None = None
        self._retry = _FIRST_RETRY
        # Urgent messages have an allowance of their own.
        self._spent = defaultdict[bool, deque[tuple[datetime, timedelta]]](deque)

    def answered(self, now: datetime) -> None:
        """Note the end of one of the owner's turns."""
        self.forgive()
        self._answered_at = now

    def refused(self, now: datetime) -> None:
        """Note that the stick would not take a turn, and ask less and less often."""
        self._retry_at = now + self._retry
        self._retry = min(2 * self._retry, _LONGEST_RETRY)

    def forgive(self) -> None:
        """Ask at once again."""
        self._answered_at, self._retry_at, self._retry = None, None, _FIRST_RETRY

    def spoke(self, message: Message, began: datetime, now: datetime) -> None:
        """Note a turn that the stick took."""
        self.forgive()
        if message.kind is Kind.MESSAGE:
            spent = self._spent[message.urgent]
            spent.append((now, abs(now - began) + _COST_OF_A_MESSAGE))
            while now - spent[0][0] > max(ALLOWANCE):
                spent.popleft()

    def earliest(
        self, delivery: Sequence[Message], situation: Situation
    ) -> datetime | None:
        """Return when something may be said, or None if it must wait for the owner."""
        first, now = delivery[0], situation.now
        is_stale = first.is_stale(now)
        moments = [now, self._retry_at]
        if first.kind.rings and not is_stale:
            return max(filter(None, moments))
        if not situation.speaker or (not situation.usb and self._is_spent(first, now)):
            return None
        # A summary that is hours late is not worth waking a sleeper at a check-in.
        is_timed = first.kind.is_timed and (
            not is_stale or situation.usb or situation.is_attended
        )
        if not (is_timed or first.urgent):
            moments.append(self._quiet.release(now))
        if self._answered_at is not None:
            moments.append(self._answered_at + AFTER_AN_ANSWER)
        moments += _in_the_way(first, situation)
        return max(filter(None, moments))

    def _is_spent(self, message: Message, now: datetime) -> bool:
        spent = self._spent[message.urgent]
        return message.kind is Kind.MESSAGE and any(
            sum((it for at, it in spent if abs(now - at) < window), timedelta())
            >= limit
            for window, limit in ALLOWANCE.items()
        )


def _in_the_way(news: Message, situation: Situation) -> Iterator[datetime]:
    """Yield the end of each ring that news would cut short or hold up."""
    for message in open_messages(situation.book, news.device_id or ""):
        if (
            message.kind.rings
            and message.said_at
            and not message.is_stale(message.said_at)
        ):
            is_brief = message.kind is Kind.REMINDER
            yield message.said_at + (
                _TO_ANSWER_A_REMINDER if is_brief else LONGEST_RING
            )
    ends = (
        situation.now
        + _COST_OF_A_MESSAGE
        + timedelta(seconds=len(news.text) / _CHARACTERS_A_SECOND)
    )
    for item in situation.book.items.values():
        is_near = item.kind.rings and item.is_scheduled and item.due <= ends
        # Or something that repeats each minute would keep long news out for ever.
        if (
            is_near
            and item.device_id == news.device_id
            and not (item.repeat and item.repeat.step)
        ):
            yield item.due + _FIRST_RETRY
