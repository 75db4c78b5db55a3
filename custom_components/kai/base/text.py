"""Comparing text as people type it, and making text fit to be spoken."""

import re
import unicodedata

_LINK = re.compile(r"!?\[([^\[\]]*)\]\([^()]*\)")
_MARKUP = re.compile(r"^\s*(?:[#>]+|[-+*]\s|[-|: ]+$)|[*`|]|<?https?://\S+")


def fold(text: str) -> str:
    """Return text without its case, its accents and its stray spaces."""
    letters = unicodedata.normalize("NFKD", " ".join(text.casefold().split()))
    return "".join(each for each in letters if not unicodedata.combining(each))


def plain(markdown: str, limit: int) -> str:
    """Return Markdown as text to be spoken, cut after a sentence to fit a limit."""
    text = _LINK.sub(r"\1", markdown[: 4 * limit])
    lines = (_MARKUP.sub("", line).strip() for line in text.splitlines())
    text = " ".join(f"{it}." if it[-1].isalnum() else it for it in lines if it)
    if len(text) <= limit:
        return text
    return text[: text.rfind(". ", 0, limit) + 1 or limit]
