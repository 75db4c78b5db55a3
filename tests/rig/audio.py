"""Audio as the rig passes it around: mono 16-bit samples, converted by ffmpeg."""

import asyncio
from subprocess import PIPE
import wave

from .process import RigError, tied

QUESTION_RATE = 16_000
ANSWER_RATE = 24_000
SAMPLE_BYTES = 2


def silence(seconds, rate=QUESTION_RATE):
    return bytes(round(seconds * rate) * SAMPLE_BYTES)


def duration(pcm, rate=QUESTION_RATE):
    return len(pcm) / SAMPLE_BYTES / rate


def raw_format(rate):
    """Return ffmpeg's options for such samples."""
    return "-f", "s16le", "-ac", "1", "-ar", str(rate)


async def start_ffmpeg(*options):
    return await asyncio.create_subprocess_exec(
        *tied("ffmpeg", "-loglevel", "error", *options),
        stdin=PIPE,
        stdout=PIPE,
        stderr=PIPE,
    )


async def ffmpeg(*options, stdin=b""):
    """Run ffmpeg to its end, and return its output."""
    process = await start_ffmpeg(*options)
    output, errors = await process.communicate(stdin)
    if process.returncode:
        raise RigError(errors.decode(errors="replace").strip().rpartition("\n")[2])
    return output


async def read(path, rate=QUESTION_RATE):
    """Return the samples of a file in any format."""
    return await ffmpeg("-i", f"file:{path}", *raw_format(rate), "-")


async def resample(pcm, source_rate, rate):
    if source_rate == rate:
        return pcm
    source = *raw_format(source_rate), "-i", "-"
    return await ffmpeg(*source, *raw_format(rate), "-", stdin=pcm)


def write_wav(path, pcm, rate):
    with wave.open(str(path), "wb") as wav:
        wav.setnchannels(1)
        wav.setsampwidth(SAMPLE_BYTES)
        wav.setframerate(rate)
        wav.writeframes(pcm)
