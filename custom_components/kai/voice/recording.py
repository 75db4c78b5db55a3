"""A spoken question, held in memory for the length of its turn."""

import asyncio
from collections.abc import AsyncIterator

from pymicro_vad import MicroVad

from ..link.opus import QUESTION_BYTES_PER_MS
from .brain import BrainError, Problem

MAX_QUESTION_MS = 60_000

_VAD_STEP = 10 * QUESTION_BYTES_PER_MS
# The detector says nothing about its first 760 ms, and "yes" is shorter than that.
_VAD_WARM_UP_STEPS = 76
# It also lags, so a word cut off by the release needs some silence behind it.
_VAD_TAIL = 20 * _VAD_STEP
# Hiss, rustling and knocks score under 0.1, and one word in loud noise about 0.5.
_SPEECH_PROBABILITY = 0.35


class _SpeechDetector:
    """Finds the first speech in a stream, with the model that Assist uses."""

    def __init__(self) -> None:
        self._vad = MicroVad()
        self._rest = b""
        for _ in range(_VAD_WARM_UP_STEPS):
            self._vad.Process10ms(bytes(_VAD_STEP))

    def hears_speech(self, pcm: bytes) -> bool:
        pcm = self._rest + pcm
        end = len(pcm) - len(pcm) % _VAD_STEP
        self._rest = pcm[end:]
        return any(
            self._vad.Process10ms(pcm[at : at + _VAD_STEP]) > _SPEECH_PROBABILITY
            for at in range(0, end, _VAD_STEP)
        )


class Recording:
    """Can be read while it grows, and again by a brain that takes over.

    Models invent words for silence, so none of it is given out until somebody has
    been heard to speak.
    """

    def __init__(self) -> None:
        """Start empty."""
        self.ended = asyncio.Event()
        self._pcm = bytearray()
        self._changed = asyncio.Event()
        self._detector: _SpeechDetector | None = None
        self._has_speech = False

    @property
    def is_full(self) -> bool:
        """Return whether the question has reached its limit."""
        return len(self._pcm) >= MAX_QUESTION_MS * QUESTION_BYTES_PER_MS

    def add(self, pcm: bytes) -> None:
        """Append 16 kHz PCM."""
        self._pcm += pcm
        self._listen(pcm)
        if self._has_speech:
            self._changed.set()

    def end(self) -> None:
        """Mark the question as complete."""
        self._listen(bytes(_VAD_TAIL))
        self.ended.set()
        self._changed.set()

    async def __aiter__(self) -> AsyncIterator[bytes]:
        """Yield the question from its start, as `Speech` describes."""
        given = 0
        while True:
            if self._has_speech and given < len(self._pcm):
                # A second at a time, so that a backlog is not one huge message.
                chunk = bytes(self._pcm[given : given + 1000 * QUESTION_BYTES_PER_MS])
                given += len(chunk)
                yield chunk
            elif self.ended.is_set():
                break
            else:
                self._changed.clear()
                await self._changed.wait()
        if not self._has_speech:
            raise BrainError(Problem.NOTHING_HEARD)

    def _listen(self, pcm: bytes) -> None:
        if not self._has_speech:
            self._detector = self._detector or _SpeechDetector()
            self._has_speech = self._detector.hears_speech(pcm)
