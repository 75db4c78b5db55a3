"""Whether one text's words come from others, in any language.

Kai keeps no list of what was forgotten, as that would be keeping it. Instead, nothing
gets into a brief that the facts do not support, nor into the facts that the owner
did not say.
"""

from collections.abc import Collection, Iterable
from itertools import pairwise
import re

from ..base.text import fold

_WORD = re.compile(r"\w+")
# Scripts from Thai on mostly have no spaces between words.
_UNSPACED = "\u0e00"
_STEM_LETTERS = 4


def stems(text: str, ignored: Collection[str] = ()) -> set[str]:
    """Return the beginnings of a text's words, so that "fishing" meets "fishes"."""
    found: set[str] = set()
    for word in _WORD.findall(fold(text)):
        if word[0] >= _UNSPACED and len(word) > 1:
            found.update(map("".join, pairwise(word)))
        elif word not in ignored:
            found.add(
                word if word.isdigit() else word.removesuffix("s")[:_STEM_LETTERS]
            )
    return found - {""}


def share(text: str, sources: Iterable[str], ignored: Collection[str]) -> float:
    """Return the share of a text's telling words that are in its sources."""
    wanted = stems(text, ignored)
    return len(wanted & stems(" ".join(sources))) / len(wanted) if wanted else 0
