"""A model's Markdown as plain, bounded text, for the ear and the stick's screen."""

import re
import unicodedata

# More than is ever kept. With it, no pattern here can hold up the event loop.
_MAX_INPUT = 3000
_ADDRESS = r"""(?:
    \b(?:[a-z]{2,10}://|www\.)[^\s<>()]*[^\s<>().,;:!?]
    | (?<![\w.@+-])(?:[\w.+-]{1,64}@)?(?:[a-z0-9-]{1,63}\.){1,5}
      (?:(?:com|org|net|gov|edu|info|io)\b(?:\.[a-z]{2}\b)? | [a-z]{2}(?=/[a-z]{2}))
      (?:/[^\s<>()]*[^\s<>().,;:!?]|/)?
)"""
_MARKUP = [
    (re.compile(pattern, re.IGNORECASE | re.MULTILINE | re.VERBOSE), replacement)
    for pattern, replacement in (
        (r"(```|~~~)[\s\S]*?(?:\1|\Z)", ""),
        (r"!\[[^\[\]]*\]\([^()]*\) | [ ]?\[\^?\d[\d, ]*\](?:\([^()]*\))?", ""),
        (r"\[([^\[\]]*)\]\((?:[^()]|\([^()]*\))*\)", r"\1"),
        (r"</?[a-z][^<>]*>", " "),
        (r"[*`]+ | ~~ | (?<!\w)_+ | (?<!_)_++(?!\w)", ""),
        # With the words that lead up to an address, which would be left hanging.
        (rf"(?:\b(?:at|from|on|see|sources?:|via|visit)[ ])?{_ADDRESS}", ""),
        (r"\([ ,]*\)", ""),
        (r"^[ |:=-]+$ | ^[ ]*(?:[#>]+[ ]?|[-+•][ ]|\d{1,2}[.)][ ]|\|) | \|[ ]*$", ""),
        (r"[ ]?\|", ","),
        (r"(?<![ ,])[ ,]+(?=[.,;!?](?:\s|$))", ""),
    )
]
_SENTENCE_END = re.compile(
    # Not after an initial or a title, as in "Mt. Tam", nor in "7 a.m. on Friday".
    r"(?<=[.!?])(?<!\b[A-Z]\.)(?<!\b(?:Dr|Ft|Mr|Ms|Mt|Pt|St)\.) (?![a-z])|(?<=\u3002)"
)
_BRACKETS = re.compile(r"[<>\[\]{}]")
_EMOJI = re.compile(r"[\u2600-\u27bf\u2b00-\u2bff\ufe0f\U0001f000-\U0001faff]")
# Invisible, but part of the spelling in some scripts.
_JOINERS = "\u200c\u200d"


def mend(text: str) -> str:
    """Replace half an emoji, which could be neither stored nor sent."""
    return text.encode(errors="replace").decode()


def plain_lines(markdown: str) -> list[str]:
    """Return the lines that have words, without markup, emoji or web addresses."""
    text = "\n".join(map(_visible, markdown[:_MAX_INPUT].splitlines()))
    for pattern, replacement in _MARKUP:
        text = pattern.sub(replacement, text)
    lines = (" ".join(line.split()) for line in text.splitlines())
    return [line for line in lines if any(map(str.isalnum, line))]


def plain(markdown: str, limit: int, max_sentences: int | None = None) -> str:
    """Return one line of plain text, cut after a sentence where that is possible."""
    lines = plain_lines(markdown)
    # The items of a list have no full stops, and would run together.
    ended = [f"{line}." if line[-1].isalnum() else line for line in lines[:-1]]
    sentences = _SENTENCE_END.split(" ".join(ended + lines[-1:]))[:max_sentences]
    text, *rest = sentences
    for sentence in rest:
        if len(longer := f"{text} {sentence}".strip()) > limit:
            break
        text = longer
    return clip(text, limit)


def clip(text: str, limit: int) -> str:
    """Cut text to a length, after a word if it has more than one."""
    if len(text) <= limit:
        return text
    return text[:limit].rsplit(" ", 1)[0][: limit - 1] + "…"


def _visible(line: str) -> str:
    line = _EMOJI.sub("", " ".join(line.split()))
    return "".join(
        each
        for each in line
        if each in _JOINERS or not unicodedata.category(each).startswith("C")
    )


def split_sentences(text: str) -> list[str]:
    """Return a text's sentences. The last may be unfinished."""
    return _SENTENCE_END.split(text) if text else []


def for_prompt(text: str) -> str:
    """Return text as one sentence, with no bracket that could pass for a prompt's."""
    line = " ".join(_BRACKETS.sub("", text).split())
    return f"{line}." if line[-1:].isalnum() else line
