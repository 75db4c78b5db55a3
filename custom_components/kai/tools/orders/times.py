"""Finding the time among the other words of a sentence."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from homeassistant.util import dt as dt_util

from ...base.wording import Words
from ...when import Description, Reason, WhenError, read_description, read_schedule

# No time is longer than this, so the work does not grow with the message.
LONGEST_TIME_WORDS = 16

type Fields = dict[str, Any]
type Tokens = Sequence[str]


def joined(*parts: str) -> str:
    """Join words, leaving out empty ones and a comma at either end."""
    return " ".join(filter(None, parts)).strip(" ,")


def fault_of(phrase: str) -> WhenError | None:
    """Return what is wrong with a time."""
    try:
        read_schedule(phrase, dt_util.now())
    except WhenError as err:
        return err
    return None


def is_a_time(phrase: str) -> bool:
    """Return whether a phrase is about a time, even one that turns out wrong."""
    error = fault_of(phrase)
    return error is None or error.reason is not Reason.NOT_UNDERSTOOD


def described(phrase: str) -> Description:
    """Return what a phrase says of days and clock times, which may be nothing."""
    with suppress(WhenError):
        return read_description(phrase, dt_util.now())
    return Description()


def has_no_clock(phrase: str) -> bool:
    """Return whether a time names days, or a part of one, and no hour."""
    said = described(phrase)
    return (
        bool(said.days or said.weekdays or said.hours or said.repeats)
        and not said.times
    )


def split_leading(
    tokens: Tokens, may_end: Callable[[Tokens, Tokens], bool] = lambda *_: True
) -> tuple[str, Tokens]:
    """Return the longest time that some words begin with, and the words after it."""
    for end in range(min(len(tokens), LONGEST_TIME_WORDS), 0, -1):
        time, rest = tokens[:end], tokens[end:]
        if (not rest or may_end(time, rest)) and is_a_time(joined(*time)):
            return joined(*time), rest
    return "", tokens


def split_trailing(
    tokens: Tokens, words: Words, *, keep: int = 0
) -> tuple[Tokens, str]:
    """Return the words before the longest time that some end in, and that time."""
    for start in range(max(len(tokens) - LONGEST_TIME_WORDS, keep), len(tokens)):
        time = joined(*tokens[start:])
        if words.time_start.match(time) and is_a_time(time):
            return tokens[:start], time
    return tokens, ""
