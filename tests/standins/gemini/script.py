"""What the stand-in is told to say, and what it records."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
import math
import struct
from typing import Any

from .faults import Close, Fault, Moment

SPEECH_BYTES_PER_SECOND = 48_000
_SECONDS_PER_LETTER = 0.06
_ONE_CYCLE = struct.pack(
    "<60h", *(round(8000 * math.sin(math.tau * n / 60)) for n in range(60))
)


def tone(seconds):
    """Return 400 Hz as 24 kHz mono 16-bit PCM."""
    return _ONE_CYCLE * round(seconds * 400)


def tone_for(text):
    """Return a tone as long as saying this would take."""
    return tone(len(text) * _SECONDS_PER_LETTER)


@dataclass(frozen=True)
class Answer:
    """What happens to one question. With nothing to say, the turn is empty."""

    heard: str = ""
    said: str | Callable[[list[dict]], str] = ""
    """The words, or a function of the tool results in the order of `calls`."""
    speech: bytes = b""
    calls: Sequence[tuple[str, dict]] = ()
    then_calls: Sequence[tuple[str, dict]] = ()
    """A second round of calls, made once the first has its results."""
    preamble: str = ""
    """Said before the calls."""
    filler: str = ""
    """Said while asynchronous calls are running."""
    again: str = ""
    """Said unasked in a turn of its own, after the answer."""
    tokens: int = 1000

    fault: Close | Fault | tuple[int, str] | None = None
    """A tuple is the code and reason of any other close."""
    at: Moment = Moment.HEARD
    go_away: float | None = None
    """Announce, before answering, that the socket closes in so many seconds."""
    cancel_calls: bool = False
    repeat_calls: bool = False
    """Send each call as a part of the model's turn, and then twice as a toolCall."""
    late_transcripts: bool = False
    """Send both transcripts after turnComplete."""
    cut_short: bool = False
    """Stop half way, with turnComplete and nothing else."""


@dataclass
class Session:
    """One socket's set-up. Protocol fields are in camelCase, whatever was sent."""

    setup: dict[str, Any]
    compressed: bool
    history: list[tuple[str, str]] = field(default_factory=list)
    """The role and text of each turn that the client seeded."""
    closed: bool = False

    @property
    def model(self):
        return self.setup.get("model", "").removeprefix("models/")

    @property
    def voice(self):
        speech = self.setup["generationConfig"]["speechConfig"]
        return speech["voiceConfig"]["prebuiltVoiceConfig"]["voiceName"]

    @property
    def instructions(self):
        return text_of(self.setup.get("systemInstruction", {}))

    @property
    def search(self):
        return any("googleSearch" in tool for tool in self.setup.get("tools", ()))

    @property
    def tools(self):
        """The function declarations, by name."""
        return {
            declaration["name"]: declaration
            for tool in self.setup.get("tools", ())
            for declaration in tool.get("functionDeclarations", ())
        }


@dataclass
class Question:
    """One question, from its first audio. Times are `time.monotonic()`."""

    session: Session
    audio: bytes = b""
    text: str | None = None
    results: list[dict] = field(default_factory=list)
    """The tool results, in the order of the calls."""
    ended_at: float | None = None
    first_audio_at: float | None = None

    @property
    def history(self):
        return self.session.history

    @property
    def instructions(self):
        return self.session.instructions


def text_of(content):
    """Return the text of a Content."""
    return "".join(part.get("text", "") for part in content.get("parts", ()))
