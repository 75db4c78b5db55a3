"""The user's keyboard, loudspeaker and microphone."""

import asyncio
from contextlib import suppress
import os
from pathlib import Path
import signal
import sys
import threading

from tests.rig import audio
from tests.rig.process import RigError


async def present(exchange):
    """Print what was said, and play it if there is a loudspeaker."""
    print(exchange.describe(), flush=True)
    if exchange.reply and sys.stdout.isatty():
        try:
            await audio.ffmpeg(
                *("-re", *audio.raw_format(audio.ANSWER_RATE), "-i", "-"),
                *_sound_device(),
                # ffmpeg exits without draining the device, which would clip a word.
                stdin=exchange.reply + audio.silence(0.5, audio.ANSWER_RATE),
            )
        except RigError:
            print("(No loudspeaker was found. --out saves the answer.)")


async def converse(owner):
    """Take questions at a prompt until standard input ends."""
    lines = _read_lines()
    while True:
        if sys.stdin and sys.stdin.isatty():
            print("\nAsk> ", end="", flush=True)
        if (line := await lines.get()) is None:
            return
        try:
            if line:
                await present(await owner.ask(line))
            elif sys.stdin.isatty():
                await present(await owner.ask(await _record(lines)))
        except RuntimeError as err:
            print(f"error: {err}", file=sys.stderr)


async def _record(lines):
    recorder = await audio.start_ffmpeg(
        *_sound_device("-i"), *audio.raw_format(audio.QUESTION_RATE), "-"
    )
    print("Listening. Press Enter when you have finished.", flush=True)
    recording = asyncio.create_task(recorder.communicate())
    enter = asyncio.create_task(lines.get())
    await asyncio.wait([recording, enter], return_when=asyncio.FIRST_COMPLETED)
    enter.cancel()
    if recording.done():
        raise RigError("No microphone was found. Type the question instead.")
    recorder.terminate()
    pcm, _ = await recording
    return pcm


def _sound_device(*direction):
    pulse = Path(os.environ.get("XDG_RUNTIME_DIR", "/"), "pulse", "native")
    system = "pulse" if "PULSE_SERVER" in os.environ or pulse.exists() else "alsa"
    return "-f", system, *direction, "default"


def _read_lines():
    """Return a queue of standard input's lines, with None after the last."""
    loop, lines = asyncio.get_running_loop(), asyncio.Queue()
    # Reading the terminal would stop a demo that is run with &. This makes it an error.
    signal.signal(signal.SIGTTIN, signal.SIG_IGN)

    def read():
        # Unbuffered, as Python cannot exit while a thread holds a buffer's lock.
        with suppress(OSError), open(0, "rb", buffering=0, closefd=False) as stdin:
            for line in stdin if sys.stdin else ():
                text = line.decode(errors="replace").strip()
                loop.call_soon_threadsafe(lines.put_nowait, text)
        loop.call_soon_threadsafe(lines.put_nowait, None)

    threading.Thread(target=read, daemon=True).start()
    return lines
