"""Find the moment that a phrase names, whatever the clocks do that day.

Python compares and subtracts two times of one zone by their wall clocks, which is wrong
across a clock change. So order is decided by timestamps here.
"""

from bisect import bisect_left
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, date, datetime, time, timedelta, tzinfo

from .dates import DAY, add_days, find_days
from .errors import Reason, WhenError
from .said import DAY_SLOTS, Amount, Clock, Period, Said

_HOUR = timedelta(hours=1)
_NIGHT_ENDS = 5


@contextmanager
def within_calendar(phrase: str) -> Iterator[None]:
    """Refuse a phrase that leads past the years that a date can hold."""
    try:
        yield
    except WhenError:
        raise
    except (OverflowError, ValueError) as err:
        raise WhenError(Reason.NO_SUCH_DATE, phrase.strip()) from err


def is_after(moment: datetime, other: datetime) -> bool:
    """Return whether one moment comes after another."""
    return moment.timestamp() > other.timestamp()


def localize(wall: datetime, zone: tzinfo | None) -> datetime:
    """Return the first moment at which the clock shows a time, or jumps past it."""
    moment = wall.replace(tzinfo=zone, fold=0)
    low, high = int(moment.replace(fold=1).timestamp()), int(moment.timestamp())
    if low >= high:
        return moment
    jump = bisect_left(
        range(low, high), moment, key=lambda stamp: datetime.fromtimestamp(stamp, zone)
    )
    return datetime.fromtimestamp(low + jump, zone)


def on_day(day: date, now: datetime, hours: timedelta = timedelta()) -> datetime:
    """Return a wall-clock time, counted from a day's midnight, in the zone of `now`."""
    return localize(datetime.combine(day, time()) + hours, now.tzinfo)


def add(moment: datetime, amount: Amount) -> datetime:
    """Move by days on the wall clock, then by seconds that elapse."""
    if amount.months or amount.days:
        moment = localize(add_days(moment, amount), moment.tzinfo)
    elapsed = moment.astimezone(UTC) + timedelta(seconds=amount.seconds)
    return elapsed.astimezone(moment.tzinfo)


def readings(said: Said, clock: Clock) -> list[timedelta]:
    """Return the times after a day's midnight that a clock time can mean."""
    hour = clock.hour
    match said.stretch and said.stretch.part:
        case None:
            hours = [hour] if clock.exact else [hour % 12, hour % 12 + 12]
        case "morning" if hour < 12 or hour == 24 or not clock.exact:
            hours = [hour % 12]
        case "night" if hour < 12 if clock.exact else hour % 12 < _NIGHT_ENDS:
            hours = [hour % 12 + 24]
        case "evening" if hour == 12 and not clock.exact:
            hours = [24]
        case "afternoon" | "evening" | "night" if hour >= 12 or not clock.exact:
            hours = [hour if clock.exact else hour % 12 + 12]
        case _:
            raise said.refusal(Reason.AMBIGUOUS, "clock", "stretch")
    return [hour * _HOUR + clock.offset for hour in hours]


def daytime(said: Said, clock: Clock, *, early: bool) -> timedelta:
    """Return what a clock time means on a day that is named."""
    times = readings(said, clock)
    if len(times) == 1 or 7 <= clock.hour <= 11:
        return times[0]
    if clock.hour not in {5, 6}:
        return times[1]
    if early:
        return times[0]
    raise said.refusal(Reason.AMBIGUOUS, "clock")


def occurrences(said: Said, clock: Clock, now: datetime) -> list[datetime]:
    """Return each moment near now that a clock time with no day can mean, in order."""
    return [
        on_day(now.date() + ahead * DAY, now, hours)
        for ahead in range(-1, 3)
        for hours in readings(said, clock)
    ]


def one_day(said: Said, now: datetime, earliest: date | None = None) -> date:
    """Return the day that is named, which must be a single one."""
    first, last = find_days(said, now.date(), earliest)
    if first != last:
        raise said.refusal(Reason.AMBIGUOUS, *DAY_SLOTS)
    return first


def find_moment(
    said: Said, now: datetime, *, early: bool = False, earliest: date | None = None
) -> datetime | None:
    """Return the moment named, or None if the phrase has no time of day."""
    elapsed = Amount(seconds=said.shift.seconds if said.shift else 0)
    if said.instant:
        said.forbid(*DAY_SLOTS, "clock", "stretch", "now")
        return said.instant.astimezone(now.tzinfo)
    if said.clock:
        said.forbid("now", *(("from_now",) if elapsed.seconds else ()))
        return add(_at_clock(said, said.clock, now, early, earliest), elapsed)
    if not (said.now or elapsed.seconds):
        return None
    said.forbid("stretch")
    if elapsed.seconds and not (said.now or said.from_now):
        raise said.refusal(Reason.AMBIGUOUS)
    days = (one_day(said, now, earliest) - now.date()).days
    return add(now, elapsed._replace(days=days))


def _at_clock(
    said: Said, clock: Clock, now: datetime, early: bool, earliest: date | None
) -> datetime:
    if not said.names_day:
        return next(m for m in occurrences(said, clock, now) if is_after(m, now))
    day = one_day(said, now, earliest)
    if day == now.date():
        times = readings(said, clock)
        # "Tonight at 2", said at 1, is the night that is under way.
        under_way = on_day(day - DAY, now, times[0])
        if said.period == Period("day") and is_after(under_way, now):
            return under_way
        # There is no need to ask which 5 or 6 once one of them has gone.
        gone = is_after(now, on_day(day, now, times[0]))
        if gone and clock.hour in {5, 6} and not said.weekdays:
            return on_day(day, now, times[-1])
    return on_day(day, now, daytime(said, clock, early=early))
