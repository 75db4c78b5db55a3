"""Kai with a key, against the stand-in for Gemini Live."""

import pytest

from tests.rig import audio
from tests.standins.gemini import Answer, Fault, tone

from .sunset import tells_sunset

pytestmark = [pytest.mark.e2e, pytest.mark.asyncio(loop_scope="session")]

BRIEFLY = tone(0.3)


async def test_speech_travels_both_ways(online, stand_in):
    question, answer = "What is the capital of France?", "The capital is Paris."
    speech = await online.speech.speak(answer, audio.ANSWER_RATE)
    stand_in.script(Answer(heard=question, said=answer, speech=speech))

    turn = await online.ask(question)

    assert (turn.heard, turn.said, turn.outcome) == (question, answer, "answered")
    (asked,) = stand_in.questions
    assert (
        "the capital of france" in (await online.speech.transcribe(asked.audio)).lower()
    )
    played = await online.speech.transcribe(turn.reply, audio.ANSWER_RATE)
    assert "the capital is paris" in played.lower()


async def test_kais_tool_answers_the_model_and_shows_its_card(online, stand_in):
    calls = [("kai__get_light", {"day": "today", "about": "sunset"})]
    stand_in.script(Answer(said="Soon.", speech=BRIEFLY, calls=calls))

    turn = await online.ask("When is sunset today?")

    (result,) = stand_in.questions[0].results
    assert tells_sunset(str(result))
    assert any(map(tells_sunset, turn.card["lines"]))
    assert turn.outcome == "answered"


async def test_the_model_runs_the_home_but_cannot_unlock_it(online, stand_in):
    calls = [
        ("intent__HassTurnOn", {"name": "Kitchen light"}),
        ("intent__HassTurnOff", {"name": "Front door"}),
    ]
    stand_in.script(Answer(said="Only the light.", speech=BRIEFLY, calls=calls))

    await online.ask("Light the kitchen and let me in.")

    assert await online.changes() == {"light.kitchen_light": "on"}
    assert "can't unlock" in str(stand_in.questions[0].results[1])


async def test_a_press_interrupts_the_answer(online, stand_in):
    stand_in.script(
        Answer(heard="Tell me a story.", said="Once upon a time", speech=tone(60)),
        Answer(heard="Never mind.", said="All right.", speech=BRIEFLY),
    )
    await online.start_asking("Tell me a story.")
    await online.wait_for_satellite("listening")
    await online.stick.release()
    await online.stick.wait_state("speaking")
    await online.wait_for_satellite("responding")

    turn = await online.ask("Never mind.")

    assert (turn.said, turn.outcome) == ("All right.", "answered")
    leftovers = audio.duration(turn.reply.strip(b"\0"), audio.ANSWER_RATE) - 0.3
    assert leftovers < 0.2
    await online.wait_for_satellite("idle")


async def test_a_follow_up_keeps_its_context_over_a_sticks_restart(online, stand_in):
    first = Answer(heard="How tall is Everest?", said="Very.", speech=BRIEFLY)
    stand_in.script(first, Answer(said="In Nepal.", speech=BRIEFLY))
    await online.ask(first.heard)
    await online.stick.stop()
    await online.stick.start()

    turn = await online.ask("And where is it?")

    assert turn.said == "In Nepal."
    history = stand_in.questions[1].history
    assert history[-2:] == [("user", first.heard), ("model", first.said)]


async def test_silence_reaches_no_model(online, stand_in):
    turn = await online.ask(audio.silence(1))

    assert stand_in.questions == []
    assert turn.card["title"] == "I heard nothing"


async def test_the_pipeline_takes_over_when_gemini_is_unreachable(online, stand_in):
    stand_in.fail_setup(Fault.HANG)

    turn = await online.ask("Turn on the kitchen light.")

    assert stand_in.questions == []
    assert turn.outcome == "answered"
    assert turn.reply
    assert await online.changes() == {"light.kitchen_light": "on"}
