"""Plain sentences about the agenda, whose words are kept to the letter."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
import re
from typing import Any

from homeassistant.util import dt as dt_util

from ..agenda.items import Kind
from ..base.wording import Words, sentences
from ..when import Reason, WhenError, read_description, read_number, read_schedule
from .place_and_day import is_a_day, place_and_day
from .registry import TOOLS
from .tool import Use
from .watch import named

# No time is longer than this, so the work does not grow with the message.
_LONGEST_TIME_WORDS = 16
_LONGEST_NAME_WORDS = 4
_REQUIRED = {"remind": ("message", "when")}

type _Fields = dict[str, Any]


def match_order(text: str, words: Words) -> Use | None:
    """Return the use of a tool that a sentence orders."""
    text = words.politeness.sub("", " ".join(text.replace("\u2019", "'").split()))
    for order in words.orders:
        if (found := order.pattern.fullmatch(text)) is None:
            continue
        fields = {**order.fields, **{k: v for k, v in found.groupdict().items() if v}}
        if "before" in fields and not _is_a_time(fields["before"]):
            continue
        if (args := _READERS.get(order.tool, _as_is)(fields, words)) is not None:
            missing = (it for it in _REQUIRED.get(order.tool, ()) if not args.get(it))
            return Use(TOOLS[order.tool], args, next(missing, None))
    return None


def answer_to(asked: Use, text: str, words: Words) -> Use | None:
    """Return a use with the field filled in that Kai asked for, if this fills it."""
    name, args = asked.open_field or "", {**asked.args}
    if name in ("when", "what"):
        text = words.politeness.sub("", text)
    if name == "when":
        readings = _completions(args.get(name, ""), text.removesuffix(" one"))
        if (when := next(filter(_is_a_time, readings), None)) is None:
            return None
        args[name] = when
    elif name == "what":
        args[name] = f"{args.get(name, '')} {text}".strip()
    elif name == "message" and (
        more := _reminder(
            {"rest": _with_start(text, words), "before": args.get("when", "")}, words
        )
    ):
        args |= more
    else:
        args[name] = text
    missing = (it for it in _REQUIRED.get(asked.tool.name, ()) if not args.get(it))
    return Use(asked.tool, args, next(missing, None))


def _with_start(text: str, words: Words) -> str:
    starts, text = words.entry("agenda.message_starts"), words.politeness.sub("", text)
    return text if text.partition(" ")[0].lower() in starts else f"{starts[0]} {text}"


def _completions(earlier: str, text: str) -> Iterator[str]:
    """Yield what "5 pm" or "in the morning" makes of "tomorrow at 5"."""
    if (error := _fault(earlier)) and error.reason is Reason.AMBIGUOUS:
        is_whole = _is_a_time(text) and not _is_only_a_day(text)
        yield earlier.replace(error.part, text) if is_whole else f"{earlier} {text}"
    yield text


def _fault(phrase: str) -> WhenError | None:
    try:
        read_schedule(phrase, dt_util.now())
    except WhenError as err:
        return err
    return None


def _is_a_time(phrase: str) -> bool:
    """Return whether a phrase is about a time, even one that turns out wrong."""
    return (
        error := _fault(phrase)
    ) is None or error.reason is not Reason.NOT_UNDERSTOOD


def _is_only_a_day(phrase: str) -> bool:
    with suppress(WhenError):
        described = read_description(phrase, dt_util.now())
        return not (described.times or described.length)
    return False


def _joined(*parts: str) -> str:
    return " ".join(filter(None, parts)).strip(" ,")


def _leading_time(tokens: Sequence[str], followers: Sequence[str] | None) -> int:
    """Return how many tokens make a time that is last, or has a follower after it."""
    for end in range(min(len(tokens), _LONGEST_TIME_WORDS), 0, -1):
        is_followed = (
            followers is None or end == len(tokens) or tokens[end].lower() in followers
        )
        if is_followed and _is_a_time(_joined(*tokens[:end])):
            return end
    return 0


def _trailing_time(tokens: Sequence[str], words: Words) -> int:
    """Return where the time at the end of some tokens starts."""
    for start in range(max(len(tokens) - _LONGEST_TIME_WORDS, 0), len(tokens)):
        # "The day after tomorrow" is a time, and the end of "pay the 5" is not.
        is_amount = (
            words.article.match(f"{tokens[start]} ") and len(tokens) - start <= 2
        )
        leads_in = words.time_lead_in.fullmatch(tokens[start]) and not is_amount
        if leads_in and _is_a_time(_joined(*tokens[start:])):
            return start
    return len(tokens)


def _reminder(fields: _Fields, words: Words) -> _Fields | None:
    if "kind" in fields:
        return _alarm(fields, words)
    tokens, starts = (
        fields.get("rest", "").split(),
        words.entry("agenda.message_starts"),
    )
    end = _leading_time(tokens, starts)
    when, body = _joined(fields.get("before", ""), *tokens[:end]), tokens[end:]
    if body and body[0].lower() not in (*starts, "for"):
        # "Remind me who wrote Dune" is a question, and "at sunset to..." a wrong time.
        is_time = words.time_lead_in.fullmatch(body[0])
        cut = next((i for i, it in enumerate(body) if it.lower() in starts), None)
        if not is_time or cut is None:
            return None
        return {
            "message": _joined(*body[cut + 1 :]),
            "when": _joined(when, *body[:cut]),
        }
    is_a_task, body = body[:1] == starts[:1], body[1:]
    if not when or (is_a_task and _is_only_a_day(when)):
        start = _trailing_time(body, words) or len(body)
        if natural := words.natural_time.search(_joined(*body[:start])):
            start -= len(natural[0].split())
        if natural or _is_a_time(_joined(when, *body[start:])):
            when, body = _joined(when, *body[start:]), body[:start]
    return {"message": _joined(*body), "when": when}


def _alarm(fields: _Fields, words: Words) -> _Fields:
    """Read "a 10 minute pasta timer" or "an alarm for 7 called gym"."""
    name, rest = fields.get("name", "").split(), fields.get("rest", "").split()
    starts = words.entry("agenda.name_starts")
    timed = _leading_time(name, None)
    when, name = name[:timed], name[timed:]
    end = _leading_time(rest, starts)
    if end or not (rest and rest[0].lower() in starts):
        when, name = (
            [*when, *rest[: end or None]],
            [*name, *(rest[end + 1 :] if end else ())],
        )
    else:
        cut = next(
            (i for i in range(2, len(rest)) if _is_a_time(_joined(*rest[i:]))), None
        )
        is_named = bool(when) or cut is not None or rest[0].lower() != "for"
        if is_named and not any(map(str.isdigit, "".join(rest[1:cut]))):
            when, name = [*when, *rest[cut or len(rest) :]], [*name, *rest[1:cut]]
        else:
            when = [*when, *rest]
    unnamed = sentences(words.entry(f"agenda.kinds.{Kind(fields['kind'])}")[0])
    return {
        "kind": fields["kind"],
        "message": words.article.sub("", _joined(*name)) or unnamed,
        "when": _joined(fields.get("before", ""), *when),
    }


def _snooze(fields: _Fields, words: Words) -> _Fields:
    tokens, ends = fields.pop("rest", "").split(), words.entry("agenda.snooze_ends")
    for start, token in enumerate(tokens[:_LONGEST_TIME_WORDS]):
        is_end = token.lower() in ends
        when = re.sub(r"(?i)\b(another|more)\s", "", _joined(*tokens[start + is_end :]))
        if (is_end or token.lower() in ("for", "by") or not start) and _is_a_time(when):
            return {"what": _joined(*tokens[:start]), "when": when.removeprefix("by ")}
    return {"what": _joined(*tokens), **fields}


def _brief(fields: _Fields, words: Words) -> _Fields | None:
    tokens = fields.pop("rest", "").split()
    end = _leading_time(tokens, None)
    start = len(tokens) if end else _trailing_time(tokens, words)
    when = _joined(fields.pop("before", ""), *tokens[:end], *tokens[start:])
    place = place_and_day(_joined(*tokens[end:start]), words)
    if place is None or not is_a_day(place.get("day", "today")):
        return None
    is_about = (
        when
        and _is_only_a_day(when)
        and not read_description(when, dt_util.now()).repeats
    )
    return {**fields, **place, "day" if is_about else "when": when}


def _watch(fields: _Fields, words: Words) -> _Fields | None:
    tokens = re.sub(r"(?<=\d)(?=[^\d\s.,])", " ", fields.pop("rest", "")).split()
    if subject := fields.pop("name", None):
        side = "below" if fields.pop("falls", None) else "above"
        if (limit := _limit(tokens, words)) is None:
            return None
        fields[side], fields["unit"], tokens = limit
        fields |= _subject(subject, words)
    if (more := place_and_day(_joined(*tokens), words)) is None:
        return {**fields, "during": _joined(*tokens)}
    return {"during": more.pop("day", None), **fields, **more}


def _limit(
    tokens: list[str], words: Words
) -> tuple[float, str | None, list[str]] | None:
    """Take "minus two degrees" off the start of some tokens."""
    if words.is_one_of(tokens[0], "watch.freezing"):
        return 0, "°C", tokens[1:]
    is_minus = words.is_one_of(tokens[0], "watch.minus")
    for end in range(_LONGEST_NAME_WORDS + is_minus, is_minus, -1):
        if (number := read_number(_joined(*tokens[is_minus:end]))) is not None:
            break
    else:
        return None
    value, rest = -number if is_minus else number, tokens[end:]
    for length in range(min(_LONGEST_NAME_WORDS, len(rest)), 0, -1):
        unit = _joined(*rest[:length])
        # "In" begins a place more often than it is inches.
        if named(words, "watch.units", unit) is not None and not (
            unit == "in" and rest[1:]
        ):
            return value, unit, rest[length:]
    return value, None, rest


def _subject(said: str, words: Words) -> _Fields:
    """Tell "the wind at Pillar Point" from the name of a device."""
    name = words.article.sub("", said)
    parts = words.what_and_where.fullmatch(name)
    quantity, place = (parts["what"], parts["place"]) if parts else (name, None)
    if named(words, "watch.quantities", quantity) and not words.article.match(
        place or ""
    ):
        return {"quantity": quantity, "place": place}
    return {"entity_id": said}


def _as_is(fields: _Fields, _words: Words) -> _Fields:
    return fields


_READERS: dict[str, Callable[[_Fields, Words], _Fields | None]] = {
    "remind": _reminder,
    "snooze": _snooze,
    "brief": _brief,
    "watch": _watch,
}
