"""Place names: how they are compared, and how they are said."""

import re
import string
import unicodedata

# Not every combining mark: the words go to the geocoder, and Japanese needs its own.
_ACCENTS = re.compile("[\u0300-\u036f'\u2018\u2019\u02bb]")
# Letters whose accent Unicode does not split off.
_PLAIN = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe"})
_SPELLINGS = {
    "centre": "center",
    "ft": "fort",
    "harbour": "harbor",
    "mt": "mount",
    "pt": "point",
    "saint": "st",
}
# Nobody says these in "Montara State Beach" or "Pacifica Municipal Pier".
_OFFICIALESE = frozenset({"county", "municipal", "public", "regional", "state"})
_NOAA_SHORTHAND = (
    (re.compile(r"\([^)]*\)?"), " "),
    (re.compile(r"\bn\. ?mi\b\.?"), "nautical miles"),
    (re.compile(r"\bmi\."), "miles"),
    (re.compile(r"\b[Ee]nt\b\.?"), "entrance"),
    (re.compile(r"\bPt\b\.?"), "Point"),
    (re.compile(r"\bRR\b\.?"), "railroad"),
    (re.compile(r"\bICWW\b"), "Intracoastal Waterway"),
    (re.compile("@"), "at"),
)

type Words = tuple[str, ...]


def words_of(name: str) -> Words:
    """Split a name into words, without case, accents, punctuation or a first "the"."""
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", name).casefold())
    words = "".join(
        char if unicodedata.category(char)[0] in "LMN" else " "
        for char in unicodedata.normalize("NFC", bare).translate(_PLAIN)
    ).split()
    return tuple(words[1:] if len(words) > 1 and words[0] == "the" else words)


def key_of(words: Words) -> str:
    """Return what all the ways of writing one name have in common."""
    return "".join(
        _SPELLINGS.get(word, word)
        for index, word in enumerate(words)
        if word not in _OFFICIALESE or index in {0, len(words) - 1}
    )


def speakable(station_name: str) -> str:
    """Turn NOAA's "SAN DIEGO (Broadway)" or "Hull, Hingham Bay" into what is said."""
    name = station_name
    for shorthand, spoken in _NOAA_SHORTHAND:
        name = shorthand.sub(spoken, name)
    head, *rest = (" ".join(part.split()) for part in name.split(","))
    if head.isupper():
        head = string.capwords(head)
    # "Cape Romain, 46 miles east of" is not at Cape Romain.
    if rest and rest[0].endswith(" of"):
        return f"{rest[0]} {head}"
    return head or station_name
