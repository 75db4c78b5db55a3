"""Which items or messages some words mean, among those that a caller may touch."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import lru_cache
from itertools import islice
import re

from homeassistant.helpers import config_validation as cv
from homeassistant.util import dt as dt_util
import probatio

from ..agenda.book import MAX_ITEMS
from ..agenda.items import Item, Kind, Message
from ..base.errors import refusal
from ..base.settings import HOUSEHOLD, PERSON, person_id
from ..base.text import fold
from ..when import Description, WhenError, read_description
from .scheduling import teller_of
from .tool import Caller

_MOST_OFFERED = 4
# "Friday's alarm" may be a later occurrence of one that repeats.
_OCCURRENCES_TRIED = 7
_TOKEN = re.compile(r"\w+(?:[:.]\w+)*")
_ENDING = re.compile(r"(?<=\w{3})(?:ing|ed|s)$")

WHAT = probatio.All(cv.string, probatio.Length(max=2100))
WHICH = "The owner's words for it: 'my 6:30 alarm', 'all timers', 'that'."


def _callers[T: Item | Message](caller: Caller, entries: Iterable[T]) -> list[T]:
    """Return what is the caller's, in order of time. It is never another person's."""
    if caller.is_action and caller.device_id is None:
        return sorted(entries, key=lambda it: it.due)
    people = {person_id(it) for it in caller.hass.states.async_all(PERSON)}
    is_stick = caller.device_id in caller.kit.agenda.roster.device_ids
    shares_all = caller.owner_id == HOUSEHOLD or not is_stick
    return sorted(
        (
            it
            for it in entries
            if it.owner == caller.owner_id
            or (
                it.owner not in people
                and (shares_all or it.device_id == caller.device_id)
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


@lru_cache(maxsize=2 * MAX_ITEMS)
def _stems(text: str) -> frozenset[str]:
    return frozenset(_ENDING.sub("", it) for it in _TOKEN.findall(fold(text)))


def _text(entry: Item | Message) -> str:
    return (
        entry.message
        if isinstance(entry, Item)
        else f"{entry.title or ''} {entry.text}"
    )


@dataclass(frozen=True, slots=True)
class Wish:
    """Words such as "all my alarms", "the pasta timer" or an id, taken apart."""

    caller: Caller
    said: str
    kinds: frozenset[Kind]
    wants_all: bool
    tokens: Sequence[str]

    @classmethod
    def read(cls, caller: Caller, said: str) -> Wish:
        """Take the kinds and the quantity out of some words."""
        words, kinds, tokens, wants_all = caller.words, set(), [], False
        names = words.entry("agenda.kinds")
        for token in _TOKEN.findall(re.sub(r"['\u2019]s\b", "", fold(said))):
            if kind := next((it for it in Kind if token in names[it]), None):
                kinds.add(kind)
                wants_all |= token == names[Kind.MESSAGE][-1]
            elif words.is_one_of(token, "agenda.words_for_all"):
                wants_all = True
            else:
                tokens.append(token)
        return cls(caller, said, frozenset(kinds), wants_all, tokens)

    @property
    def is_that(self) -> bool:
        """Return whether the words only point at what was last spoken of."""
        return self.caller.words.is_one_of(self.said or "it", "agenda.words_for_that")

    @property
    def telling_words(self) -> list[str]:
        """Return the words that narrow the choice."""
        small = self.caller.words.entry("agenda.small_words")
        return [token for token in self.tokens if token not in small]

    def any(self) -> Wish:
        """Return the wish with no words left to narrow it."""
        return replace(self, tokens=())

    def find[T: Item | Message](self, entries: Sequence[T]) -> list[T]:
        """Return the entries that fit, in their order."""
        folded = fold(self.said)
        if found := [it for it in entries if it.id == self.said] or [
            it for it in entries if isinstance(it, Message) and it.item_id == self.said
        ]:
            return found
        if found := [
            it for it in entries if not self.kinds and fold(_text(it)) == folded
        ]:
            return found
        if found := self._fitting(entries, self.tokens):
            return found
        places = self.caller.words.entry("agenda.places_in_line")
        for token in filter(places.__contains__, self.tokens):
            others = self._fitting(entries, [it for it in self.tokens if it != token])
            return others[places[token] :][:1]
        return []

    def choose[T: Item | Message](self, entries: Sequence[T]) -> list[T]:
        """Return the one entry that is meant, or all if all are. Otherwise ask."""
        found = self.find(entries)
        if not found:
            raise refusal("no_such_item", what=self.said)
        if len(found) == 1 or self.wants_all:
            return found
        teller = teller_of(self.caller)
        offered = self.caller.words("agenda.or").join(
            map(teller.entry, found[:_MOST_OFFERED])
        )
        raise refusal("which_item", count=str(len(found)), options=offered)

    def _fitting[T: Item | Message](
        self, entries: Sequence[T], tokens: Sequence[str]
    ) -> list[T]:
        """Every word must be in an entry's text, or else describe its time."""
        small = self.caller.words.entry("agenda.small_words")
        names = self.caller.words.entry("agenda.kinds")
        times: dict[str, Description | None] = {}
        found = []
        for entry in entries:
            text = _text(entry)
            stems = _stems(text)
            # "The reminder to wind the watch" names two kinds, and is one of them.
            if self.kinds and not (
                entry.kind in self.kinds
                or (Kind.MESSAGE in self.kinds and isinstance(entry, Message))
                or (
                    all(names[kind][0] in stems for kind in self.kinds)
                    and any(it not in small for it in tokens)
                )
            ):
                continue
            left = [
                token
                for token in tokens
                if _ENDING.sub("", token) not in stems
                # Chinese and Thai put no spaces between words.
                and (token.isascii() or token not in fold(text))
            ]
            if telling := [it for it in left if it not in small]:
                when = " ".join(
                    left[
                        left.index(telling[0]) : len(left)
                        - left[::-1].index(telling[-1])
                    ]
                )
                if when not in times:
                    times[when] = _description(when) or _completed(when)
                if (described := times[when]) is None or not _fits(described, entry):
                    continue
            found.append(entry)
        return found


def _description(phrase: str) -> Description | None:
    try:
        return read_description(phrase, dt_util.now())
    except WhenError:
        return None


def _completed(phrase: str) -> Description | None:
    """Read the "hour" of "the one hour timer", or the "weekday" of an alarm."""
    return _description(f"one {phrase}") or _description(f"every {phrase}")


def _fits(description: Description, entry: Item | Message) -> bool:
    if isinstance(entry, Message):
        return description.fits(dt_util.as_local(entry.due), None, False)
    is_by_day = description.days or description.weekdays
    return any(
        description.fits(dt_util.as_local(due), entry.length, entry.repeat is not None)
        for due in islice(entry.occurrences(), _OCCURRENCES_TRIED if is_by_day else 1)
    )
