"""Read the stretch of time that a question is about."""

from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from enum import StrEnum, auto
import re

from .dates import DAY, add_days, find_days
from .errors import Reason, WhenError
from .grammar import parse
from .moments import (
    add,
    find_moment,
    is_after,
    occurrences,
    on_day,
    one_day,
    readings,
    within_calendar,
)
from .said import DAY_SLOTS, Amount, Clock, Part, Period, Said, Stretch
from .words import Words, read_words

# What is left of "Pier 7 tomorrow", "the 5" or "Cape May" when a sentence is cut up.
_PLACE_LIKE = re.compile(
    r"(?:the )?(?:sun|may)$|first$|second$|the \d+$"
    r"|(?:at )?[1-9]\d\d$|(?:the )?\d+'?[sm]$"
    r"|\d+(?:$| (?:on|at|for|this|next|last|today|tomorrow|\w+day)\b"
    r"(?! (?:morning|afternoon|evening|night)))"
)
_OPENING_HOUR = re.compile(r"(?<! at) (\d|1[0-2]) (?:to|until)$")
_JOINTS = frozenset({"to", "until", "-", "and", "before", "after"})


class Grain(StrEnum):
    """How much time a span covers."""

    MOMENT = auto()
    PART = auto()
    DAY = auto()
    DAYS = auto()


@dataclass(frozen=True)
class Span:
    """A stretch of time. The end is not part of it, and a moment ends as it starts."""

    start: datetime
    end: datetime
    grain: Grain
    part: Part | None = None


def read_span(phrase: str, now: datetime, *, month_first: bool | None = None) -> Span:
    """Return the span that a phrase names, in the zone of `now`, or raise WhenError.

    `month_first` says how to read a date such as 3/4, which is otherwise ambiguous.
    """
    words = read_words(phrase, month_first)
    spellings = (words.quote.lower().split(), words.texts)
    if any(_PLACE_LIKE.match(" ".join(spelling)) for spelling in spellings):
        raise WhenError(Reason.NOT_UNDERSTOOD, words.quote)
    with within_calendar(phrase):
        joint = _find_joint(words.texts)
        if joint is None:
            return _single(parse(words), now)
        return _joined(words, joint, now)


def _find_joint(texts: list[str]) -> int | None:
    """Return the index of the word that may join two ends of a range."""
    for index, text in enumerate(texts):
        if text in _JOINTS and texts[index - 1] not in {"quarter", "minute", "day"}:
            return index
    return None


def _joined(words: Words, joint: int, now: datetime) -> Span:
    texts = words.texts
    # "2 to 5" is a range, "20 to 5" a clock time, and "10 to 5" could be either.
    hour = _OPENING_HOUR.search(f" {' '.join(texts[: joint + 1])}")
    try:
        said = parse(words)
        if not hour:
            return _single(said, now)
    except WhenError as err:
        if err.reason is not Reason.NOT_UNDERSTOOD:
            raise
    else:
        if hour[1] in {"5", "10"} and not said.month:
            raise WhenError(Reason.AMBIGUOUS, words.quote)
    return _two_sided(words, joint, now)


def _two_sided(words: Words, joint: int, now: datetime) -> Span:
    texts = words.texts
    left, right = words[:joint], words[joint + 1 :]
    if not right.words:
        raise WhenError(Reason.NOT_UNDERSTOOD, words[joint:].quote)
    if texts[joint] in {"before", "after"}:
        return _beside(
            replace(words, words=left.words + right.words), texts[joint], now
        )
    kept = tuple(word for word in left.words if word.text not in {"from", "between"})
    first, second = _ends(replace(left, words=kept), right)
    if texts[joint] == "and" and "between" not in texts:
        one = _single(first, now)
        if one.end != _following(second, one.start, now).start:
            raise WhenError(Reason.NOT_UNDERSTOOD, words[joint:].quote)
    start, end = _range(first, second, now)
    if not is_after(end, start):
        raise WhenError(Reason.NOT_UNDERSTOOD, words.quote)
    return _between(start, end)


def _between(start: datetime, end: datetime) -> Span:
    if start == on_day(start.date(), start) and end == on_day(start.date() + DAY, end):
        return Span(start, end, Grain.DAY)
    return Span(start, end, Grain.PART if end - start <= DAY else Grain.DAYS)


def _single(said: Said, now: datetime, earliest: date | None = None) -> Span:
    # "The first Monday of the month" repeats for a reminder, but here is the next one.
    said.forbid("every", "skipped", *(() if said.nth else ("recurs",)))
    if said.length:
        return _lasting(said, said.length, now)
    if moment := find_moment(said, now, earliest=earliest):
        return Span(moment, moment, Grain.MOMENT)
    if said.stretch:
        span = _part_of_day(said, said.stretch, now, earliest)
    else:
        first, last = find_days(said, now.date(), earliest)
        span = _between(on_day(first, now), on_day(last + DAY, now))
    if said.rest and is_after(now, span.start) and is_after(span.end, now):
        return replace(_between(now, span.end), part=span.part)
    return span


