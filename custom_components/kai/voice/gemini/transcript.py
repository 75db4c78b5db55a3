"""Transcripts, made fit to show as they arrive."""

from collections.abc import Callable
import re

_MARKUP = re.compile(r"</?[A-Za-z][^<>]{0,40}>|\*{2,}|`+")
_OPEN_MARKUP = re.compile(r"(<(/?[A-Za-z][^<>]{0,40}|/)?|\*+)$")
_SPACES = re.compile(r"\s+")


class Transcript:
    """Passes on one side's words without markup such as `<noise>`."""

    def __init__(self, report: Callable[[str], None]) -> None:
        """Take where the words go."""
        self._report = report
        self._held = ""
        self._length = 0
        self.reported = 0

    @property
    def begun(self) -> bool:
        """Whether any words have come since the start or a restart."""
        return self._length > 0

    def add(self, fragment: str) -> None:
        """Take a fragment, holding back an end that may be half of a tag."""
        text = self._held + fragment
        opened = _OPEN_MARKUP.search(text)
        cut = opened.start() if opened else len(text)
        self._pass_on(text[:cut], text[cut:])

    def pause(self) -> None:
        """Release what is held, and keep the next words apart from the last."""
        self._pass_on(f"{self._held} ", "")

    def restart(self) -> None:
        """Expect the same words again, and report only those that go further."""
        self._held = ""
        self._length = 0

    def _pass_on(self, text: str, rest: str) -> None:
        spaced = _SPACES.sub(" ", _MARKUP.sub("", text))
        words = spaced.rstrip()
        self._held = spaced[len(words) :] + rest
        if not self.begun:
            words = words.lstrip()
        self._length += len(words)
        if (new := self._length - self.reported) > 0:
            self.reported = self._length
            self._report(words[-new:])
