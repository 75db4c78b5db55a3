"""Read when a reminder is to ring."""

from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta

from .dates import DAY, add_days, find_days
from .errors import Reason, WhenError
from .grammar import parse
from .moments import (
    add,
    daytime,
    find_moment,
    is_after,
    on_day,
    one_day,
    within_calendar,
)
from .repeats import Repeat, calendar_rule, elapsed_repeat
from .said import DAY_SLOTS, Period, Said
from .words import Words, read_words

_USUAL_HOUR = 9
_BOUNDS = frozenset({"starting", "until"})


@dataclass(frozen=True)
class Schedule:
    """The first occurrence of something, and how it repeats, if it does."""

    first: datetime
    repeat: Repeat | None = None
    length: timedelta | None = None
    """How far from now it is, if that was said instead of a time on the clock."""
    is_bare: bool = False
    """Whether that was a bare "ten minutes", which could count from another moment."""


def read_schedule(
    phrase: str, now: datetime, *, early: bool = False, month_first: bool | None = None
) -> Schedule:
    """Return a phrase's schedule, in the zone of `now`, or raise WhenError.

    With `early`, as for an alarm, a bare 5 or 6 on a named day is in the morning.
    `month_first` says how to read a date such as 3/4, which is otherwise ambiguous.
    """
    words = read_words(phrase, month_first)
    with within_calendar(phrase):
        said, bounds = _parse_clauses(words)
        # "Monday through Friday at 7" can be no single time.
        if len(said.weekdays or ()) > 1 and not said.period:
            said = replace(said, recurs=True)
        if said.every or said.recurs:
            return _repeating(said, bounds, now, early)
        if bounds:
            raise bounds.popitem()[1].refusal(Reason.NOT_UNDERSTOOD)
        first = _once(said, now, early)
    if not is_after(first, now):
        raise WhenError(Reason.PAST, words.quote)
    amount = said.length or (said.shift if said.from_now else None)
    if amount is None or not (amount.seconds or said.length):
        return Schedule(first)
    length = timedelta(seconds=round(first.timestamp() - now.timestamp()))
    return Schedule(first, None, length, is_bare=said.length is not None)


def _parse_clauses(words: Words) -> tuple[Said, dict[str, Said]]:
    """Parse a phrase apart from the days after "starting" and "until"."""
    bounds: dict[str, Said] = {}
    while True:
        try:
            # The "until" of "Monday through Friday" ends nothing, so try it whole.
            return parse(words), bounds
        except WhenError:
            texts = words.texts
            marks = [i for i in range(1, len(texts) - 1) if texts[i] in _BOUNDS]
            if not marks or texts[mark := marks[-1]] in bounds:
                raise
        bounds[texts[mark]] = parse(words[mark + 1 + (texts[mark + 1] == "from") :])
        words = words[:mark]


def _usual_time(said: Said) -> timedelta:
    return timedelta(hours=said.stretch.usual if said.stretch else _USUAL_HOUR)


def _once(said: Said, now: datetime, early: bool) -> datetime:
    said.forbid("skipped", "every", "recurs")
    if said.length:
        # A timer is set "for ten minutes".
        said.forbid(*DAY_SLOTS, "clock", "stretch")
        said = replace(said, shift=said.length, from_now=True)
    if said.rest and not (said.clock or said.stretch):
        raise said.refusal(Reason.AMBIGUOUS)

    def on_or_after(earliest: date) -> datetime:
        if moment := find_moment(said, now, early=early, earliest=earliest):
            return moment
        day = one_day(said, now, earliest) if said.names_day else earliest
        return on_day(day, now, _usual_time(said))

    first = on_or_after(now.date())
    # "Friday at 9" can wait a week, but a date that has just gone is a mistake.
    if not is_after(first, now) and said.day is None and not said.month:
        return on_or_after(now.date() + DAY)
    return first


def _repeating(
    said: Said, bounds: dict[str, Said], now: datetime, early: bool
) -> Schedule:
    if said.period == Period("month") and (said.nth or said.day):
        said = replace(said, period=None)
    said.forbid("period", "year", "which", "around", "third", "shift")
    said.forbid("instant", "now", "rest")
    starting, until = bounds.get("starting"), bounds.get("until")
    if said.every and said.every.seconds and not (said.every.days or said.every.months):
        said.forbid(*DAY_SLOTS, "clock", "stretch", "skipped", "length")
        start = _once(starting, now, early) if starting else add(now, said.every)
        repeat = elapsed_repeat(start, said.every.seconds)
    else:
        repeat = _calendar_repeat(said, starting, now, early)
    if until:
        said.forbid("length")
        until.forbid("clock", "stretch", "length", "every", "recurs", "now", "instant")
        last_day = find_days(until, now.date(), repeat.start.date()).last
        repeat = replace(repeat, last_day=last_day)
    elif said.length:
        if said.length.seconds:
            said.forbid("length")
        last_day = add_days(repeat.start.date(), said.length) - DAY
        repeat = replace(repeat, last_day=last_day)
    if not (first := repeat.after(now)):
        raise (until or said).refusal(Reason.PAST)
    return Schedule(first, repeat)


def _calendar_repeat(
    said: Said, starting: Said | None, now: datetime, early: bool
) -> Repeat:
    day = now.date()
    if starting:
        starting.forbid("length", "every", "recurs", "instant")
        if said.clock or said.stretch:
            starting.forbid("clock", "stretch")
        else:
            quotes = said.quotes | starting.quotes
            said = replace(
                said, clock=starting.clock, stretch=starting.stretch, quotes=quotes
            )
        day = find_days(starting, day).first
    hours = daytime(said, said.clock, early=early) if said.clock else _usual_time(said)
    # The rule picks the day that is named, and "Friday at midnight" falls on the next.
    if not timedelta() <= hours < DAY and (said.weekdays or said.skipped or said.day):
        said.forbid("day", "nth")
        said = replace(
            said,
            weekdays=_moved(said.weekdays, hours.days),
            skipped=_moved(said.skipped, hours.days),
        )
    rule, interval = calendar_rule(said, day)
    wall = datetime.combine(day, time()) + (hours if starting else hours % DAY)
    if said.weekdays or said.day or (said.clock and "DAILY" in rule):
        # Count "every other Friday" from the first Friday that there is.
        since = on_day(day, now) - timedelta.resolution if starting else now
        if not (first := Repeat(wall, rule).after(since)):
            raise said.refusal(Reason.NO_SUCH_DATE)
        wall = datetime.combine(first.date(), wall.time())
    return Repeat(wall, f"{rule};INTERVAL={interval}")


def _moved(weekdays: tuple[int, ...] | None, days: int) -> tuple[int, ...] | None:
    return weekdays and tuple((day + days) % 7 for day in weekdays)
