"""Build the firmware for the host, and use it as an owner uses a stick."""

import asyncio
from collections import defaultdict, deque
from collections.abc import Callable
import contextlib
from dataclasses import dataclass
import fcntl
import hashlib
import os
from pathlib import Path
import shutil
import signal
import socket
import subprocess
import sys
from typing import Any, Self

from PIL import Image

from .paths import CACHE, ROOT

SOURCES = ROOT / "esphome"
ICONS = (
    "none",
    "error",
    "home",
    "sun",
    "lock",
    "moon",
    "partly_cloudy",
    "cloud",
    "fog",
    "rain",
    "snow",
    "storm",
    "wave",
    "pin",
    "note",
)
STATES = ("idle", "listening", "thinking", "speaking")
TIMEOUT = 30.0


def _fingerprint(esphome: Path) -> str:
    digest = hashlib.sha256(str(esphome.stat().st_mtime_ns).encode())
    for path in sorted(SOURCES.rglob("*")):
        if path.is_file() and not {"__pycache__", ".esphome"} & set(path.parts):
            digest.update(str(path).encode() + path.read_bytes())
    return digest.hexdigest()


def build() -> Path:
    """Compile the host firmware if its sources changed, and return the program."""
    esphome = CACHE / "esphome/bin/esphome"
    checkout = hashlib.sha256(bytes(SOURCES)).hexdigest()[:12]
    folder = CACHE / "firmware" / checkout
    folder.mkdir(parents=True, exist_ok=True)
    program = folder / "kai-stick"
    stamp = folder / "fingerprint"

    with (folder / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        fingerprint = _fingerprint(esphome)
        if program.exists() and stamp.exists() and stamp.read_text() == fingerprint:
            return program
        print("Compiling the firmware for this machine", file=sys.stderr)
        result = subprocess.run(
            [esphome, "compile", SOURCES / "host/kai-host.yaml"],
            env={
                **os.environ,
                "ESPHOME_DATA_DIR": str(folder),
                "ESPHOME_BUILD_PATH": str(folder / "build"),
            },
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            check=False,
        )
        if result.returncode:
            raise RuntimeError(f"The firmware did not compile:\n{result.stdout}")
        # Replaced in one step, since other sticks may be running the old program.
        built = folder / "build/kai/.pioenvs/kai/program"
        Path(shutil.copy(built, folder / "kai-stick.new")).replace(program)
        stamp.write_text(fingerprint)
    return program


@dataclass
class Turn:
    """What came of one press. Times are the firmware's own time.monotonic()."""

    heard: str = ""
    said: str = ""
    card: dict[str, Any] | None = None
    outcome: str | None = None
    reply: bytes = b""
    underruns: int = 0
    released_at: float | None = None
    first_packet_at: float | None = None
    first_sample_at: float | None = None


class Stick:
    """One simulated stick. Its flash and its log are kept in `folder`."""

    def __init__(
        self,
        program: Path,
        folder: Path,
        *,
        mac: str = "24:58:7c:00:00:01",
        api_port: int = 6053,
    ) -> None:
        """Describe a stick without starting it."""
        self.program = program
        self.folder = folder
        self.mac = mac
        self.api_port = api_port
        self._process: asyncio.subprocess.Process | None = None
        self._writer: asyncio.StreamWriter | None = None
        self._listener: asyncio.Task[None] | None = None
        self._replies: dict[str, deque[asyncio.Future[None]]] = defaultdict(deque)
        self._waiters: dict[asyncio.Future[None], Callable[[], bool]] = {}
        self._state: str | None = None
        self._linked = False
        self._turn = Turn()

    async def __aenter__(self) -> Self:
        """Start the stick."""
        await self.start()
        return self

    async def __aexit__(self, *_: object) -> None:
        """Stop the stick."""
        await self.stop()

    async def start(self) -> None:
        """Power on, and return once the stick's API is listening."""
        if self._process is not None:
            raise RuntimeError("The stick is already running")
        self.folder.mkdir(parents=True, exist_ok=True)
        ours, theirs = socket.socketpair()
        with theirs, (self.folder / "stick.log").open("ab") as log:
            self._process = await asyncio.create_subprocess_exec(
                self.program,
                env={
                    "ESPHOME_PREFDIR": str(self.folder),
                    "ESPHOME_SNAPSHOT_DIR": str(self.folder),
                    "KAI_API_PORT": str(self.api_port),
                    "KAI_CONTROL_FD": str(theirs.fileno()),
                    "KAI_MAC": self.mac.replace(":", ""),
                },
                pass_fds=[theirs.fileno()],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        reader, self._writer = await asyncio.open_unix_connection(sock=ours)
        self._listener = asyncio.create_task(self._listen(reader))
        await self.wait_state("idle")

    async def stop(self) -> None:
        """Shut down in good order."""
        await self._end(signal.SIGTERM)

    async def kill(self) -> None:
        """Cut the power."""
        await self._end(signal.SIGKILL)

    async def press(self) -> None:
        """Push the button down, and hold it."""
        await self._command("press")

    async def release(self) -> None:
        """Let the button go."""
        await self._command("release")

    async def say(self, pcm: bytes) -> None:
        """Speak 16 kHz mono 16-bit samples, and return when they have been spoken."""
        await self._command("say", pcm)

    async def ask(self, pcm: bytes) -> Turn:
        """Hold the button, speak, let go, and wait for the turn to end."""
        await self.press()
        await self.say(pcm)
        await self.release()
        return await self.wait_turn(None)

    async def wait_linked(self, timeout: float | None = TIMEOUT) -> None:  # noqa: ASYNC109
        """Wait until the link to Home Assistant is up."""
        await self._until(lambda: self._linked, timeout)

    async def wait_state(self, name: str, timeout: float | None = TIMEOUT) -> None:  # noqa: ASYNC109
        """Wait until the stick is idle, listening, thinking or speaking."""
        if name not in STATES:
            raise ValueError(f"A stick has no state {name!r}")
        await self._until(lambda: self._state == name, timeout)

    async def wait_turn(self, timeout: float | None = TIMEOUT) -> Turn:  # noqa: ASYNC109
        """Wait for the turn of the latest press to end."""
        turn = self._turn
        await self._until(lambda: turn.outcome is not None, timeout)
        return turn

    async def screenshot(self, path: Path) -> None:
        """Save what the display shows as a PNG."""
        bitmap = self.folder / "screen.bmp"
        bitmap.unlink(missing_ok=True)
        await self._command("screenshot", bitmap.name.encode())
        with Image.open(bitmap) as image:
            image.save(path, "PNG")
        bitmap.unlink()

    async def _end(self, how: signal.Signals) -> None:
        if self._process is None:
            return
        with contextlib.suppress(ProcessLookupError):
            self._process.send_signal(how)
        await self._process.wait()
        self._process = None
        if self._listener is not None:
            await self._listener

    def _stopped(self) -> RuntimeError:
        return RuntimeError(f"The stick is not running: see {self.folder}/stick.log")

    async def _command(self, name: str, payload: bytes = b"") -> None:
        if self._writer is None:
            raise self._stopped()
        reply = asyncio.get_running_loop().create_future()
        self._replies[name].append(reply)
        self._writer.write(f"{name} {len(payload)}\n".encode() + payload)
        await reply

    async def _until(self, test: Callable[[], bool], seconds: float | None) -> None:
        if test():
            return
        if self._writer is None:
            raise self._stopped()
        # Tested after every event, so that a state which passes quickly is not missed.
        waiter = asyncio.get_running_loop().create_future()
        self._waiters[waiter] = test
        try:
            await asyncio.wait_for(waiter, seconds)
        finally:
            del self._waiters[waiter]

    async def _listen(self, reader: asyncio.StreamReader) -> None:
        try:
            with contextlib.suppress(asyncio.IncompleteReadError, ConnectionError):
                while True:
                    name, nanoseconds, size = (await reader.readuntil()).split()
                    payload = await reader.readexactly(int(size))
                    self._note(name.decode(), int(nanoseconds) / 1e9, payload)
                    self._wake(name.decode())
        finally:
            self._disconnect()

    def _wake(self, event: str) -> None:
        due = [waiter for waiter, test in self._waiters.items() if test()]
        if self._replies[event]:
            due.append(self._replies[event].popleft())
        for future in due:
            if not future.done():
                future.set_result(None)

    def _disconnect(self) -> None:
        if self._writer is not None:
            self._writer.close()
        self._writer, self._state, self._linked = None, None, False
        replies = [reply for queue in self._replies.values() for reply in queue]
        self._replies.clear()
        for future in [*self._waiters, *replies]:
            if not future.done():
                future.set_exception(self._stopped())

    def _note(self, event: str, at: float, payload: bytes) -> None:
        match event:
            case "ready":
                self._state = "idle"
            case "state":
                self._state = payload.decode()
            case "link":
                self._linked = payload == b"up"
            case "start":
                self._turn = Turn()
            case _:
                _note_in_turn(self._turn, event, at, payload)


def _read_curve(report: str) -> dict[str, Any]:
    points, now, *marks = report.split("\0")
    pairs = (mark.split(" ", 1) for mark in marks)
    return {
        "points": [int(point) for point in points.split()],
        "now": int(now) if now else None,
        "marks": [[int(point), label] for point, label in pairs],
    }


def _note_in_turn(turn: Turn, event: str, at: float, payload: bytes) -> None:
    match event:
        case "release":
            turn.released_at = at
        case "heard":
            turn.heard += payload.decode(errors="replace")
        case "caption":
            turn.said += payload.decode(errors="replace")
        case "card":
            icon, title, *lines = payload.decode(errors="replace").split("\0")
            turn.card = {"title": title, "lines": lines, "icon": ICONS[int(icon)]}
        case "curve" if turn.card is not None:
            turn.card["curve"] = _read_curve(payload.decode(errors="replace"))
        case "first_packet":
            turn.first_packet_at = at
        case "reply":
            turn.reply, turn.first_sample_at = payload, at
        case "underruns":
            turn.underruns = int(payload)
        case "end":
            turn.outcome = payload.decode()


if __name__ == "__main__":
    print(build())
