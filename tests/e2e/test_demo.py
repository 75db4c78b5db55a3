"""scripts/demo, run as the README says."""

import asyncio
from contextlib import suppress
import json
import os
from pathlib import Path
import re
import signal
from subprocess import DEVNULL, PIPE

import aiohttp
from PIL import Image
import pytest

from tests.rig import audio
from tests.rig.paths import ROOT
from tests.rig.process import PATIENCE, tied

from .sunset import tells_sunset

pytestmark = [pytest.mark.e2e, pytest.mark.asyncio(loop_scope="session")]

LOGIN = r"Open (\S+) and log in as (\S+) with the password (\S+)"


class Terminal:
    """Runs the demo from a folder that also takes its temporary files."""

    def __init__(self, folder):
        self.folder = folder
        self._env = os.environ | {"TMPDIR": str(folder), "GEMINI_API_KEY": ""}

    async def start(self, *arguments, stdin=DEVNULL):
        return await asyncio.create_subprocess_exec(
            *tied(ROOT / "scripts" / "demo", *arguments),
            cwd=self.folder,
            env=self._env,
            stdin=stdin,
            stdout=PIPE,
            stderr=PIPE,
        )

    async def run(self, *arguments):
        demo = await self.start(*arguments)
        _, errors = await demo.communicate()
        return demo.returncode, errors.decode()

    async def turn(self, *question):
        status, errors = await self.run(*question, "--out", "out")
        assert status == 0, errors
        return json.loads((self.folder / "out" / "turn.json").read_bytes())

    def leftovers(self):
        """Return the process ids and the homes that a demo has left behind."""
        found = list(self.folder.glob("kai-demo-*"))
        for environment in Path("/proc").glob("[0-9]*/environ"):
            with suppress(OSError):
                if bytes(self.folder) in environment.read_bytes():
                    found.append(int(environment.parent.name))
        return found


@pytest.fixture
def terminal(tmp_path):
    terminal = Terminal(tmp_path)
    yield terminal
    leftovers = terminal.leftovers()
    for pid in leftovers:
        if isinstance(pid, int):
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
    assert leftovers == []


async def read_until(demo, text):
    async with asyncio.timeout(3 * PATIENCE):
        return (await demo.stdout.readuntil(text.encode())).decode()


async def test_asking_for_the_sunset_leaves_the_answer_and_the_screen(terminal, speech):
    turn = await terminal.turn("--ask", "When is sunset today?")

    assert "sunset today" in turn["heard"].lower()
    assert tells_sunset(turn["said"])
    assert re.fullmatch(r"At home, sunset today (is|was) at [\d:]+ PM\.", turn["said"])
    assert any(map(tells_sunset, turn["card"]["lines"]))
    reply = await audio.read(terminal.folder / "out" / "reply.wav")
    assert tells_sunset(await speech.transcribe(reply))
    with Image.open(terminal.folder / "out" / "screen.png") as screen:
        assert screen.size == (240, 135)
        assert len(set(screen.tobytes())) > 10


async def test_the_demo_stays_up_and_can_be_asked_more(terminal, speech):
    recording = await speech.question("Turn off the kitchen light.")
    audio.write_wav(terminal.folder / "question.wav", recording, audio.QUESTION_RATE)
    demo = await terminal.start(stdin=PIPE)
    welcome = await read_until(demo, "Ctrl-C")

    turn = await terminal.turn("--ask", "Turn on the kitchen light")
    assert turn["said"].startswith("Turned on")

    demo.stdin.write(b"Is the kitchen light on?\n")
    demo.stdin.close()
    await read_until(demo, "Kai:")
    assert (await demo.stdout.readline()).strip().startswith(b"Yes")

    turn = await terminal.turn("--say", "question.wav")
    assert turn["said"].startswith("Turned off")

    # The demo asks the real NOAA, which is out of the tests' reach.
    turn = await terminal.turn("--ask", "When is the next low tide?")
    assert "can't reach NOAA" in turn["said"]
    assert turn["card"]["icon"] == "error"

    turn = await terminal.turn("--ask", "Take a note: bring the tripod.")
    assert turn["said"] == "Noted."

    assert await can_log_in(*re.search(LOGIN, welcome).groups())
    assert "already up" in (await terminal.run())[1]

    demo.terminate()
    assert await demo.wait() == 0


async def can_log_in(url, username, password):
    client = {"client_id": f"{url}/"}
    opening = client | {"redirect_uri": f"{url}/", "handler": ["homeassistant", None]}
    async with aiohttp.ClientSession(url, raise_for_status=True) as session:
        await session.get("/")
        form = await (await session.post("/auth/login_flow", json=opening)).json()
        step = await session.post(
            f"/auth/login_flow/{form['flow_id']}",
            json=client | {"username": username, "password": password},
        )
        return (await step.json())["type"] == "create_entry"


async def test_ctrl_c_while_starting_leaves_nothing_behind(terminal):
    demo = await terminal.start("--ask", "Hello")
    await demo.stderr.readuntil(b"starting Home Assistant")

    demo.send_signal(signal.SIGINT)
    _, errors = await demo.communicate()

    assert demo.returncode == 128 + signal.SIGINT
    assert b"Traceback" not in errors


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["--ask", " ?"], "needs words"),
        (["--ask", "Hello", "--say", "notes.txt"], "not allowed with"),
        (["--say", "missing.wav"], "no file missing.wav"),
        (["--say", "notes.txt"], "cannot be read as audio"),
        (["--out", "out"], "needs --ask or --say"),
        (["--ask", "Hello", "--out", "notes.txt"], "cannot make notes.txt"),
    ],
)
async def test_a_bad_argument_is_named(terminal, arguments, complaint):
    (terminal.folder / "notes.txt").write_text("This is not audio.")

    status, errors = await terminal.run(*arguments)

    assert status != 0
    assert complaint in errors
    assert "Traceback" not in errors
