"""Spell a phrase in the grammar's vocabulary, and keep track of how it was said."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
import re
from typing import NamedTuple, Self

from .errors import Reason, WhenError
from .vocabulary import MONTHS, SPELLINGS, WEEKDAYS

MAX_LENGTH = 200

_TOKEN = re.compile(
    r"""
      (?P<instant>\d{4}-\d\d-\d\d[t ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:z|[+-]\d\d:?\d\d))
    | (?P<iso>(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)(?:t(?=\d)|(?!\d)))
    | (?P<fraction>(?:1/[24]|3/4)(?=\ ?h))
    | (?P<date>\d\d?/\d\d?(?:/(?:\d\d){1,2})?(?!\d)|\d\d?[-.]\d\d?[-.]\d{4})
    | (?P<ordinal>\d\d?)(?:st|nd|rd|th)\b
    | (?P<hours>\d\d?h\d\d\b)
    | (?P<number>\d+(?::\d\d:\d\d(?:\.\d+)?|[:.]\d+)?|(?<!\w)\.\d+)
    | (?P<meridiem>[ap])(?:\ ?\.?\ ?m\b|(?<=\d[ap])\b)
    | (?P<word>(?u:[^\W\d_])+(?:'clock)?|[@&])(?:'s\b)?
    | (?P<dash>-|(?<=[a-z])/(?=\d)|(?<=\d)/(?=[a-z]))
    | [^\s,.!?'"()]
    """,
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
# One character for one, so that offsets hold in the phrase as it was said.
_TYPOGRAPHY = str.maketrans("\u2019\u2013\u2014\u00a0\u202f", "'--  ")
_RESPELL: dict[str, Callable[[str], str]] = {
    "number": str,
    "dash": lambda _: "-",
    "hours": lambda said: said.lower().replace("h", ":").zfill(5),
    "fraction": lambda said: str(float(Fraction(said))),
    "ordinal": lambda said: f"{int(said)}th",
    "meridiem": lambda said: f"{said.lower()}m",
    "instant": lambda said: said.upper().replace(" ", "T"),
}
_NAMES = frozenset((*WEEKDAYS, *MONTHS))
_TENS = re.compile("[2-9]0")
_ONES = re.compile("[1-9](th)?")


class Word(NamedTuple):
    """A word in the grammar's spelling, and where it stands in the phrase."""

    text: str
    start: int
    end: int


@dataclass(frozen=True)
class Words:
    """A phrase, or a stretch of one."""

    phrase: str
    words: tuple[Word, ...]

    def __getitem__(self, stretch: slice) -> Self:
        """Return some of the words."""
        return type(self)(self.phrase, self.words[stretch])

    @property
    def texts(self) -> list[str]:
        """The words in the grammar's spelling."""
        return [word.text for word in self.words]

    @property
    def quote(self) -> str:
        """The words as they were said."""
        if not self.words:
            return self.phrase.strip()
        return self.phrase[self.words[0].start : self.words[-1].end]


def read_words(phrase: str, month_first: bool | None) -> Words:
    """Return the words of a phrase, or refuse the first run of unknown ones."""
    if len(phrase) > MAX_LENGTH:
        raise WhenError(Reason.NOT_UNDERSTOOD, phrase[:MAX_LENGTH])
    words: list[Word] = []
    unknown: list[re.Match[str]] = []
    for token in _TOKEN.finditer(phrase.translate(_TYPOGRAPHY)):
        if (spelling := _spell(token, month_first)) is None:
            unknown.append(token)
        elif unknown:
            break
        else:
            words += (Word(text, *token.span()) for text in spelling.split())
    if unknown:
        part = phrase[unknown[0].start() : unknown[-1].end()]
        raise WhenError(Reason.NOT_UNDERSTOOD, part)
    return Words(phrase, tuple(_join_numbers(phrase, _drop_hyphens(phrase, words))))


def read_number(phrase: str) -> float | None:
    """Return the number that a phrase is, in digits or in words."""
    with suppress(ValueError):
        is_in_digits = re.fullmatch(r"-?[\d,]*\.?\d+", phrase)
        words = (
            [phrase.replace(",", "")]
            if is_in_digits
            else read_words(phrase, None).texts
        )
        return float(" ".join(words))
    return None


def _spell(token: re.Match[str], month_first: bool | None) -> str | None:
    match token.lastgroup:
        case "word":
            return SPELLINGS.get(token["word"].lower())
        case "iso":
            month, day = int(token["month"]), int(token["day"])
            return _spell_date(token[0], month, day, token["year"])
        case "date":
            return _spell_numeric_date(token[0], month_first)
        case None:
            return None
        case kind:
            return _RESPELL[kind](token[kind])


def _spell_numeric_date(said: str, month_first: bool | None) -> str:
    first, second, *year = re.split("[-/.]", said)
    month, day = int(first), int(second)
    if month != day and max(month, day) <= len(MONTHS):
        if month_first is None:
            raise WhenError(Reason.AMBIGUOUS, said)
    else:
        month_first = month <= day
    if not month_first:
        month, day = day, month
    return _spell_date(said, month, day, f"20{year[0]}"[-4:] if year else "")


def _spell_date(said: str, month: int, day: int, year: str) -> str:
    if not 1 <= month <= len(MONTHS) or not day:
        raise WhenError(Reason.NO_SUCH_DATE, said)
    if year and not year.startswith(("19", "20")):
        raise WhenError(Reason.NOT_UNDERSTOOD, said)
    return f"{MONTHS[month - 1]} {day}th {year}"


def _drop_hyphens(phrase: str, words: list[Word]) -> Iterator[Word]:
    """Drop the dash of "twenty-one" or "5-minute". Keep that of "2-5" or "Fri-Sun"."""
    for index, word in enumerate(words):
        if word.text == "-" and index:
            joins = phrase[word.end : word.end + 1].isalpha()
            if joins and not _NAMES.issuperset(
                near.text for near in words[index - 1 : index + 2 : 2]
            ):
                continue
        yield word


def _join_numbers(phrase: str, words: Iterator[Word]) -> list[Word]:
    """Make one number of "twenty one", but not of "May 20 1 pm"."""
    joined: list[Word] = []
    for word in words:
        if (
            joined
            and _TENS.fullmatch((tens := joined[-1]).text)
            and _ONES.fullmatch(word.text)
            and re.fullmatch(r"(?i)[a-z]+[\s-]+[a-z]+", phrase[tens.start : word.end])
        ):
            joined[-1] = Word(tens.text[0] + word.text, tens.start, word.end)
        else:
            joined.append(word)
    return joined
