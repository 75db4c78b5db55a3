"""Real Whisper and Piper, served over Wyoming as Home Assistant's add-ons are."""

from contextlib import asynccontextmanager
from dataclasses import dataclass
import json

from wyoming.asr import Transcribe, Transcript
from wyoming.audio import AudioChunk, AudioStart, AudioStop
from wyoming.client import AsyncTcpClient
from wyoming.tts import Synthesize, SynthesizeVoice

from . import audio
from .paths import CACHE, ROOT
from .process import HOST, RigError, Server, free_port

_MODELS = json.loads((ROOT / "requirements" / "models.json").read_bytes())
VOICE = _MODELS["voices"]["main"]
SECOND_VOICE = _MODELS["voices"]["second"]

_BREATH = audio.silence(0.3)


@dataclass(frozen=True)
class Speech:
    """Speaks and listens for the rig. Home Assistant uses the same two servers."""

    whisper: Server
    piper: Server

    async def question(self, text):
        """Return what the microphone hears while the owner holds the button."""
        return _BREATH + await self.speak(text) + _BREATH

    async def speak(self, text, rate=audio.QUESTION_RATE, voice=VOICE):
        request = Synthesize(text, voice=SynthesizeVoice(name=voice))
        chunks = []
        async with AsyncTcpClient(HOST, self.piper.port) as client:
            await client.write_event(request.event())
            while (event := await client.read_event()) and not AudioStop.is_type(
                event.type
            ):
                if AudioChunk.is_type(event.type):
                    chunks.append(AudioChunk.from_event(event))
        if not (event and chunks):
            raise RigError(f"Piper could not say {text!r}")
        pcm = b"".join(chunk.audio for chunk in chunks)
        return await audio.resample(pcm, chunks[0].rate, rate)

    async def transcribe(self, pcm, rate=audio.QUESTION_RATE):
        pcm = await audio.resample(pcm, rate, audio.QUESTION_RATE)
        shape = audio.QUESTION_RATE, audio.SAMPLE_BYTES, 1
        async with AsyncTcpClient(HOST, self.whisper.port) as client:
            for message in (
                Transcribe(),
                AudioStart(*shape),
                AudioChunk(*shape, pcm),
                AudioStop(),
            ):
                await client.write_event(message.event())
            if not (event := await client.read_event()):
                raise RigError(f"Whisper gave no transcript; see {self.whisper.log}")
        return Transcript.from_event(event).text.strip()


def _server(name, folder, module, *options):
    port = free_port()
    models = CACHE / "models"
    return Server(
        name,
        [
            *(CACHE / "speech" / "bin" / "python", "-m", module, *options),
            *("--uri", f"tcp://{HOST}:{port}", "--data-dir", models),
            "--local-files-only",
        ],
        port=port,
        log=folder / f"{name.lower()}.log",
        env={"HF_HUB_CACHE": str(models), "HF_HUB_OFFLINE": "1", "TMPDIR": str(folder)},
    )


@asynccontextmanager
async def run_speech(folder):
    whisper = _server(
        "Whisper",
        folder,
        "wyoming_faster_whisper",
        *(
            "--stt-library",
            "onnx-asr",
            "--model",
            _MODELS["whisper"],
            "--language",
            "en",
        ),
    )
    piper = _server(
        "Piper",
        folder,
        "wyoming_piper",
        # Without noise a text always gives the same samples, and so the same words.
        *("--voice", VOICE, "--noise-scale", "0", "--noise-w-scale", "0"),
        # At its own pace, Whisper base hears "when's" as "when".
        *("--length-scale", "1.15"),
    )
    async with whisper, piper:
        yield Speech(whisper, piper)
