"""The agenda and the inbox in words."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from homeassistant.util import dt as dt_util

from ..base.card import Card, Icon
from ..base.plain import clip
from ..base.text import fold
from ..base.wording import Words, sentences
from ..when import Repeat
from .items import Item, Kind, Message

MOST_SUMMED_UP = 5
_BRIEF_CHARACTERS = 120
_LATE = timedelta(minutes=1)
_OLD = timedelta(minutes=10)
_DAY_CODES = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")


def full_stop(text: str) -> str:
    """End a text as a sentence."""
    return f"{text}." if text[-1:].isalnum() else text


def clipped(text: str) -> str:
    """Return enough of a text to know it by."""
    return clip(text, _BRIEF_CHARACTERS)


@dataclass(frozen=True, slots=True)
class Teller:
    """Words things as they stand at one moment."""

    words: Words
    now: datetime

    def clock(self, moment: datetime) -> str:
        """Say a time of day."""
        return self.words.clock(dt_util.as_local(moment))

    def moment(self, moment: datetime) -> str:
        """Say a day and a time: "tomorrow at 7 AM"."""
        # The day is that of the minute which is said.
        day = dt_util.as_local(moment + timedelta(seconds=30)).date()
        said = self.words.day(day, dt_util.as_local(self.now).date())
        return self.words("when.moment", day=said, time=self.clock(moment))

    def bound(self, moment: datetime) -> str:
        """Say a moment after "for", "from" or "until": "Friday at 6 PM"."""
        return self.moment(moment).removeprefix(self.words("when.dropped_from_labels"))

    def label(self, moment: datetime) -> str:
        """Name a day and a time on a card."""
        days = (dt_util.as_local(it).date() for it in (moment, self.now))
        return f"{self.words.day_label(*days)} {self.clock(moment)}"

    def kind(self, kind: Kind) -> str:
        """Name a kind, as part of a sentence."""
        return str(self.words.entry(f"agenda.kinds.{kind}")[0])

    def name(self, entry: Item | Message) -> str:
        """Name an item or a message: "the 10 minute timer"."""
        words, kind = self.words, self.kind(entry.kind)
        text = entry.message if isinstance(entry, Item) else entry.text
        if entry.kind is Kind.BRIEFING and isinstance(entry, Message):
            return words("agenda.name.plain", kind=kind)
        if fold(text) != kind:
            return words("agenda.name.named", kind=kind, text=clipped(text))
        if isinstance(entry, Item) and entry.kind is Kind.TIMER and entry.length:
            return words("agenda.name.timer", length=words.length(entry.length))
        return words("agenda.name.plain", kind=kind)

    def timing(self, entry: Item | Message) -> str:
        """Say when something is due, or how long it has left."""
        words = self.words
        if isinstance(entry, Message):
            return words("agenda.timing.was", bound=self.bound(entry.due))
        if entry.task:
            return words("agenda.timing.running", bound=self.bound(entry.stored_at))
        if entry.paused_with is not None:
            return words("agenda.timing.paused", left=words.length(entry.paused_with))
        if entry.kind is Kind.TIMER and not entry.repeat:
            return words("agenda.timing.left", left=self.left(entry))
        moment = self.moment(entry.due)
        if entry.repeat:
            repeat = self.repeat(entry.repeat)
            return words("agenda.timing.repeats", repeat=repeat, moment=moment)
        if entry.watch:
            return words("agenda.timing.until", bound=self.bound(entry.due))
        return moment

    def entry(self, entry: Item | Message) -> str:
        """Say what something is, and when."""
        return f"{self.name(entry)} {self.timing(entry)}"

    def left(self, item: Item) -> str:
        """Say how long it is until an item is due."""
        return self.words.length(
            item.paused_with or max(item.due - self.now, timedelta())
        )

    def repeat(self, repeat: Repeat) -> str:
        """Say how something repeats: "every weekday"."""
        words = self.words
        if repeat.step:
            said = words("repeat.every", period=words.length(repeat.step))
        else:
            said = self._rule(dict(part.split("=") for part in repeat.rule.split(";")))
        if repeat.last_day is None:
            return said
        day = words.day(repeat.last_day, dt_util.as_local(self.now).date())
        day = day.removeprefix(words("when.dropped_from_labels"))
        return words("repeat.until", repeat=said, day=day)

    def speech(self, message: Message) -> str:
        """Return what Kai says for a message. A late one says that it is."""
        words, text, kind = self.words, message.text, message.kind
        if kind.rings:
            form = "plain" if fold(text) == self.kind(kind) else "named"
            text = words(
                f"inbox.{kind}.{form}",
                text=full_stop(text),
                time=self.clock(message.due),
            )
        if self.now - message.due < (_LATE if kind.is_timed else _OLD):
            return text
        late = words(
            "inbox.late" if kind.is_timed else "inbox.earlier",
            moment=self.moment(message.due),
            bound=self.bound(message.due),
        )
        return f"{late} {text}"

    def title(self, kind: Kind, due: datetime) -> str:
        """Return the title of something that is due."""
        return f"{sentences(self.kind(kind))} {self.clock(due)}"

    def card(self, message: Message) -> Card:
        """Return a message's card."""
        return message.card or Card(
            message.title or self.title(message.kind, message.due),
            tuple(filter(None, message.text.splitlines())),
            Icon.BELL if message.kind.rings else Icon.MAIL,
        )

    def summary(self, messages: Sequence[Message]) -> tuple[str, Card]:
        """Sum up what came too late, or too much at once."""
        words, count = self.words, len(messages)
        shown = messages[-MOST_SUMMED_UP:]
        if messages[0].kind.is_timed:
            named = [self.entry(message) for message in shown]
            if count > len(shown):
                named.append(words("inbox.more", count=count - len(shown)))
            speech = words("inbox.missed", list=words.join(named))
            title = words("inbox.card.missed", count=count)
        else:
            speech = words("inbox.many", count=count, text=clipped(messages[-1].text))
            title = words("inbox.card.waiting", count=count)
        return speech, Card(title, tuple(map(self.line, shown)), Icon.MAIL)

    def agenda_line(self, item: Item) -> str:
        """Return an item as one line of a list."""
        when = self.label(item.due)
        if item.kind is Kind.TIMER:
            when = self.words("agenda.card.left", left=self.left(item))
        elif item.task:
            when = self.words("agenda.card.running")
        return f"{when} · {clipped(item.message)}"

    def line(self, message: Message) -> str:
        """Return a message as one line of a list."""
        return f"{self.label(message.due)} · {clipped(message.text)}"

    def _rule(self, rule: dict[str, str]) -> str:
        words, count = self.words, int(rule.get("INTERVAL", 1))
        unit = words.entry("repeat.units")[rule["FREQ"]]
        period = (
            words.entry(f"units.{unit}")[0] if count == 1 else words.amount(count, unit)
        )
        weekdays = words.entry("weekdays")
        codes = rule["BYDAY"].split(",") if "BYDAY" in rule else []
        days = [weekdays[_DAY_CODES.index(code[-2:])] for code in codes]
        if rule["FREQ"] in ("DAILY", "WEEKLY"):
            if not days:
                return words("repeat.every", period=period)
            named = (
                words("repeat.weekday") if days == weekdays[:5] else words.join(days)
            )
            if count == 1:
                return words("repeat.every", period=named)
            return words("repeat.on", period=period, days=named)
        ordinals = words.entry("repeat.ordinals")
        if days:
            day = words("repeat.nth", nth=ordinals[int(codes[0][:-2])], day=days[0])
        elif (number := int(rule["BYMONTHDAY"].rpartition(",")[2])) < 0:
            day = words(
                "repeat.nth", nth=ordinals[-1], day=words.entry("units.days")[0]
            )
        else:
            day = words("repeat.date", number=number)
        if "BYMONTH" in rule:
            month = words.entry("months")[int(rule["BYMONTH"]) - 1]
            day = words("repeat.of_month", day=day, month=month)
        return words("repeat.on", period=period, days=day)
