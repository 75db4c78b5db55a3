"""Plain sentences about the agenda, whose words are kept to the letter."""

from collections.abc import Callable, Iterator
import re

from ...base.wording import Words
from ...when import Reason
from ..place_and_day import is_a_day, place_and_day
from ..registry import TOOLS
from ..tool import Tool, Use
from .reminders import read_reminder
from .times import (
    LONGEST_TIME_WORDS,
    Fields,
    described,
    fault_of,
    has_no_clock,
    is_a_time,
    joined,
    split_leading,
    split_trailing,
)
from .watches import read_watch

_REQUIRED = {"remind": ("message", "when")}


def match_order(text: str, words: Words) -> Use | None:
    """Return the use of a tool that a sentence orders."""
    is_question = text.endswith("?")
    text = words.politeness.sub("", " ".join(text.replace("\u2019", "'").split()))
    for order in words.orders:
        if (found := order.pattern.fullmatch(text)) is None:
            continue
        fields = {**order.fields, **{k: v for k, v in found.groupdict().items() if v}}
        if fields.pop("is_statement", False) and is_question:
            continue
        if "before" in fields and not is_a_time(fields["before"]):
            continue
        if (args := _READERS.get(order.tool, _as_is)(fields, words)) is not None:
            return _use(TOOLS[order.tool], args)
    return None


def answer_to(asked: Use, text: str, words: Words) -> Use | None:
    """Return a use with the field filled in that Kai asked for, if this fills it."""
    name, args = asked.open_field or "", {**asked.args}
    bare = words.politeness.sub("", text)
    if name == "when":
        readings = _completions(args.get(name, ""), bare.removesuffix(" one"))
        if (when := next(filter(is_a_time, readings), None)) is None:
            return None
        args[name] = when
    elif name == "what":
        args[name] = joined(args.get(name, ""), bare)
    elif name == "message":
        if text.endswith("?"):
            return None
        starts = words.entry("agenda.message_starts")
        rest = (
            bare if bare.partition(" ")[0].lower() in starts else f"{starts[0]} {bare}"
        )
        args |= (
            read_reminder({"rest": rest, "before": args.get("when", "")}, words) or {}
        )
    else:
        args[name] = text
    return _use(asked.tool, args)


def _use(tool: Tool, args: Fields) -> Use:
    missing = (it for it in _REQUIRED.get(tool.name, ()) if not args.get(it))
    return Use(tool, args, next(missing, None))


def _completions(earlier: str, text: str) -> Iterator[str]:
    """Yield what "5 pm" or "in the morning" makes of "tomorrow at 5"."""
    if (error := fault_of(earlier)) and error.reason is Reason.AMBIGUOUS:
        is_whole = is_a_time(text) and not has_no_clock(text)
        yield earlier.replace(error.part, text) if is_whole else f"{earlier} {text}"
    yield text


def _read_snooze(fields: Fields, words: Words) -> Fields | None:
    """Read "the alarm for 5 more minutes" or "my dentist reminder to Friday"."""
    tokens, ends = fields.pop("rest", "").split(), words.entry("agenda.snooze_ends")
    needs_time = fields.pop("needs_time", False)
    for start, token in enumerate(tokens[:LONGEST_TIME_WORDS]):
        is_end = token.lower() in ends
        when = re.sub(r"(?i)\b(another|more)\s", "", joined(*tokens[start + is_end :]))
        if (is_end or token.lower() == "for" or not start) and is_a_time(when):
            return {"what": joined(*tokens[:start]), "when": when}
    return None if needs_time else {"what": joined(*tokens), **fields}


def _read_brief(fields: Fields, words: Words) -> Fields | None:
    """Read a place, and the time to give the briefing or the day that it is about."""
    leading, tokens = split_leading(fields.pop("rest", "").split())
    tokens, trailing = split_trailing(tokens, words)
    when = joined(fields.pop("before", ""), leading, trailing)
    place = place_and_day(joined(*tokens), words)
    if place is None or not is_a_day(place.get("day", "today")):
        return None
    is_about = has_no_clock(when) and not described(when).repeats
    return {**fields, **place, "day" if is_about else "when": when}


def _as_is(fields: Fields, _words: Words) -> Fields:
    return fields


_READERS: dict[str, Callable[[Fields, Words], Fields | None]] = {
    "remind": read_reminder,
    "snooze": _read_snooze,
    "brief": _read_brief,
    "watch": read_watch,
}
