"""The eval as a user runs it."""

import asyncio
import json
import os
import subprocess
from unittest.mock import patch

import pytest

from tests.rig.paths import ROOT
from tests.standins.gemini import Answer, Close

from . import command
from .report import as_text

CASES = """
facts:
  capital: {say: The capital of Peru, expect: answer}
  left-out: {say: Hello, expect: answer}
digging:
  kayak: {say: Compare kayaks, expect: hand_off}
"""
HAND_OFF = Answer(said="On it.", calls=[("kai__ask_agent", {"task": "That"})])


@pytest.fixture
def run(gemini, write, monkeypatch, capsys):
    async def run(*arguments, key=gemini.api_key):
        monkeypatch.setenv("GEMINI_API_KEY", key)
        status = await command.main(["--cases", str(write(CASES)), *arguments])
        out, err = capsys.readouterr()
        assert key not in out + err
        return status, out, err

    return run


async def test_the_report_keeps_failures_apart_from_right_and_wrong(run, gemini):
    quota = Answer(fault=Close.QUOTA)
    gemini.script(Answer(said="Lima."), Answer(said="On it."), HAND_OFF, quota, quota)
    status, out, err = await run("capital", "digging/", "--runs", "2", "--json")
    report = json.loads(out)
    assert status == 1
    assert "This makes 4 requests" in err.partition("1/4")[0]
    assert report["groups"]["facts"]["right"] == {"passed": 1, "of": 2}
    assert report["groups"]["digging"] == {
        "right": {"passed": 0, "of": 1},
        "decision": {"passed": 0, "of": 1},
        "arguments": {"passed": 0, "of": 0},
        "empty_promises": 1,
        "unanswered": 1,
    }
    assert report["unsteady"] == {"facts/capital": {"answer": 1, "hand_off": 1}}
    assert [it["right"] for it in report["trials"]] == [True, False, False, None]
    text = " ".join(as_text(report).split())
    for part in (
        "overall 1/3 33% 1/3 33% - 1 1",
        "False hand-offs: 1 facts/capital",
        "Misses: 1 digging/kayak x1: Compare kayaks expected hand_off, got answer with",
        "not scored: quota x1",
    ):
        assert part in text


async def test_each_case_is_asked_three_times_of_the_model_that_is_named(run, gemini):
    status, out, _ = await run("capital", "--model", "gemini-4-live")
    assert [it.session.model for it in gemini.questions] == ["gemini-4-live"] * 3
    assert (status, "3/3 100%" in out) == (0, True)


async def test_the_home_listens_on_loopback_alone(run):
    loop = asyncio.get_running_loop()
    with patch.object(loop, "create_server", wraps=loop.create_server) as listen:
        await run("capital", "--runs", "1")
    assert {call.args[1] for call in listen.call_args_list} == {"127.0.0.1"}


async def test_a_refused_key_stops_the_eval_at_once(run):
    status, out, _ = await run(key="not-the-key")
    assert status == 1
    assert "bad_key x1\n\nStopped early: Google refused GEMINI_API_KEY." in out


async def test_the_eval_gives_up_when_nothing_is_answered(run, gemini, monkeypatch):
    monkeypatch.setattr(command, "MAX_FAILURES_IN_A_ROW", 2)
    await gemini.stop()
    status, out, _ = await run()
    assert status == 1
    assert "no_network x2\n\nStopped early: 2 questions in a row" in out


async def test_a_filter_that_matches_nothing_is_an_error(run):
    status, out, err = await run("capital", "kayaks")
    assert (status, out) == (2, "")
    assert "matches 'kayaks'" in err


def test_without_a_key_the_script_says_so():
    env = os.environ | {"GEMINI_API_KEY": ""}
    done = subprocess.run(
        [ROOT / "scripts/eval"], env=env, capture_output=True, text=True, check=False
    )
    assert (done.returncode, done.stdout) == (1, "")
    assert "GEMINI_API_KEY is not set" in done.stderr
