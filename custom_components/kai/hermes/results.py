"""Reading a run's output, which Hermes calls completed even when it is an error.

Each reader returns something bounded and safe to use, or raises `HermesError`.
"""

from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
import json
import re
from typing import Final

from ..base.card import Card
from ..base.plain import clip, for_prompt, mend, plain, plain_lines
from .errors import Cause, HermesError

# In characters, but for the counts of lines and facts.
MAX_SPEECH: Final = 400
MAX_TITLE: Final = 40
MAX_LINE: Final = 80
MAX_LINES: Final = 6
MAX_DETAILS: Final = 20_000
MAX_FACT: Final = 200
MAX_FACTS: Final = 10
MAX_BRIEF: Final = 800
_MAX_OUTPUT = 100_000

# How Hermes's own failures begin, and then how anybody's do.
_ERROR_OPENINGS = (
    r"\(empty\)",
    r"\[SILENT\]",
    r"API call failed",
    r"Billing or credits exhausted",
    r"Codex (?:app-server|response)",
    r"Context (?:length exceeded|overflow)",
    r"(?:First r|R)esponse (?:truncated|remained truncated)",
    r"I apologize, but I encountered (?:an error|repeated errors)",
    r"I reached the (?:iteration limit|maximum iterations)",
    r"I stopped retrying",
    r"Incomplete REASONING_SCRATCHPAD",
    r"Invalid API response",
    r"max_tokens exceeds",
    r"Model generated invalid tool call",
    r"Operation interrupted",
    r"Provider authentication failed",
    r"Request payload too large",
    r"Stream repeatedly dropped",
    r"Thinking Budget Exhausted",
    r"(?:HTTP [45]\d\d|Error code|ERROR|[\w.]{0,80}(?:Error|Exception)):",
    r"Traceback \(most recent",
)
_ERROR = re.compile(rf"\W{{0,10}}?(?:{'|'.join(_ERROR_OPENINGS)})")
# Hermes also adds this after a reply that was cut short.
_NO_REPLY = re.compile(r"\u26a0\ufe0f? No reply:")
_THOUGHTS = re.compile(r"<(think|thinking|reasoning)>.*?(?:</\1>|\Z)", re.DOTALL)
_FENCED_PROSE = re.compile(r"```(?:markdown|md|text)?\n(.*)```", re.DOTALL)
# A page, a tool call that was only written out, or JSON with nothing to say in it.
_NOT_PROSE = re.compile(r"""\A(?:<|null\Z|\[\s*+["\]])|\{\s*+["'}]|"speech"\s*+:""")
_HEADING = re.compile(r"^#+ .*", re.MULTILINE)
# Showing a picture would fetch an address that a web page may have dictated.
_PICTURE = re.compile(r"(?<=!)(?=\[)|(?<=<)(?!https?://)(?=[A-Za-z])")
_VALUE_END = re.compile(r"[ \t]*+(?:[,}\r\n]|\Z)")
# Models put real line breaks in strings.
_DECODER = json.JSONDecoder(strict=False)
_MAX_TRIES = 3


@dataclass(frozen=True, slots=True)
class Answer:
    """A task's result, for the ear, for the eye, and in full as Markdown."""

    speech: str
    card: Card
    details: str


@dataclass(frozen=True, slots=True)
class Finding:
    """Whether a watch's condition is met, and the reason, to be spoken."""

    met: bool
    why: str


@dataclass(frozen=True, slots=True)
class Lesson:
    """What a conversation taught about its owner."""

    facts: tuple[str, ...]
    brief: str


def read_text(output: str) -> str:
    """Return what the model wrote, unless that is nothing, or an error."""
    text = _THOUGHTS.sub("", mend(output[:_MAX_OUTPUT])).strip()
    if not text or _ERROR.match(text) or _NO_REPLY.search(text):
        raise HermesError(Cause.RUBBISH)
    return text


def read_answer(output: str, task: str) -> Answer:
    """Read a task's result. The task is the card's title if the model gives none."""
    text = read_text(output)
    details = _string(_field(text, "details"))
    if speech := _string(_field(text, "speech")):
        speech = _spoken(speech)
    else:
        details = details or _prose(text)
        speech = _spoken(_HEADING.sub("", details).strip() or details, max_sentences=2)
    titles = (_string(_field(text, "title")), *_HEADING.findall(details)[:1], task)
    title = next(filter(None, (plain(each, MAX_TITLE) for each in titles)), "")
    lines = plain_lines(_string(_field(text, "lines")))[:MAX_LINES]
    card = Card(title, tuple(clip(line, MAX_LINE) for line in lines) or (speech,))
    return Answer(speech, card, clip(_PICTURE.sub(" ", details or speech), MAX_DETAILS))


def read_finding(output: str) -> Finding:
    """Read a watch's result. Not knowing is a failure, and so is never taken for no."""
    text = read_text(output)
    met = _field(text, "met")
    if isinstance(met, str):
        met = {"true": True, "yes": True, "false": False, "no": False}.get(met.lower())
    if not isinstance(met, bool):
        raise HermesError(Cause.RUBBISH)
    why = _string(_field(text, "why"))
    return Finding(met, _spoken(why) if why or met else "")


def read_lesson(output: str) -> Lesson:
    """Read what was learnt. The brief is empty only if the model made it so."""
    text = read_text(output)
    facts, brief = _field(text, "facts"), _field(text, "brief")
    if not isinstance(facts, list) or not isinstance(brief, str):
        raise HermesError(Cause.RUBBISH)
    # Half a fact can be false, so one that is too long is left out.
    stated = [it for it in facts if isinstance(it, str) and len(it) <= MAX_FACT]
    kept = dict.fromkeys(for_prompt(plain(it, MAX_FACT)) for it in stated[:MAX_FACTS])
    return Lesson(tuple(filter(None, kept)), for_prompt(plain(brief, MAX_BRIEF - 1)))


def _field(text: str, key: str) -> object:
    """Return a key's JSON value, or None.

    Reading each key alone survives fences, prose, nesting, a stray comma, and a reply
    that breaks off.
    """
    keys = re.finditer(rf'"{key}"\s*+:\s*+', text, re.IGNORECASE)
    for found in islice(keys, _MAX_TRIES):
        with suppress(ValueError, RecursionError):
            value, end = _DECODER.raw_decode(text, found.end())
            # Otherwise a bare quotation mark has ended the string early.
            if _VALUE_END.match(text, end):
                return value
    return None


def _string(value: object) -> str:
    """Return a string, or a list's items as lines."""
    items = value if isinstance(value, list) else [value]
    return mend("\n".join(it for it in items if isinstance(it, str))).strip()


def _prose(text: str) -> str:
    if fenced := _FENCED_PROSE.fullmatch(text):
        text = fenced[1].strip()
    if _NOT_PROSE.search(text):
        raise HermesError(Cause.RUBBISH)
    return text


def _spoken(markdown: str, max_sentences: int | None = None) -> str:
    if not (speech := plain(read_text(markdown), MAX_SPEECH, max_sentences)):
        raise HermesError(Cause.RUBBISH)
    return speech
