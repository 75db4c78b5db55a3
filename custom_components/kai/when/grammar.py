"""The table of what can be said, and the scanner that applies it."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
import re
from typing import Any

from .errors import Reason, WhenError
from .quantities import AMOUNT, CLOCK, UNIT, UNITS, read_amount, read_clock
from .said import STRETCHES, Amount, Period, Said
from .vocabulary import MONTHS, WEEKDAYS
from .words import Words

type _Match = re.Match[str]

_AHEAD = {
    "yesterday": -1,
    "last": -1,
    "today": 0,
    "this": 0,
    "the": 0,
    "tomorrow": 1,
    "next": 1,
}
_THIRDS = {"early": 0, "start": 0, "mid": 1, "late": 2, "end": 2}
_GROUPS = {"weekday": (0, 1, 2, 3, 4), "weekend": (5, 6)}
_HOLIDAYS = {
    "new year(?: day)?": (1, 1),
    "valentine day": (2, 14),
    "independence day": (7, 4),
    "halloween": (10, 31),
    "christmas eve": (12, 24),
    "christmas(?: day)?": (12, 25),
    "boxing day": (12, 26),
    "new year eve": (12, 31),
}
# As the United States keeps them: the month, which such weekday of it, and the weekday.
_MOVABLE_HOLIDAYS = {
    "memorial day": (5, -1, 0),
    "labor day": (9, 1, 0),
    "thanksgiving(?: day)?": (11, 4, 3),
}

_WEEKDAY = f"(?:{'|'.join(WEEKDAYS)})"
_ANY_DAY = f"(?:{_WEEKDAY}|weekday|weekend)"
_RUN = f"(?:{_WEEKDAY}s?(?: (?:to|until|-) {_WEEKDAY}s?)?|weekdays?|weekends?)"
_DAY_LIST = f"{_RUN}(?: (?:and )?{_RUN}){{0,6}}"
_MONTH = f"(?P<month>{'|'.join(MONTHS)})"
_NOT_A_TIME = rf"(?! (?:[ap]m|oclock|{UNIT}) )"
_DAY = rf"(?P<day>\d\d?)(?:th|{_NOT_A_TIME})"
_YEAR = rf"(?P<year>(?:19|20)\d\d|(?:20|2 thousand(?: and)?) [1-9]\d){_NOT_A_TIME}"
_AND_YEAR = rf"(?: (?:of |- )?{_YEAR})?"
_PART = "(?P<part>morning|afternoon|evening|night)"
_EDGE = "(?:(?P<edge>early|mid|late) )?"
_NEAR = "(?P<near>yesterday|today|tomorrow)"
_PERIOD = "(?P<unit>weekend|week|month|year)"
_NTH = "(?:the )?(?P<nth>[1-5]th|last)"
_A_MONTH = f"(?:(?:the next|the|this|next|every) )?(?:month|{'|'.join(MONTHS)})"
_A_WEEK = "(?:the|this|next) week "
_THIS = "(?:this coming|this|coming)"


def _date(match: _Match) -> Said:
    found = match.groupdict()
    year, month, day = found.get("year"), found.get("month"), found.get("day")
    return Said(
        year=int(year if year.isdigit() else f"20{year[-2:]}") if year else None,
        month=MONTHS.index(month) + 1 if month else None,
        day=int(day) if day else None,
        which=_AHEAD.get(found.get("which", "")),
    )


def _holiday(month: int, day: int) -> Callable[[_Match], Said]:
    return lambda _: Said(month=month, day=day)


def _movable_holiday(month: int, nth: int, weekday: int) -> Callable[[_Match], Said]:
    return lambda _: Said(month=month, nth=nth, weekdays=(weekday,))


def _weekdays(text: str) -> tuple[int, ...]:
    """Return the days in a list such as "monday to wednesday and weekends"."""
    days: list[int] = []
    for through, name in re.findall(f"(to |until |- )?({_ANY_DAY})", text):
        named = _GROUPS.get(name) or (WEEKDAYS.index(name),)
        while through and days[-1] != named[0]:
            days.append((days[-1] + 1) % 7)
        days += named
    return tuple(sorted(set(days)))


def _stretch(match: _Match) -> Said:
    name = " ".join(filter(None, (match["edge"], match["part"])))
    if name not in STRETCHES:
        raise ValueError("No such part of the day")
    near = match.groupdict().get("near")
    return Said(
        stretch=STRETCHES[name],
        period=Period("day", _AHEAD[near]) if near else None,
        weekdays=_weekdays(match[0]) or None,
    )


def _nth(match: _Match) -> int:
    return -1 if match["nth"] == "last" else int(match["nth"][0])


def _monthly_weekday(match: _Match) -> Said:
    return Said(recurs=True, weekdays=_weekdays(match[0]), nth=_nth(match))


def _amount(match: _Match, sign: int = 1) -> Amount:
    return read_amount(match["amount"]).times(sign)


def _from_now(match: _Match, sign: int = 1) -> Said:
    return Said(shift=_amount(match, sign), from_now=True)


def _interval(match: _Match) -> Amount:
    count = match["count"] or "1"
    return UNITS[match["unit"] or "week"].times(
        2 if count == "other" else int(count.removesuffix("th"))
    )


# At each word the longest match wins, and of two as long, the earlier.
_TABLE: dict[str, Callable[[_Match], Said]] = {
    # Days.
    _NEAR: lambda m: Said(period=Period("day", _AHEAD[m["near"]])),
    f"(?:this )?{_WEEKDAY}": lambda m: Said(weekdays=_weekdays(m[0])),
    f"(?:this )?coming {_WEEKDAY}": lambda m: Said(weekdays=_weekdays(m[0]), which=0),
    f"(?:this )?(next|last|past) {_WEEKDAY}(?! (?:of|in) {_A_MONTH})": lambda m: Said(
        weekdays=_weekdays(m[0]), which=_AHEAD.get(m[1], -1)
    ),
    f"{_WEEKDAY} after next": lambda m: Said(
        weekdays=_weekdays(m[0]), period=Period("week", 2)
    ),
    rf"([1-9]) {_WEEKDAY}s? (?:from now|from today|later)": lambda m: Said(
        weekdays=_weekdays(m[0]), which=0, shift=UNITS["week"].times(int(m[1]) - 1)
    ),
    f"{_NTH} {_WEEKDAY}(?= of | in (?!the {_PART}))": lambda m: Said(
        weekdays=_weekdays(m[0]), nth=_nth(m)
    ),
    f"(?:the )?(?:last day|end)(?= (?:of|in) {_A_MONTH})": lambda _: Said(day=-1),
    f"(?:tomorrow|{_WEEKDAY}) week": lambda m: Said(
        weekdays=_weekdays(m[0]) or None,
        shift=Amount(days=7 if _weekdays(m[0]) else 8),
    ),
    f"{_MONTH} (?:the |- )?{_DAY}{_AND_YEAR}": _date,
    f"(?:the )?(?<!at ){_DAY} (?:day )?(?:of )?{_MONTH}{_AND_YEAR}"
    rf"(?! \d\d?th| \d\d?(?! [ap]m| oclock| \d\d) )": _date,
    r"(?P<day>\d\d?)th(?: day(?= of))?": _date,
    f"(?:the|on) {_DAY}(?! {_MONTH}| \\d\\d )(?: day(?= of))?": _date,
    rf"(?<!at )(?P<day>\d\d?)(?= of {_A_MONTH}| at \d)": _date,
    rf"{_WEEKDAY} (?P<day>1[3-9]|2\d|3[01])(?= $| at )": lambda m: replace(
        _date(m), weekdays=_weekdays(m[0])
    ),
    **{name: _holiday(*date) for name, date in _HOLIDAYS.items()},
    **{name: _movable_holiday(*rule) for name, rule in _MOVABLE_HOLIDAYS.items()},
    # Longer periods.
    f"(?:this |the month of |(?P<which>next|last) )?{_MONTH}{_AND_YEAR}": _date,
    f"(?:in|of) {_YEAR}": _date,
    f"(?:this )?(this|next|last) {_PERIOD}": lambda m: Said(
        period=Period(m["unit"], _AHEAD[m[1]])
    ),
    "(?:the |(?<=rest of ))(day|week|month|year)": lambda m: Said(period=Period(m[1])),
    f"(?:{_THIS} )?weekend": lambda _: Said(period=Period("weekend")),
    f"(?:the )?{_PERIOD} after (?:the )?next": lambda m: Said(
        period=Period(m["unit"], 2)
    ),
    r"(?<!\dth )(?:the )?(week|weekend) (?:of|starting|start)": lambda m: Said(
        around=m[1]
    ),
    f"(early|mid|late|start|end(?= of {_A_WEEK}))(?: in| of)?"
    f"(?= {_A_WEEK}| {_A_MONTH})": lambda m: Said(third=_THIRDS[m[1]]),
    f"(?:the next|(?:the )?coming|next|within(?: the next)?) {AMOUNT}": lambda m: Said(
        length=_amount(m)
    ),
    f"(?:(?<!of )the next|(?:the |this )?coming|within the) (?P<unit>{UNIT})"
    "|next (hour)": (lambda m: Said(length=UNITS[m["unit"] or "hour"])),
    f"(?:the )?(?:last|past) {AMOUNT}": lambda m: Said(length=_amount(m, -1)),
    f"(?:the last|(?:the )?past) (?P<unit>{UNIT})(?! of)": lambda m: Said(
        length=UNITS[m["unit"]].times(-1)
    ),
    "rest of|later(?: on)?": lambda _: Said(rest=True),
    # Distances.
    f"(?:in|after) {AMOUNT}(?: time| from now)?": _from_now,
    f"{AMOUNT} (?:later|from now)": _from_now,
    f"{AMOUNT} ago": lambda m: _from_now(m, -1),
    f"(?:in )?{AMOUNT} (?:from|after)(?= .)": lambda m: Said(shift=_amount(m)),
    f"{AMOUNT}(?<=week)(?: on)?(?= {_WEEKDAY} | {_NEAR})": lambda m: Said(
        shift=_amount(m)
    ),
    f"{AMOUNT} before(?= .)": lambda m: Said(shift=_amount(m, -1)),
    "(?:the )?day (after|before)(?= .)": lambda m: Said(
        shift=Amount(days=1 if m[1] == "after" else -1)
    ),
    "(?:the )?next day": lambda _: Said(shift=UNITS["day"]),
    f"for {AMOUNT} from(?= .)(?! now)": lambda m: Said(length=_amount(m)),
    f"{AMOUNT}(?: starting(?: from)?(?= .))?": lambda m: Said(length=_amount(m)),
    # Times of day.
    CLOCK: lambda m: Said(clock=read_clock(m)),
    f"{_EDGE}(?:in the |at )?{_PART}": _stretch,
    f"{_EDGE}(?P<near>this|yesterday|tomorrow|last(?= night)) {_PART}": _stretch,
    f"{_EDGE}(?:on )?{_WEEKDAY} {_PART}": _stretch,
    "(?:right )?now|(?:the|this) moment|(?:this|same) time": lambda _: Said(now=True),
    r"\d{4}-\S+": lambda m: Said(instant=datetime.fromisoformat(m[0].rstrip())),
    # Repeats.
    rf"(?:every|once a|once every) (?:(?P<count>other|\d\d?th) )?(?P<unit>{UNIT})": (
        lambda m: Said(every=_interval(m))
    ),
    f"(?:once )?every {AMOUNT}": lambda m: Said(every=_amount(m)),
    f"every (?P<count>other) (?P<unit>){_DAY_LIST}": lambda m: Said(
        every=_interval(m), weekdays=_weekdays(m[0])
    ),
    f"(?:every |(?={_ANY_DAY}(?: {_PART})?s )){_DAY_LIST}": lambda m: Said(
        recurs=True, weekdays=_weekdays(m[0])
    ),
    f"every {_NTH} {_WEEKDAY}(?= of| in)": _monthly_weekday,
    f"{_NTH} {_WEEKDAY} (?:of|in) the month": _monthly_weekday,
    f"(?={_WEEKDAY} ){_DAY_LIST}": lambda m: Said(weekdays=_weekdays(m[0])),
    f"{_PART}s": lambda m: Said(recurs=True, stretch=STRETCHES[m["part"]]),
    rf"every(?= {_PART}| {_MONTH}| (?!2th $)\d\d?th (?!{_WEEKDAY}))": lambda _: Said(
        recurs=True
    ),
    f"except (?:on |for |at )?{_DAY_LIST}": lambda m: Said(skipped=_weekdays(m[0])),
    # Filler, which must lead to something: "tomorrow at" was cut short.
    r"(?:at|on|in|of|the|for|by|during|all|(?<=\w )(?<!in )-)(?= .)": lambda _: Said(),
    "all day": lambda _: Said(),
}
_RULES = [(re.compile(f"(?:{pattern}) "), read) for pattern, read in _TABLE.items()]


def parse(words: Words) -> Said:
    """Return what the words say, or refuse the first that fit no rule."""
    text = f" {' '.join(words.texts)} "
    slots: dict[str, Any] = {}
    quotes: dict[str, str] = {}
    position, index = 1, 0
    while position < len(text):
        matches = [
            (m, read) for rule, read in _RULES if (m := rule.match(text, position))
        ]
        if not matches:
            raise WhenError(Reason.NOT_UNDERSTOOD, words[index:].quote)
        match, read = max(matches, key=lambda found: found[0].end())
        end = index + match[0].count(" ")
        quote = words[index:end].quote
        try:
            said = read(match)
        except ValueError as err:
            raise WhenError(Reason.NOT_UNDERSTOOD, quote) from err
        for slot, value in vars(said).items():
            if value is not None and slot != "quotes":
                if slots.setdefault(slot, value) != value or (
                    slot == "shift" and slot in quotes
                ):
                    raise WhenError(Reason.NOT_UNDERSTOOD, quote)
                quotes[slot] = quote
        position, index = match.end(), end
    if not slots:
        raise WhenError(Reason.NOT_UNDERSTOOD, words.quote)
    return Said(**slots, quotes=quotes)
