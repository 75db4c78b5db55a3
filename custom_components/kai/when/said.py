"""What a phrase says, before it is looked up on a calendar."""

from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import Any, Literal, NamedTuple

from .errors import Reason, WhenError

type Part = Literal["morning", "afternoon", "evening", "night"]


class Amount(NamedTuple):
    """A length of time. Months and days are the calendar's; seconds elapse."""

    months: int = 0
    days: int = 0
    seconds: int = 0

    def times(self, factor: int) -> Amount:
        """Return a multiple."""
        return Amount(*(value * factor for value in self))


class Clock(NamedTuple):
    """A time on a clock face, such as 8 less 15 minutes for "quarter to eight"."""

    hour: int
    offset: timedelta = timedelta()
    exact: bool = False
    """Whether the hour is on the 24-hour clock."""


class Period(NamedTuple):
    """A day, week, weekend, month or year, counted from the present one."""

    unit: str
    ahead: int = 0


class Stretch(NamedTuple):
    """A part of a day in hours from its midnight, and when a reminder in it rings."""

    part: Part
    start: int
    end: int
    usual: int


STRETCHES = {
    "morning": Stretch("morning", 6, 12, 9),
    "early morning": Stretch("morning", 5, 9, 7),
    "mid morning": Stretch("morning", 9, 11, 10),
    "late morning": Stretch("morning", 10, 12, 11),
    "afternoon": Stretch("afternoon", 12, 18, 15),
    "early afternoon": Stretch("afternoon", 12, 15, 13),
    "mid afternoon": Stretch("afternoon", 14, 16, 15),
    "late afternoon": Stretch("afternoon", 15, 18, 17),
    "evening": Stretch("evening", 18, 22, 19),
    "early evening": Stretch("evening", 17, 20, 18),
    "late evening": Stretch("evening", 20, 24, 21),
    "night": Stretch("night", 18, 30, 20),
    "late night": Stretch("night", 22, 26, 23),
}
DAY_SLOTS = (
    "period", "year", "month", "day", "weekdays", "nth", "which", "around", "third",
    "shift", "from_now",
)  # fmt: skip


@dataclass(frozen=True)
class Said:
    """The slots that a phrase fills. Each can be filled only once."""

    period: Period | None = None
    year: int | None = None
    month: int | None = None
    day: int | None = None
    """The day of the month, or -1 for its last."""
    weekdays: tuple[int, ...] | None = None
    nth: int | None = None
    """Which such weekday of a month, or -1 for its last."""
    which: int | None = None
    """1 for the "next" weekday or month, -1 for the "last", 0 for the soonest."""
    around: str | None = None
    """The unit of "the week of" a day."""
    third: int | None = None
    """0, 1 or 2 for early, mid or late in a week or a month."""
    shift: Amount | None = None
    """A distance from the rest of the phrase."""
    from_now: bool | None = None
    """Whether that distance is from now instead."""
    length: Amount | None = None
    """How long it lasts, or if negative, how far it reaches back."""
    clock: Clock | None = None
    stretch: Stretch | None = None
    instant: datetime | None = None
    now: bool | None = None
    """Whether it keeps the present time of day."""
    rest: bool | None = None
    """Whether it is only what is left of the days."""
    every: Amount | None = None
    recurs: bool | None = None
    """Whether it repeats, at an interval that the other slots imply."""
    skipped: tuple[int, ...] | None = None
    quotes: dict[str, str] = field(default_factory=dict, compare=False)
    """The words that filled each slot, in the order in which they were said."""

    @property
    def names_day(self) -> bool:
        """Whether any slot speaks of a day."""
        # The shift of "an hour before noon" does not.
        elapses = self.shift and self.shift.seconds and not any(self.shift[:2])
        slots = (slot for slot in DAY_SLOTS if slot != "shift" or not elapses)
        return any(getattr(self, slot) is not None for slot in slots)

    def on_days_of(self, other: Said) -> Said:
        """Return this, with the days of another phrase in place of its own."""
        days: dict[str, Any] = {slot: getattr(other, slot) for slot in DAY_SLOTS}
        return replace(self, **days, quotes=other.quotes | self.quotes)

    def refusal(self, reason: Reason, *slots: str) -> WhenError:
        """Return an error that quotes some slots, or all of them."""
        quotes = (q for slot, q in self.quotes.items() if slot in slots or not slots)
        return WhenError(reason, " ".join(dict.fromkeys(quotes)))

    def forbid(self, *slots: str) -> None:
        """Refuse the phrase if it fills a slot that would go unheeded."""
        if any(getattr(self, slot) is not None for slot in slots):
            raise self.refusal(Reason.NOT_UNDERSTOOD, *slots)
