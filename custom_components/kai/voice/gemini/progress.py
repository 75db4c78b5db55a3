"""How far an answer has come, and how long to wait for more. No I/O.

The model's turnComplete does not end an answer: it may close its turn with a
tool call and speak in the next, or say "one moment" while the tool runs.
"""

from enum import Enum, auto

# The slowest reported start of an answer is 8 s.
STALL_SECONDS = 12.0
# Speech follows a tool's result within 3 s.
PAUSE_SECONDS = 4.0
# turnComplete is due when the speech would have been played.
OVERDUE_SECONDS = 2.0
TRANSCRIPT_SECONDS = 0.5


class Phase(Enum):
    """What the model is doing."""

    LISTENING = auto()
    THINKING = auto()
    FILLING = auto()
    """Speaking in a turn that began before a tool's result, so not the answer."""
    PAUSED = auto()
    """Its turn ended with no answer, which may follow in another."""
    SPEAKING = auto()
    GENERATED = auto()
    COMPLETE = auto()


class Progress:
    """The state of one socket's answer. Times are in seconds, on any one clock."""

    def __init__(self, *, await_playback: bool) -> None:
        """Say whether turnComplete is worth waiting for once all is generated."""
        self.phase = Phase.LISTENING
        self.spoke = False
        self._await_playback = await_playback
        self._calls = 0
        self._played_at = 0.0

    @property
    def has_whole_answer(self) -> bool:
        """Whether nothing of the answer would be lost with the socket."""
        return self.phase in (Phase.GENERATED, Phase.COMPLETE)

    @property
    def has_answer(self) -> bool:
        """Whether what was said can stand as the answer if no more comes."""
        return self.spoke and self.phase not in (Phase.THINKING, Phase.FILLING)

    def asked(self) -> None:
        """Note that the question is over."""
        self.phase = Phase.THINKING

    def speech(self, seconds: float, now: float) -> None:
        """Note some speech."""
        self.spoke = True
        self._played_at = max(self._played_at, now) + seconds
        if self._calls:
            self.phase = Phase.FILLING
        elif self.phase is not Phase.FILLING:
            self.phase = Phase.SPEAKING

    def calls_changed(self, running: int) -> None:
        """Note that a tool call began or ended."""
        self._calls = running
        if self.phase is not Phase.FILLING:
            self.phase = Phase.THINKING

    def generation_complete(self) -> None:
        """Note that the model's turn has no more speech."""
        if self.phase is Phase.SPEAKING:
            self.phase = Phase.GENERATED

    def turn_complete(self, *, more_follows: bool) -> None:
        """Note the end of one of the model's turns."""
        if more_follows or self._calls:
            self.phase = Phase.THINKING
        elif self.phase in (Phase.SPEAKING, Phase.GENERATED, Phase.COMPLETE):
            self.phase = Phase.COMPLETE
        else:
            self.phase = Phase.PAUSED

    def patience(self, now: float) -> float | None:
        """Return how long to wait for the model, or None if it is not its move."""
        if self._calls or self.phase is Phase.LISTENING:
            return None
        match self.phase:
            case Phase.COMPLETE:
                return TRANSCRIPT_SECONDS
            case Phase.GENERATED if not self._await_playback:
                return TRANSCRIPT_SECONDS
            case Phase.GENERATED:
                return max(self._played_at - now, 0) + OVERDUE_SECONDS
            case Phase.PAUSED:
                return PAUSE_SECONDS
            case _:
                return STALL_SECONDS
