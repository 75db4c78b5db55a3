"""The shortcut for frames of speech."""

import json
from unittest.mock import patch

import pytest

from custom_components.kai.voice.gemini import attempt
from custom_components.kai.voice.gemini.shortcut import speech_of
from tests.standins.gemini import Answer, tone


def frame(data="+//+AA==", parts=(), content=None, **others):
    part = {"inlineData": {"mimeType": "audio/pcm;rate=24000", "data": data}}
    turn = {"modelTurn": {"role": "model", "parts": [part, *parts]}}
    return json.dumps({"serverContent": turn | (content or {}), **others}).encode()


@pytest.mark.parametrize("data", ["+//+AA==", "-__-AA=="])
def test_speech_is_read_in_either_alphabet(data):
    assert speech_of(frame(data)) == b"\xfb\xff\xfe\x00"


@pytest.mark.parametrize(
    "other",
    [
        frame(content={"outputTranscription": {"text": "Hi"}}),
        frame(usageMetadata={"totalTokenCount": 9}),
        frame(parts=[{"inlineData": {"data": "AAAA"}}]),
        b"{}",
        b"",
    ],
)
def test_a_frame_with_anything_else_is_left_to_the_sdk(other):
    assert speech_of(other) is None


async def test_the_sdk_uses_the_connection_that_it_is_given(kai, gemini):
    gemini.script(Answer("Hello", "Hi.", speech=tone(2)))
    with patch.object(attempt, "_speech", wraps=attempt._speech) as through_sdk:  # noqa: SLF001
        reply = await kai.ask()
    assert reply.speech == tone(2)
    assert through_sdk.call_count < 25
