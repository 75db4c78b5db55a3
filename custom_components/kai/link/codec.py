"""How a turn's audio is packed: as Opus for a stick, and as it is for a browser."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Final

from .opus import (
    ANSWER_BYTES_PER_MS,
    LONGEST_PACKET_MS,
    QUESTION_BYTES_PER_MS,
    SAMPLE_BYTES,
    AnswerEncoder,
    QuestionDecoder,
)
from .wire import WireError

type Convert = Callable[[bytes], bytes]


@dataclass(frozen=True, slots=True, kw_only=True)
class Codec:
    """Makes a decoder for each question, and an encoder for each answer."""

    new_decoder: Callable[[], Convert]
    new_encoder: Callable[[], Convert]
    largest_packet: int


def _checked(pcm: bytes) -> bytes:
    longest = LONGEST_PACKET_MS * QUESTION_BYTES_PER_MS
    if not 0 < len(pcm) <= longest or len(pcm) % SAMPLE_BYTES:
        raise WireError("a bad PCM packet")
    return pcm


OPUS: Final = Codec(
    new_decoder=lambda: QuestionDecoder().decode,
    new_encoder=lambda: AnswerEncoder().encode,
    largest_packet=1275,
)
# A browser offers its Opus codec only over https, and it must play answers without.
PCM: Final = Codec(
    new_decoder=lambda: _checked,
    new_encoder=lambda: bytes,
    largest_packet=LONGEST_PACKET_MS * ANSWER_BYTES_PER_MS,
)
