"""Telling a reminder's or an alarm's time from its words.

A wrong time is the worst result. Where words about time are left over, the time is
left open, so that Kai asks.
"""

import re

from ...base.wording import Words, sentences
from .times import (
    Fields,
    Tokens,
    described,
    has_no_clock,
    is_a_time,
    joined,
    split_leading,
    split_trailing,
)


def read_reminder(fields: Fields, words: Words) -> Fields | None:
    """Read "at 3 to call Mum", or "to call Mum at 3"."""
    if "kind" in fields:
        return _read_alarm(fields, words)
    starts = words.entry("agenda.message_starts")
    leading, body = split_leading(
        fields.get("rest", "").split(),
        lambda time, rest: rest[0].lower() in starts or time[-1].endswith(","),
    )
    when = joined(fields.get("before", ""), leading)
    if leading and words.correction.match(joined(*body)):
        return None
    start = body[0].lower() if body else ""
    if start in (*starts, "for"):
        body = body[1:]
    elif body and not leading:
        return _with_unknown_time(when, body, words)
    # The day can lead and the hour follow, as in "tomorrow to call Bob at 3".
    lacks_hour = start == starts[0] and has_no_clock(when) and not described(when).hours
    if not when or lacks_hour:
        body, when = _take_trailing(body, when, words)
    # "Remind me of the capital of Peru" is a question.
    if not when and words.is_one_of(start, "agenda.question_starts"):
        return None
    return {"message": joined(*body), "when": when}


def _with_unknown_time(when: str, body: Tokens, words: Words) -> Fields | None:
    """Pass on "at sunset to run" for the tool to refuse, but not "who wrote Dune"."""
    starts = words.entry("agenda.message_starts")
    cut = next((at for at, it in enumerate(body) if it.lower() in starts), None)
    if cut is None or not words.time_start.match(joined(*body)):
        return None
    return {"message": joined(*body[cut + 1 :]), "when": joined(when, *body[:cut])}


def _take_trailing(body: Tokens, day: str, words: Words) -> tuple[Tokens, str]:
    """Return the message and the whole time, or no time if it cannot all be found."""
    message, trailing = split_trailing(body, words, keep=1)
    text, when = joined(*message), joined(day, trailing)
    if natural := words.natural_time.search(text):
        return text[: natural.start()].split(), joined(natural[0], when)
    if day:
        return (message, when) if is_a_time(when) else (body, day)
    # A number at the end is the hour of "7 tonight", or the count of "take 2 tonight".
    may_be_hour = (
        has_no_clock(when) and described(f"at {message[-1:] and message[-1]}").times
    )
    if may_be_hour or words.day_word.search(text):
        return body, ""
    return message, when


def _read_alarm(fields: Fields, words: Words) -> Fields:
    """Read "a 10 minute pasta timer" or "an alarm for 7 called gym"."""
    name, rest = fields.get("name", ""), fields.get("rest", "")
    # Speech-to-text writes "for 630", which only reads as a time after "at".
    rest = re.sub(r"^for(?= \d{3,4}\b(?! (min|sec)))", "at", rest)
    in_name, label = split_leading(name.split())
    in_rest, other_label = _split_label(rest.split(), words, has_time=bool(in_name))
    message, when = joined(*label, *other_label), joined(in_name, in_rest)
    if words.day_word.search(message) or any(map(str.isdigit, message)):
        message, when = "", joined(name, rest)
    when = joined(fields.get("before", ""), when)
    said = described(when)
    # On a named day a bare 4 is the afternoon, but nobody is woken then.
    is_open = len(said.times) > 1 and (said.days or said.weekdays or said.repeats)
    if (
        fields.get("is_waking")
        and is_open
        and all(it.seconds >= 3600 for it in said.times)
    ):
        when = words("agenda.in_the_morning", when=when)
    unnamed = sentences(words.entry(f"agenda.kinds.{fields['kind']}")[0])
    return {
        "kind": fields["kind"],
        "message": words.article.sub("", message) or unnamed,
        "when": when,
    }


def _split_label(tokens: Tokens, words: Words, *, has_time: bool) -> tuple[str, Tokens]:
    """Return the time and the label in what follows the word "alarm" or "timer"."""
    starts = words.entry("agenda.name_starts")
    time, after = split_leading(tokens, lambda _, rest: rest[0].lower() in starts)
    if time:
        return time, after[1:]
    if tokens and tokens[0].lower() in starts:
        # "For rice for 20 minutes", or "called rice".
        for cut in range(2, min(len(tokens), 12)):
            if is_a_time(time := joined(*tokens[cut:])):
                return time, tokens[1:cut]
        if has_time or tokens[0].lower() != "for":
            return "", tokens[1:]
    return joined(*tokens), ()
