"""Taking apart "the wind at Pillar Point drops below ten knots this weekend"."""

import re

from ...base.wording import Words
from ...when import read_number
from ..place_and_day import place_and_day
from ..watch import named
from .times import Fields, joined

_LONGEST_NAME_WORDS = 4


def read_watch(fields: Fields, words: Words) -> Fields | None:
    """Return a watch's fields."""
    tokens = re.sub(r"(?<=\d)(?=[^\d\s.,])", " ", fields.pop("rest", "")).split()
    if subject := fields.pop("name", None):
        side = "below" if fields.pop("falls", None) else "above"
        if (limit := _limit(tokens, words)) is None:
            return None
        fields[side], fields["unit"], tokens = limit
        fields |= _subject(subject, words)
    if (more := place_and_day(joined(*tokens), words)) is None:
        return {**fields, "during": joined(*tokens)}
    return {"during": more.pop("day", None), **fields, **more}


def _limit(
    tokens: list[str], words: Words
) -> tuple[float, str | None, list[str]] | None:
    """Take "minus two degrees" off the start of some tokens."""
    if words.is_one_of(tokens[0], "watch.freezing"):
        return 0, "°C", tokens[1:]
    is_minus = words.is_one_of(tokens[0], "watch.minus")
    for end in range(_LONGEST_NAME_WORDS + is_minus, is_minus, -1):
        if (number := read_number(joined(*tokens[is_minus:end]))) is not None:
            break
    else:
        return None
    value, rest = -number if is_minus else number, tokens[end:]
    for length in range(min(_LONGEST_NAME_WORDS, len(rest)), 0, -1):
        unit = joined(*rest[:length])
        # "In" begins a place more often than it is inches.
        if named(words, "watch.units", unit) is not None and not (
            unit == "in" and rest[1:]
        ):
            return value, unit, rest[length:]
    return value, None, rest


def _subject(said: str, words: Words) -> Fields:
    """Tell "the wind at Pillar Point" from the name of a device."""
    name = words.article.sub("", said)
    parts = words.what_and_where.fullmatch(name)
    quantity, place = (parts["what"], parts["place"]) if parts else (name, None)
    if named(words, "watch.quantities", quantity) and not words.article.match(
        place or ""
    ):
        return {"quantity": quantity, "place": place}
    return {"entity_id": said}
