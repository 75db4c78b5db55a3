"""Home Assistant speaks first, through the firmware."""

import asyncio

import pytest

from tests.rig import audio

pytestmark = [pytest.mark.e2e, pytest.mark.asyncio(loop_scope="session")]


async def test_an_announcement_is_played(local):
    await local.tell("announce", message="The coffee is ready.", preannounce=False)

    turn = await local.stick.wait_announcement()
    assert (turn.said, turn.outcome) == ("The coffee is ready.", "answered")
    played = await local.speech.transcribe(turn.reply, audio.ANSWER_RATE)
    assert "coffee is ready" in played.lower()


async def test_a_question_gets_the_owners_answer_and_nothing_acts(local):
    answers = [{"id": "light", "sentences": ["turn on the kitchen light"]}]

    async def answer():
        asked = await local.stick.wait_announcement()
        await local.ask("Turn on the kitchen light.")
        return asked

    response, asked = await asyncio.gather(
        local.tell("ask_question", question="What now?", answers=answers), answer()
    )

    assert (asked.said, response["id"]) == ("What now?", "light")
    assert await local.changes() == {}
