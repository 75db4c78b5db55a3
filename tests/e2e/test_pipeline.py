"""Kai with no key: Whisper, its own sentences, Home Assistant's intents and Piper."""

import pytest

from tests.rig import audio

from .sunset import tells_sunset
from .truth import CLOUD_PERCENT

pytestmark = [pytest.mark.e2e, pytest.mark.asyncio(loop_scope="session")]


async def test_sunset_is_told_in_other_words_too(local):
    turn = await local.ask("What time does the sun go down today?")

    assert turn.outcome == "answered"
    assert tells_sunset(turn.said)
    assert turn.said.startswith("At home, sunset today ")
    is_ahead = "today is" in turn.said
    assert turn.said.endswith(f", with {CLOUD_PERCENT} percent cloud.") == is_ahead
    assert turn.card["icon"] == "sun"


@pytest.mark.parametrize(
    ("question", "changes"),
    [
        ("Please switch the kitchen light on.", {"light.kitchen_light": "on"}),
        ("Turn on the lights.", {"light.floor_lamp": "on"}),
    ],
    ids=["a named light", "the lights of the stick's area"],
)
async def test_a_command_changes_only_what_it_means(local, question, changes):
    turn = await local.ask(question)

    assert turn.outcome == "answered"
    assert turn.reply
    assert await local.changes() == changes


async def test_an_exposed_lock_is_not_unlocked_by_voice(local):
    turn = await local.ask("Unlock the front door.")

    assert turn.card["icon"] == "lock"
    assert "can't unlock" in turn.said
    assert await local.changes() == {}


async def test_an_unexposed_device_is_out_of_reach(local):
    turn = await local.ask("Turn on the water heater.")

    assert "water heater" in turn.heard.lower()
    assert await local.changes() == {}


async def test_a_pause_does_not_end_the_question(local):
    before = await local.speech.question("Turn on")
    after = await local.speech.speak("the bedroom light.")

    await local.ask(before + audio.silence(1.5) + after + audio.silence(0.3))

    assert await local.changes() == {"light.bedroom_light": "on"}


async def test_silence_gets_a_card_and_no_invented_answer(local):
    turn = await local.ask(audio.silence(1))

    assert (turn.heard, turn.said, turn.reply) == ("", "", b"")
    assert turn.card["title"] == "I heard nothing"
