"""Find the days that a phrase names."""

from datetime import date, timedelta
from math import ceil
from typing import NamedTuple

from dateutil.relativedelta import relativedelta, weekday

from .errors import Reason
from .said import DAY_SLOTS, Amount, Period, Said

DAY = timedelta(days=1)
# The longest wait for a date, which is from one 29 February to the next.
_SEARCH_MONTHS = 8 * 12


class Days(NamedTuple):
    """A run of days, with both ends included."""

    first: date
    last: date


def add_days[T: date](day: T, amount: Amount) -> T:
    """Move by the months and days of an amount."""
    return day + relativedelta(months=amount.months, days=amount.days)


def find_days(said: Said, today: date, earliest: date | None = None) -> Days:
    """Return the days named. An open choice ("Friday") falls on or after `earliest`."""
    if said.weekdays and len(said.weekdays) > 1:
        raise said.refusal(Reason.NOT_UNDERSTOOD, "weekdays")
    shift = said.shift or Amount()
    if said.from_now:
        said.forbid("year", "month", "day", "nth", "which", "around", "third")
        if said.period not in {None, Period("day")}:
            said.forbid("period")
        day = add_days(today, shift)
        # In "Friday in two weeks" the distance only picks the week.
        loose = said.weekdays and shift.days % 7 == 0
        return _on_weekday(
            said, _period(Period("week"), day) if loose else Days(day, day)
        )

    days = _named(said, today, earliest or today)
    if (said.shift or said.around) and days.first != days.last:
        raise said.refusal(Reason.AMBIGUOUS, *DAY_SLOTS)
    if said.around:
        days = _period(Period(said.around), days.first)
    if said.third is not None:
        days = _third(days, said.third)
    return Days(add_days(days.first, shift), add_days(days.last, shift))


def _named(said: Said, today: date, earliest: date) -> Days:
    window = _period(said.period, today) if said.period else None
    if said.year or said.month or said.day is not None or said.nth:
        return _by_month(said, window, earliest)
    if said.weekdays:
        return _on_weekday(said, window or _week_for(said.which, today, earliest))
    return window or Days(today, today)


def _third(days: Days, third: int) -> Days:
    """Return a third of the days, with any day that it shares with another."""
    count = (days.last - days.first).days + 1
    first, end = count * third // 3, ceil(count * (third + 1) / 3)
    return Days(days.first + first * DAY, days.first + (end - 1) * DAY)


def _period(period: Period, today: date) -> Days:
    match period.unit:
        case "day":
            day = today + period.ahead * DAY
            return Days(day, day)
        case "month":
            first = today + relativedelta(months=period.ahead, day=1)
            return Days(first, first + relativedelta(day=31))
        case "year":
            year = today.year + period.ahead
            return Days(date(year, 1, 1), date(year, 12, 31))
    monday = today + timedelta(weeks=period.ahead, days=-today.weekday())
    return Days(monday + (5 if period.unit == "weekend" else 0) * DAY, monday + 6 * DAY)


def _week_for(which: int | None, today: date, earliest: date) -> Days:
    """Return the seven days in which to look for a weekday."""
    if which == 1:
        return _period(Period("week", 1), today)
    first = {None: earliest, 0: today + DAY, -1: today - 7 * DAY}[which]
    return Days(first, first + 6 * DAY)


def _on_weekday(said: Said, days: Days) -> Days:
    if not said.weekdays:
        return days
    if days.last - days.first > 6 * DAY:
        raise said.refusal(Reason.AMBIGUOUS, *DAY_SLOTS)
    day = days.first + relativedelta(weekday=said.weekdays[0])
    if day > days.last:
        raise said.refusal(Reason.WRONG_WEEKDAY, *DAY_SLOTS)
    return Days(day, day)


def _by_month(said: Said, window: Days | None, earliest: date) -> Days:
    """Return the first match of a date, in the window or from the earliest day on."""
    if said.day is None and not said.nth and said.period and said.period.unit != "year":
        raise said.refusal(Reason.NOT_UNDERSTOOD, *DAY_SLOTS)
    if said.year:
        year = Days(date(said.year, 1, 1), date(said.year, 12, 31))
        if said.day is None and not (said.month or said.nth or window):
            return _on_weekday(said, year)
        window = window or year
    elif said.which and said.month and not said.weekdays:
        earliest += relativedelta(months=1 if said.which > 0 else -12, day=1)
    first, last = window or (earliest, earliest + relativedelta(months=_SEARCH_MONTHS))
    if window and not said.month and last - first > 31 * DAY:
        raise said.refusal(Reason.AMBIGUOUS, *DAY_SLOTS)

    start = first.replace(day=1)
    while start <= last:
        if said.month in {None, start.month} and said.year in {None, start.year}:
            days = _in_month(said, start)
            if days and days.last >= first and days.first <= last:
                return _on_weekday(said, days)
        start += relativedelta(months=1)
    raise said.refusal(Reason.NO_SUCH_DATE, *DAY_SLOTS)


def _in_month(said: Said, start: date) -> Days | None:
    month = _period(Period("month"), start)
    if said.nth and said.weekdays:
        said.forbid("day")
        end = month.first if said.nth > 0 else month.last
        day = end + relativedelta(weekday=weekday(said.weekdays[0], said.nth))
    elif said.day is None:
        return month
    else:
        day = month.last if said.day < 0 else start + (said.day - 1) * DAY
    return Days(day, day) if day.month == start.month else None
