"""Why a phrase is refused."""

from enum import StrEnum, auto


class Reason(StrEnum):
    """What is wrong with a phrase."""

    NOT_UNDERSTOOD = auto()
    AMBIGUOUS = auto()
    NO_SUCH_DATE = auto()
    WRONG_WEEKDAY = auto()
    PAST = auto()


class WhenError(ValueError):
    """A refused phrase. `part` holds the words at fault, as they were said."""

    def __init__(self, reason: Reason, part: str) -> None:
        """Name the cause and the words."""
        super().__init__(reason, part)
        self.reason = reason
        self.part = part
