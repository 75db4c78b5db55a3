"""The parts with no I/O, in orders of events that a socket cannot be made to keep."""

import asyncio
import subprocess
import sys

import pytest

from custom_components.kai.voice.gemini import progress as deadlines
from custom_components.kai.voice.gemini.progress import Phase, Progress
from custom_components.kai.voice.gemini.transcript import Transcript
from custom_components.kai.voice.gemini.watchdog import Watchdog


@pytest.fixture
def progress():
    progress = Progress(await_playback=True)
    progress.asked()
    return progress


def test_filler_that_outlasts_its_tool_is_not_the_answer(progress):
    progress.calls_changed(1)
    progress.speech(1, now=0)
    progress.calls_changed(0)
    progress.speech(1, now=0)
    progress.generation_complete()
    progress.turn_complete(more_follows=False)
    assert progress.phase is Phase.PAUSED

    progress.speech(1, now=2)
    progress.turn_complete(more_follows=False)
    assert progress.phase is Phase.COMPLETE


def test_the_model_has_no_deadline_while_a_tool_runs(progress):
    progress.calls_changed(1)
    progress.turn_complete(more_follows=False)
    assert progress.patience(now=0) is None


def test_speech_that_stalls_stands_but_a_promise_to_look_does_not(progress):
    progress.speech(1, now=0)
    assert progress.has_answer
    progress.calls_changed(1)
    progress.calls_changed(0)
    assert not progress.has_answer


def test_turn_complete_is_awaited_for_as_long_as_the_speech_plays(progress):
    progress.speech(30, now=100)
    progress.speech(30, now=105)
    progress.generation_complete()
    assert progress.patience(now=110) == 50 + deadlines.OVERDUE_SECONDS


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        (" <noise> It is  **5** <no speech> degrees.\n", "It is 5 degrees."),
        ("2 * 3 < 7 and 8 > 1", "2 * 3 < 7 and 8 > 1"),
        ("Say `hi` if a <b", "Say hi if a <b"),
        ("<no speech>", ""),
    ],
)
def test_markup_is_stripped_wherever_fragments_are_cut(text, shown):
    for size in range(1, len(text) + 1):
        parts = []
        transcript = Transcript(parts.append)
        for start in range(0, len(text), size):
            transcript.add(text[start : start + size])
        transcript.pause()
        assert "".join(parts) == shown


@pytest.mark.parametrize("later", [None, 600])
async def test_a_moved_deadline_does_not_fire(later):
    expired = asyncio.Event()
    watchdog = Watchdog(expired.set)
    watchdog.allow(0)
    watchdog.allow(later)
    await asyncio.sleep(0.01)
    assert not expired.is_set()

    watchdog.allow(0)
    async with asyncio.timeout(30):
        await expired.wait()


def test_the_package_is_imported_without_the_sdk(pytestconfig):
    code = (
        "import sys, custom_components.kai.voice.gemini;"
        "sys.exit('google.genai' in sys.modules)"
    )
    command = [sys.executable, "-c", code]
    assert not subprocess.run(
        command, cwd=pytestconfig.rootpath, check=False
    ).returncode
