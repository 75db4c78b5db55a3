"""A pipeline's speech-to-text and text-to-speech."""

import asyncio
from collections.abc import AsyncIterable, AsyncIterator
import io
import logging
import re
from types import TracebackType
from typing import Self
import wave

from homeassistant.components import stt, tts
from homeassistant.components.assist_pipeline import Pipeline
from homeassistant.core import HomeAssistant
from homeassistant.exceptions import HomeAssistantError

from ...link.opus import ANSWER_RATE, SAMPLE_BYTES
from ..brain import BrainError, Problem, Reply, Speech
from ..text_stream import TextStream

_LOGGER = logging.getLogger(__name__)

# Whisper on a Raspberry Pi takes this long over a long question.
TRANSCRIBE_TIMEOUT_S = 60
SPEECH_STALL_S = 30
# Whisper describes what is not speech: "[BLANK_AUDIO]", "(wind blowing)".
_NOISE_NOTE = re.compile(r"\[[^\]]*\]|\([^)]*\)")
_ANSWER_FORMAT = {
    tts.ATTR_PREFERRED_FORMAT: "wav",
    tts.ATTR_PREFERRED_SAMPLE_RATE: ANSWER_RATE,
    tts.ATTR_PREFERRED_SAMPLE_CHANNELS: 1,
    tts.ATTR_PREFERRED_SAMPLE_BYTES: SAMPLE_BYTES,
}


def has_engines(hass: HomeAssistant, pipeline: Pipeline) -> bool:
    """Return whether a pipeline names both engines, and they exist."""
    return bool(
        stt.async_get_speech_to_text_engine(hass, pipeline.stt_engine or "")
        and tts.async_resolve_engine(hass, pipeline.tts_engine or "")
    )


async def async_transcribe(
    hass: HomeAssistant, pipeline: Pipeline, question: Speech
) -> str:
    """Return the words of a question, once its button has been released."""
    metadata = stt.SpeechMetadata(
        language=pipeline.stt_language or pipeline.language,
        format=stt.AudioFormats.WAV,
        codec=stt.AudioCodecs.PCM,
        bit_rate=stt.AudioBitRates.BITRATE_16,
        sample_rate=stt.AudioSampleRates.SAMPLERATE_16000,
        channel=stt.AudioChannels.CHANNEL_MONO,
    )
    engine = stt.async_get_speech_to_text_engine(hass, pipeline.stt_engine or "")
    if engine is None or not engine.check_metadata(metadata):
        raise BrainError(Problem.NO_SPEECH_ENGINE)

    # The engine is not opened until there is speech for it.
    await anext(aiter(question))
    hearing = hass.async_create_background_task(
        engine.async_process_audio_stream(metadata, question), "kai speech-to-text"
    )
    try:
        async for _ in question:
            pass
        async with asyncio.timeout(TRANSCRIBE_TIMEOUT_S):
            result = await hearing
    except (HomeAssistantError, OSError) as err:
        _LOGGER.warning("Speech-to-text failed: %s", type(err).__name__)
        raise BrainError(Problem.SPEECH_FAILED) from err
    finally:
        hearing.cancel()

    if result.result is not stt.SpeechResultState.SUCCESS:
        raise BrainError(Problem.SPEECH_FAILED)
    text = " ".join(_NOISE_NOTE.sub(" ", result.text or "").split())
    if not any(character.isalnum() for character in text):
        raise BrainError(Problem.NOTHING_HEARD)
    return text


class Voice:
    """Speaks and captions text as it comes. Leaving it waits for the last sample."""

    def __init__(self, hass: HomeAssistant, pipeline: Pipeline, reply: Reply) -> None:
        """Find the pipeline's engine, or raise BrainError."""
        voice = {tts.ATTR_VOICE: pipeline.tts_voice} if pipeline.tts_voice else {}
        try:
            self._stream = tts.async_create_stream(
                hass,
                pipeline.tts_engine or "",
                pipeline.tts_language,
                {**voice, **_ANSWER_FORMAT},
            )
        except HomeAssistantError as err:
            raise BrainError(Problem.NO_SPEECH_ENGINE) from err
        self._hass = hass
        self._reply = reply
        self._text = TextStream()
        self._speaking: asyncio.Task[None] | None = None
        self._deadline: asyncio.Timeout | None = None

    async def __aenter__(self) -> Self:
        """Return the voice."""
        return self

    async def __aexit__(
        self,
        error_type: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        """Finish speaking, or after an error, stop."""
        self._text.end()
        try:
            if self._speaking is not None and error is None:
                async with asyncio.timeout(SPEECH_STALL_S) as self._deadline:
                    await self._speaking
        except (HomeAssistantError, OSError, wave.Error) as err:
            # The error's own text can hold what was to be said.
            _LOGGER.warning("Text-to-speech failed: %s", type(err).__name__)
            raise BrainError(Problem.SPEECH_FAILED) from err
        finally:
            if self._speaking is not None:
                self._speaking.cancel()
            self._stream.delete()

    def say(self, text: str) -> None:
        """Add the next part of the answer."""
        self._reply.add_caption(text)
        self._text.write(text)
        if self._speaking is None:
            # Unlike a whole message, a stream is never cached on disk.
            self._stream.async_set_message_stream(self._text.read())
            self._speaking = self._hass.async_create_background_task(
                self._async_speak(), "kai text-to-speech"
            )

    async def _async_speak(self) -> None:
        async for pcm in _async_samples(self._stream.async_stream_result()):
            self._reply.add_speech(pcm)
            if self._deadline is not None and not self._deadline.expired():
                self._deadline.reschedule(self._hass.loop.time() + SPEECH_STALL_S)


async def _async_samples(wav: AsyncIterable[bytes]) -> AsyncIterator[bytes]:
    """Yield what follows the header of a WAV stream."""
    chunks = aiter(wav)
    # The header is a few dozen bytes, and this is a few milliseconds of speech.
    head = b""
    while len(head) < 512 and (chunk := await anext(chunks, None)) is not None:
        head += chunk
    file = io.BytesIO(head)
    try:
        with wave.open(file):
            yield file.read()
    except EOFError as err:
        raise wave.Error("no audio") from err
    async for chunk in chunks:
        yield chunk
