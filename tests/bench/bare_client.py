"""The floor: the standard turn with google-genai alone, on the SDK's own defaults.

It runs in Home Assistant's environment. Each line on standard input starts a turn, and
is answered with the seconds from the end of the question to the answer's first audio.
"""

import asyncio
from pathlib import Path
import sys
import time

from google import genai
from google.genai import types

_BYTES_PER_SECOND = 32_000
# As long as a stick's packets. Shorter chunks would raise the floor, and flatter Kai.
_CHUNK_BYTES = _BYTES_PER_SECOND * 60 // 1000

_CONFIG = types.LiveConnectConfig(
    response_modalities=[types.Modality.AUDIO],
    input_audio_transcription=types.AudioTranscriptionConfig(),
    output_audio_transcription=types.AudioTranscriptionConfig(),
    realtime_input_config=types.RealtimeInputConfig(
        automatic_activity_detection=types.AutomaticActivityDetection(disabled=True)
    ),
)


async def _take_turn(client, model, question):
    pressed_at = time.monotonic()
    async with client.aio.live.connect(model=model, config=_CONFIG) as session:
        await session.send_realtime_input(activity_start=types.ActivityStart())
        for start in range(0, len(question), _CHUNK_BYTES):
            chunk = question[start : start + _CHUNK_BYTES]
            spoken_at = pressed_at + (start + len(chunk)) / _BYTES_PER_SECOND
            await asyncio.sleep(spoken_at - time.monotonic())
            released_at = time.monotonic()
            await session.send_realtime_input(
                audio=types.Blob(data=chunk, mime_type="audio/pcm;rate=16000")
            )
        await session.send_realtime_input(activity_end=types.ActivityEnd())
        first_audio_at = None
        async for message in session.receive():
            content = message.server_content
            if first_audio_at is None and content and content.model_turn:
                first_audio_at = time.monotonic()
    return first_audio_at - released_at


def main():
    model, question = sys.argv[1], Path(sys.argv[2]).read_bytes()
    client = genai.Client(http_options=types.HttpOptions(api_version="v1beta"))
    with asyncio.Runner() as runner:
        for _ in sys.stdin:
            print(runner.run(_take_turn(client, model, question)), flush=True)


if __name__ == "__main__":
    main()
