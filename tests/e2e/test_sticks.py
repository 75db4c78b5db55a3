"""Sticks that come, go and restart, and a Home Assistant that does."""

import asyncio

import pytest

from tests.rig import audio

pytestmark = [pytest.mark.e2e, pytest.mark.asyncio(loop_scope="session")]

QUESTION = "Turn on the lights."


async def test_two_sticks_are_answered_at_once_each_in_its_own_area(local):
    other = await local.home.adopt_stick("bedroom", hurry=True)

    turns = await asyncio.gather(
        local.ask("Turn on the coffee maker."), local.ask(QUESTION, other.stick)
    )

    assert ["coffee" in turn.heard for turn in turns] == [True, False]
    assert [turn.outcome for turn in turns] == ["answered", "answered"]
    assert await local.changes() == {
        "switch.coffee_maker": "on",
        "light.bedroom_light": "on",
    }


async def test_deleting_a_stick_cuts_it_off(local):
    lost = await local.home.adopt_stick(hurry=True)

    await local.home.delete(lost)
    turn = await local.ask(QUESTION, lost.stick)

    assert (turn.outcome, turn.heard) == ("failed", "")
    assert await local.changes() == {}
    states = await local.hass.request("GET", "/api/states")
    assert lost.satellite not in {state["entity_id"] for state in states}


async def test_the_next_press_works_after_the_stick_dies_mid_turn(local):
    await local.start_asking("Turn on the coffee maker.")
    await local.wait_for_satellite("listening")

    await local.stick.kill()
    await local.stick.start()
    turn = await local.ask(QUESTION)

    assert turn.outcome == "answered"
    assert await local.changes() == {"light.floor_lamp": "on"}


async def test_the_next_press_works_after_home_assistant_restarts_mid_turn(local):
    await local.stick.press()
    await local.stick.say(audio.silence(0.5))
    await local.wait_for_satellite("listening")

    await local.hass.stop()
    broken = await local.stick.wait_turn()
    await local.stick.release()
    await local.hass.start()
    turn = await local.ask(QUESTION)

    assert broken.outcome == "failed"
    assert "Home Assistant is away." in broken.card["lines"]
    assert turn.outcome == "answered"
    assert await local.changes() == {"light.floor_lamp": "on"}
