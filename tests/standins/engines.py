"""Scripted speech engines and a scripted LLM agent, as Home Assistant entities."""

import io
import wave

from homeassistant.components import conversation, stt, tts
from homeassistant.helpers import llm

SPEECH_MS_PER_CHARACTER = 10


class Ears(stt.SpeechToTextEntity):
    """Hears what it is told to. An exception in the script is raised."""

    _attr_name = "Ears"
    supported_languages = ("en", "de")
    supported_formats = (stt.AudioFormats.WAV,)
    supported_codecs = (stt.AudioCodecs.PCM,)
    supported_bit_rates = (stt.AudioBitRates.BITRATE_16,)
    supported_sample_rates = (stt.AudioSampleRates.SAMPLERATE_16000,)
    supported_channels = (stt.AudioChannels.CHANNEL_MONO,)

    def __init__(self):
        self.script = []
        self.recordings = []

    async def async_process_audio_stream(self, metadata, stream):
        self.recordings.append(bytearray())
        recording = self.recordings[-1]
        async for chunk in stream:
            recording += chunk
        text = self.script.pop(0)
        if isinstance(text, Exception):
            raise text
        return stt.SpeechResult(text, stt.SpeechResultState.SUCCESS)


class Mouth(tts.TextToSpeechEntity):
    """Streams a hum for each part of the text, at Piper's sample rate."""

    _attr_name = "Mouth"
    _attr_default_language = "en"
    _attr_supported_languages = ("en", "de")

    def __init__(self):
        self.spoken = ""
        self.error = None

    async def async_stream_tts_audio(self, request):
        if self.error:
            raise self.error

        async def audio():
            header = io.BytesIO()
            with wave.open(header, "wb") as file:
                file.setparams((1, 2, 22050, 0, "NONE", ""))
            yield header.getvalue()
            async for text in request.message_gen:
                self.spoken += text
                yield b"\x00\x10" * (
                    len(text) * SPEECH_MS_PER_CHARACTER * 22050 // 1000
                )

        return tts.TTSAudioResponse("wav", audio())


class Model(conversation.ConversationEntity):
    """An agent that does as HA's LLM integrations do, with a script for a model.

    A step is text to stream, a (tool, arguments) pair, an event to wait for, or
    an exception to raise.
    """

    _attr_name = "Model"
    _attr_unique_id = "model"
    _attr_supports_streaming = True
    supported_languages = "*"

    def __init__(self, entry):
        self.entry = entry
        self.script = []
        self.logs = []

    async def _async_handle_message(self, user_input, chat_log):
        await chat_log.async_provide_llm_data(
            user_input.as_llm_context("test"),
            self.entry.options.get("llm_hass_api"),
            None,
            user_input.extra_system_prompt,
        )
        self.logs.append(chat_log)
        async for _ in chat_log.async_add_delta_content_stream(
            self.entity_id, self._deltas()
        ):
            pass
        return conversation.async_get_result_from_chat_log(user_input, chat_log)

    async def _deltas(self):
        yield {"role": "assistant"}
        steps, self.script = self.script, []
        for step in steps:
            if isinstance(step, str):
                yield {"content": step}
            elif isinstance(step, tuple):
                yield {"tool_calls": [llm.ToolInput(*step)]}
                yield {"role": "assistant"}
            elif isinstance(step, Exception):
                raise step
            else:
                await step.wait()
