"""Read a phrase that picks one time among several, as in "my 6:30 alarm"."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta

from .dates import DAY, find_days
from .grammar import parse
from .moments import readings, within_calendar
from .words import read_words


@dataclass(frozen=True)
class Description:
    """What a phrase says of a time. Whatever it leaves open fits any."""

    days: tuple[date, date] | None = None
    weekdays: tuple[int, ...] | None = None
    times: tuple[timedelta, ...] = ()
    hours: range | None = None
    length: timedelta | None = None
    repeats: bool = False

    @property
    def names_a_day(self) -> bool:
        """Return whether it picks days. "Every Monday" does not."""
        return bool(self.days or self.weekdays) and not self.repeats

    def fits(self, moment: datetime, length: timedelta | None, repeats: bool) -> bool:
        """Return whether a local moment fits, with the length that it was set for."""
        minute = timedelta(hours=moment.hour, minutes=moment.minute)
        # A time is read back to the nearest minute.
        near = {minute, (minute + timedelta(minutes=moment.second // 30)) % DAY}
        return (
            (not self.days or self.days[0] <= moment.date() <= self.days[1])
            and (not self.weekdays or moment.weekday() in self.weekdays)
            and (not self.times or not near.isdisjoint(self.times))
            and (not self.hours or moment.hour in (it % 24 for it in self.hours))
            and (not self.length or length == self.length)
            and (repeats or not self.repeats)
        )


def read_description(phrase: str, now: datetime) -> Description:
    """Return what a phrase says of a time, or raise WhenError."""
    with within_calendar(phrase):
        said = parse(read_words(phrase, None))
        said.forbid("instant", "now", "shift")
        is_dated = said.period or said.day or said.month
        days = find_days(said, now.date()) if is_dated else None
    length, stretch = said.length, None if said.clock else said.stretch
    return Description(
        days=days,
        weekdays=said.weekdays,
        times=tuple(it % DAY for it in readings(said, said.clock))
        if said.clock
        else (),
        # "My morning alarm" may well ring before the morning of a forecast begins.
        hours=stretch
        and range(stretch.start - 3 * (stretch.part == "morning"), stretch.end),
        length=length and timedelta(length.days, length.seconds),
        repeats=bool(said.every or said.recurs),
    )
