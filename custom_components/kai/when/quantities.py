"""The patterns of clock times and lengths of time, and their values."""

from datetime import timedelta
import re

from .said import Amount, Clock

UNITS = {
    "seconds": Amount(seconds=1),
    "minute": Amount(seconds=60),
    "hour": Amount(seconds=3600),
    "day": Amount(days=1),
    "week": Amount(days=7),
    "fortnight": Amount(days=14),
    "month": Amount(months=1),
    "year": Amount(months=12),
}
_COUNTS = {"a": 1, "couple": 2, "few": 3, "half": 0.5, "quarter": 0.25}

# "Second" is spelled as the ordinal, but is the unit in "one second".
UNIT = rf"(?:{'|'.join(UNITS)}|(?:(?<= 1 )|(?<= a ))2th(?! of))"
_COUNT = (
    r"(?:(?:a|\d) hundred(?: (?:and )?\d\d?)?|\d{0,5}\.\d+|\d{1,5}(?: and (?:a )?half)?"
    r"|(?:a |1 |3 )?(?:half|quarter)(?: of)?(?: a)?|(?:a )?(?:couple|few)(?: of)?|a)"
)
_TERM = rf"({_COUNT}) ({UNIT})( and (?:a )?(?:half|quarter)(?! (?:a |of |{UNIT})))?"
AMOUNT = rf"(?P<amount>{_TERM}(?: (?:and )?{_TERM}){{0,3}})"

_HOUR = r"(?:1[0-2]|0?[1-9])"
_HOUR_24 = r"(?:[01]?\d|2[0-3])"
_FACES = (
    rf"{_HOUR_24}[:.][0-5]\d(?::[0-5]\d(?:\.\d+)?)?(?: hour(?= ))?",
    rf"(?:0 )?{_HOUR_24} hundred(?: hour)?",
    rf"(?:0 )?{_HOUR_24} (?:0 [1-9]|[0-5]\d|5)",
    rf"(?:(?<=at )|(?=0)|(?=\d+ [ap]m)){_HOUR_24}[0-5]\d(?: hour)?",
    rf"(?:(?<=at )|(?=\d+ (?:oclock|pm))){_HOUR_24}",
    # Beside a dash, a bare number is one end of a range.
    rf"(?<!- )(?<!on )(?<!hour ){_HOUR}(?! -| coming)",
)
CLOCK = (
    r"(?<! in )(?<! of )"
    r"(?:(?P<minutes>(?:a |3 )?quarter|half|[1-5]?\d(?: minute)?)"
    r" (?P<side>past|after|to|until|before|(?<=quarter )of) |(?P<half>half) )?"
    rf"(?:(?:12 (?:oclock )?)?(?P<name>noon|mid day|mid ?night)"
    rf"|(?P<face>{'|'.join(_FACES)})(?: 0? ?oclock)?"
    r"(?: (?:in the )?(?P<meridiem>[ap]m))?)"
)


def read_amount(text: str) -> Amount:
    """Return the value of words that match `AMOUNT`."""
    months = days = seconds = 0.0
    for count, name, extra in re.findall(_TERM, f" {text}"):
        unit = UNITS.get(name, UNITS["seconds"])
        factor = _read_count(count) + (_COUNTS[extra.split()[-1]] if extra else 0)
        months += unit.months * factor
        days += unit.days * factor
        seconds += unit.seconds * factor
    if months % 1:
        raise ValueError("Months differ in length")
    return Amount(int(months), int(days), round(seconds + days % 1 * 24 * 3600))


def _read_count(text: str) -> float:
    """Multiply "three quarters" or "two hundred", and add what follows."""
    product, _, added = text.replace("hundred", "100 and").partition(" and")
    value = 1.0
    for word in product.split():
        if word != "of":
            value *= _COUNTS.get(word) or float(word)
    if not added:
        return value
    last = added.split()[-1]
    return value + (_COUNTS.get(last) or float(last))


def read_clock(match: re.Match[str]) -> Clock:
    """Return the value of words that match `CLOCK`."""
    if name := match["name"]:
        clock = Clock(24 if name.endswith("night") else 12, exact=True)
    else:
        clock = _read_face(match["face"], match["meridiem"])
    words = match["minutes"] or match["half"] or "0"
    minutes = _read_count(words.removesuffix(" minute"))
    if words.endswith(("half", "quarter")):
        minutes *= 60
    if match["side"] not in {None, "past", "after"}:
        minutes = -minutes
    return clock._replace(offset=clock.offset + timedelta(minutes=minutes))


def _read_face(face: str, meridiem: str | None) -> Clock:
    digits = re.findall(r"\d+", re.sub(r"\b0 ", "0", face))
    if len(digits[0]) > len("00"):
        digits = [digits[0][:-2], digits[0][-2:]]
    hour, minute, second, *_ = map(int, (*digits, "0", "0"))
    offset = timedelta(minutes=minute, seconds=second)
    if meridiem:
        if (hour > 12 and meridiem == "am") or (hour == 0 and meridiem == "pm"):
            raise ValueError("The hour is in the other half of the day")
        return Clock(hour % 12 + (12 if meridiem == "pm" else 0), offset, exact=True)
    # Only a machine writes "10:00:00", and it means the morning.
    exact = hour > 12 or re.match(r"0|\d\d:\d\d:|\d+ hundred|.* hour", face) is not None
    return Clock(hour, offset, exact)