def _part_of_day(
    said: Said, stretch: Stretch, now: datetime, earliest: date | None
) -> Span:
    start, end = timedelta(hours=stretch.start), timedelta(hours=stretch.end)
    day = one_day(said, now, earliest)
    if not said.names_day and not is_after(on_day(day, now, end), now):
        day += DAY
    return Span(
        on_day(day, now, start), on_day(day, now, end), Grain.PART, stretch.part
    )


def _lasting(said: Said, length: Amount, now: datetime) -> Span:
    """Return "the next 3 days" or "at noon for an hour"."""
    if not any(length):
        said.forbid("length")
    said.forbid("rest", *(() if said.clock else ("stretch",)))
    start = find_moment(said, now)
    if start is None and length.seconds:
        said.forbid(*DAY_SLOTS)
        start = now
    if start:
        other = add(start, length)
    else:
        day = one_day(said, now)
        start, other = on_day(day, now), on_day(add_days(day, length), now)
    return _between(*sorted((start, other), key=datetime.timestamp))


def _beside(words: Words, side: str, now: datetime) -> Span:
    """Return the rest of the day before or after a clock time."""
    said = parse(words)
    if not said.clock:
        raise WhenError(Reason.NOT_UNDERSTOOD, words.phrase.strip())
    moment = _single(said, now).start
    if side == "after":
        if not said.names_day and is_after(moment, on_day(now.date() + DAY, now)):
            moment = _single(replace(said, period=Period("day")), now).start
        return _between(moment, on_day(moment.date() + DAY, now))
    return _between(on_day((moment - timedelta.resolution).date(), now), moment)


def _ends(left: Words, right: Words) -> tuple[Said, Said]:
    """Parse both ends of a range, each taking from the other what it leaves out."""
    second = parse(_as_date(right) if _is_date(left) else right)
    if not left.words:
        return Said(now=True), second
    first = parse(_as_date(left) if second.day and not second.clock else left)
    if not first.names_day and not first.now:
        return first.on_days_of(second), second
    if not first.period and not first.which and not first.shift:
        if second.period and (second.weekdays or second.day):
            first = replace(first, period=second.period)
        if first.day and second.day and second.month and not first.month:
            # "The 27th to the 3rd of April" starts in March.
            month = second.month - (0 < second.day < first.day)
            first = replace(first, month=month or 12)
        if first.month and not first.year:
            first = replace(first, year=second.year)
    return first, second


def _is_date(words: Words) -> bool:
    if not words.words or words.quote.isdigit():
        return False
    said = parse(words)
    return bool(said.day) and not said.clock


def _as_date(words: Words) -> Words:
    """Read the lone number of "March 3 to 5" as a day of the month."""
    if len(words.words) == 1 and (word := words.words[0]).text.isdigit():
        return replace(words, words=(word._replace(text=f"{word.text}th"),))
    return words


def _range(first: Said, second: Said, now: datetime) -> tuple[datetime, datetime]:
    if first.clock and second.clock:
        return _clock_range(first, first.clock, second, second.clock, now)
    start = _single(first, now).start
    whole_day = first.names_day and not (first.stretch or first.shift)
    if whole_day and second.clock and not second.names_day:
        # "Tomorrow until 3" reads its hour as on any named day.
        second = second.on_days_of(first)
    return start, _following(second, start, now).end


def _following(said: Said, start: datetime, now: datetime) -> Span:
    """Return the second end of a range, which comes after the start of the first."""
    return _single(said, now if said.names_day else start, start.date())


def _clock_range(
    first: Said, opens: Clock, second: Said, closes: Clock, now: datetime
) -> tuple[datetime, datetime]:
    def end_after(start: datetime) -> datetime:
        return _single(second.on_days_of(Said()), start).end

    if second.names_day and first.on_days_of(second) != first:
        start = _single(first, now).start
        return start, _following(second, start, now).end
    starts, ends = readings(first, opens), readings(second, closes)
    if len(starts) > len(ends):
        # In "5 to 7 pm", the start is the last 5 before the end.
        hours = min(starts, key=lambda start: (ends[0] - start) % DAY or DAY)
        hour = (hours - opens.offset) // timedelta(hours=1)
        opens = opens._replace(hour=hour, exact=True)
    start = _single(replace(first, clock=opens), now).start
    if not first.names_day:
        # A range that is under way is meant, rather than tomorrow's.
        candidates = occurrences(first, opens, now)
        start = next(m for m in candidates if is_after(end_after(m), now))
    return start, end_after(start)
