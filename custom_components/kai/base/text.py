"""Comparing text as people type it."""

import unicodedata


def fold(text: str) -> str:
    """Return text without its case, its accents and its stray spaces."""
    letters = unicodedata.normalize("NFKD", " ".join(text.casefold().split()))
    return "".join(each for each in letters if not unicodedata.combining(each))
