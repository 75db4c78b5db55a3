"""The tokens that a socket has used."""

from dataclasses import dataclass

_LETTERS_PER_TOKEN = 4
_TOKENS_PER_SECOND = 25


@dataclass(slots=True)
class Usage:
    """Google reports usage at the end of a turn, so a cut turn is estimated."""

    letters: int = 0
    seconds: float = 0.0
    _reported: int = 0
    _up_to_date: bool = True

    def add(self, *, letters: int = 0, seconds: float = 0.0) -> None:
        """Count text or audio, in either direction."""
        self.letters += letters
        self.seconds += seconds
        self._up_to_date = False

    def report(self, tokens: int) -> None:
        """Take Google's count for one of the model's turns."""
        self._reported += tokens
        self._up_to_date = True

    @property
    def tokens(self) -> int:
        """Google's count if it covers everything, and otherwise an estimate."""
        if self._up_to_date:
            return self._reported
        estimate = self.letters / _LETTERS_PER_TOKEN + self.seconds * _TOKENS_PER_SECOND
        return max(self._reported, round(estimate))
