"""Opus, with the settings of each direction."""

from typing import Final

import opuslib_next

from .wire import WireError

QUESTION_RATE: Final = 16_000
ANSWER_RATE: Final = 24_000
SAMPLE_BYTES: Final = 2
QUESTION_BYTES_PER_MS: Final = QUESTION_RATE * SAMPLE_BYTES // 1000
ANSWER_BYTES_PER_MS: Final = ANSWER_RATE * SAMPLE_BYTES // 1000
SHORTEST_PACKET_MS: Final = 20
LONGEST_PACKET_MS: Final = 60

_ANSWER_BITRATE = 20_000
# Half way: the first packet of an answer is encoded while the owner waits.
_ANSWER_COMPLEXITY = 5


class QuestionDecoder:
    """Decodes one question."""

    def __init__(self) -> None:
        """Start from a clean state."""
        self._decoder = opuslib_next.Decoder(QUESTION_RATE, 1)

    def decode(self, packet: bytes) -> bytes:
        """Return a packet's PCM."""
        if not packet:
            raise WireError("an empty Opus packet")
        try:
            pcm: bytes = self._decoder.decode(
                packet, QUESTION_RATE * LONGEST_PACKET_MS // 1000
            )
        except opuslib_next.OpusError as err:
            raise WireError("a bad Opus packet") from err
        return pcm


class AnswerEncoder:
    """Encodes one answer."""

    def __init__(self) -> None:
        """Start from a clean state."""
        self._encoder = opuslib_next.Encoder(ANSWER_RATE, 1, "voip")
        self._encoder.bitrate = _ANSWER_BITRATE
        self._encoder.complexity = _ANSWER_COMPLEXITY
        self._encoder.signal = opuslib_next.SIGNAL_VOICE

    def encode(self, pcm: bytes) -> bytes:
        """Return the packet for 20, 40 or 60 ms of PCM."""
        packet: bytes = self._encoder.encode(pcm, len(pcm) // SAMPLE_BYTES)
        return packet
