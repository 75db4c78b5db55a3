"""Whether a call's arguments are those that a case expects."""

import calendar
from itertools import islice
import re

from homeassistant.exceptions import ServiceValidationError

from custom_components.kai.agenda.items import Kind
from custom_components.kai.base.text import fold
from custom_components.kai.tools.scheduling import read_when
from custom_components.kai.tools.setting import Setting

LEFT_OUT = "none"
_OCCURRENCES = 14
_NUMBER = re.compile(r"-?\d+(\.\d+)?")
_NAMES = "|".join([*calendar.day_name, *calendar.month_name[1:]]).lower()
_DATE = re.compile(rf"\b(?:{_NAMES}|\d+-\d\d-\d\d|\d+/\d+)")


def _schedule(caller, tool, phrase, args):
    kind = Kind.BRIEFING if tool == "brief" else fold(args.get("kind", Kind.REMINDER))
    schedule = read_when(caller, phrase, Kind(kind))
    later = schedule.repeat.following(schedule.first) if schedule.repeat else ()
    return schedule.first, schedule.length, [*islice(later, _OCCURRENCES)]


def _length(caller, _tool, phrase, _args):
    return read_when(caller, phrase, Kind.TIMER).first


def _span(caller, _tool, phrase, args):
    span = Setting.at_home(caller).span_ahead(phrase, int(float(args.get("days", 0))))
    return span.start, span.end


# The fields that hold a time, and how Kai reads each.
_TIMES = {"when": _schedule, "amount": _length, "day": _span, "during": _span}


def _choices(pattern):
    return [choice.strip() for choice in pattern.split("|")]


def _wanted(fields):
    """Return the plainest arguments that would match."""
    first = {name: _choices(patterns[0])[0] for name, patterns in fields.items()}
    return {name: it for name, it in first.items() if it != LEFT_OUT}


def check_times(caller, tool, fields):
    """Raise ServiceValidationError or ValueError unless Kai can read each time."""
    for name in fields.keys() & _TIMES.keys():
        for choice in _choices("|".join(fields[name])):
            if choice != LEFT_OUT:
                _TIMES[name](caller, tool, choice, _wanted(fields))


def faults(caller, case, call, fields):
    """Return what is wrong with a call's arguments."""
    if call.invalid:
        return [call.invalid]
    args = {
        name: text
        for name, value in call.args.items()
        if value is not None and (text := _text(value))
    }

    def matches(name, choice):
        given = args.get(name)
        if choice == LEFT_OUT:
            return given is None
        # A day that is left out is today.
        if given is None and name != "day":
            return False
        if (read := _TIMES.get(name)) is None:
            return _holds(given, choice)
        try:
            meant = read(caller, call.tool, given, args)
        except ServiceValidationError, ValueError:
            return False
        return meant == read(caller, call.tool, choice, _wanted(fields))

    found = []
    for name, patterns in fields.items():
        given = repr(args[name]) if name in args else "left out"
        spoken = fold(" ".join([case.conversation, *patterns]))
        if name in _TIMES and _is_worked_out(args.get(name, ""), spoken):
            found.append(f"{name} is {given}, which was worked out and not said")
            continue
        found += [
            f"{name} is {given}, which does not match {pattern!r}"
            for pattern in patterns
            if not any(matches(name, choice) for choice in _choices(pattern))
        ]
    return found


def _text(value):
    return " ".join(map(str, value)) if isinstance(value, list) else str(value).strip()


def _holds(given, choice):
    """Compare numbers, or find words. The last may go on, as "kayak" in "kayaks"."""
    if _NUMBER.fullmatch(given) and _NUMBER.fullmatch(choice):
        return float(given) == float(choice)
    end = r"(?!\d)" if choice[-1:].isdigit() else ""
    return bool(re.search(rf"(?<!\w){re.escape(fold(choice))}{end}", fold(given)))


def _is_worked_out(given, spoken):
    return any(date not in spoken for date in _DATE.findall(given.lower()))
