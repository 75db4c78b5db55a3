"""A turn when nothing goes wrong."""

import asyncio

import pytest

from custom_components.kai.voice.brain import BrainError, Exchange, Problem
from tests.standins.gemini import Answer, Fault, Moment, tone
from tests.standins.gemini.models import MODELS

from .common import QUESTION, Recording, Toolbox, finished, interrupt, problem_of, until

HISTORY = [Exchange("When is sunset?", "At five.")]


@pytest.mark.parametrize("model", MODELS)
async def test_each_model_holds_a_conversation(create_kai, gemini, model):
    kai = await create_kai(model=model, voice="Puck")
    toolbox = Toolbox()
    gemini.script(
        Answer(
            "And the tide?", "It is high at noon.", tone(0.3), [("tides", {"a": 1})]
        ),
        Answer(said="You are welcome."),
    )

    spoken = await kai.ask(history=HISTORY, toolbox=toolbox)
    typed = await kai.ask("Thanks", history=HISTORY, instructions="It is later.")

    assert (spoken.heard, spoken.said) == ("And the tide?", "It is high at noon.")
    assert spoken.speech == tone(0.3)
    assert spoken.flushed == len(spoken.speech)
    assert toolbox.calls == [("tides", {"a": 1})]
    assert (typed.heard, typed.said) == ("", "You are welcome.")
    first, second = gemini.questions
    assert (first.audio, first.results) == (QUESTION, [{"ran": "tides"}])
    assert second.text == "Thanks"
    assert (first.instructions, second.instructions) == ("Be Kai.", "It is later.")
    for question in gemini.questions:
        assert question.history == [("user", "When is sunset?"), ("model", "At five.")]
        assert question.session.voice == "Puck"
        assert not question.session.compressed
    assert not gemini.refusals


async def test_the_socket_opens_at_the_press_and_the_release_ends_the_question(
    kai, gemini
):
    recording = Recording(held=True)
    task, _ = kai.start(recording)
    await until(lambda: gemini.sessions)
    assert not gemini.questions

    recording.say(QUESTION)
    await until(lambda: gemini.questions and gemini.questions[0].audio)
    assert gemini.questions[0].ended_at is None

    recording.say(QUESTION)
    recording.release()
    await finished(task)
    assert gemini.questions[0].audio == QUESTION * 2
    await until(lambda: gemini.sessions[0].closed)


async def test_a_pause_in_the_question_trips_no_watchdog(kai, gemini, hurry):
    hurry("STALL_SECONDS")
    recording = Recording(QUESTION, held=True)
    task, _ = kai.start(recording)
    await until(lambda: gemini.questions)
    await asyncio.sleep(0.15)
    assert not task.done()
    await interrupt(task)


async def test_a_minute_of_backlog_arrives_whole(kai, gemini):
    await kai.ask(Recording(QUESTION * 300))
    assert gemini.questions[0].audio == QUESTION * 300


@pytest.mark.parametrize("error", [BrainError(Problem.NOTHING_HEARD), None])
async def test_silence_reaches_no_model(kai, gemini, error):
    task, _ = kai.start(Recording(b"", error=error))
    assert await problem_of(task) is Problem.NOTHING_HEARD
    assert (gemini.questions, gemini.refusals, kai.tokens) == ([], [], [])


async def test_a_first_typed_question_is_not_taken_for_history(kai, gemini):
    gemini.script(Answer(said="Hello."))
    assert (await kai.ask("Hi")).said == "Hello."
    assert gemini.questions[0].history == []


async def test_a_typed_answer_does_not_wait_for_its_speech_to_play(kai, gemini, hurry):
    hurry("TRANSCRIPT_SECONDS")
    gemini.script(Answer(said="Hello.", fault=Fault.HANG, at=Moment.GENERATED))
    assert (await kai.ask("Hi")).said == "Hello."


async def test_markup_is_not_shown(kai, gemini):
    gemini.script(Answer("<noise> Hi", "It is <no speech> **very** warm. <ctrl46>"))
    reply = await kai.ask()
    assert (reply.heard, reply.said) == ("Hi", "It is very warm.")


async def test_sticks_are_answered_at_once(kai, gemini):
    gemini.script(Answer("One", "First."), Answer("Two", "Second."))
    slow = Recording(QUESTION, held=True)
    task, waiting = kai.start(slow)
    await until(lambda: gemini.questions)

    assert (await kai.ask()).said == "First."
    slow.release()
    await finished(task)
    assert waiting.said == "Second."


async def test_tokens_are_googles_count(kai, gemini):
    gemini.script(Answer("Hi", "Hello.", tokens=4321))
    await kai.ask()
    assert kai.tokens == [4321]


async def test_an_interrupted_turn_has_its_tokens_estimated(kai, gemini):
    gemini.script(
        Answer("Hi", "Hello.", tone(2), fault=Fault.HANG, at=Moment.GENERATED)
    )
    task, reply = kai.start(
        Recording(bytes(64_000)), instructions="word" * 500, toolbox=Toolbox([])
    )
    await until(lambda: reply.flushed)
    await interrupt(task)
    assert kai.tokens == [500 + 4 * 25]


async def test_an_interruption_does_not_wait_for_the_socket(kai, gemini):
    gemini.script(Answer("Hi", "Hello.", fault=Fault.HANG, at=Moment.SPEAKING))
    task, reply = kai.start()
    await until(lambda: reply.speech)
    await interrupt(task)
    assert not gemini.sessions[0].closed
    await until(lambda: gemini.sessions[0].closed)


async def test_closing_ends_every_turn_and_leaves_nothing_running(kai, gemini):
    toolbox = Toolbox(gate=asyncio.Event())
    gemini.script(Answer("Hi", "Done.", calls=[("light", {})]))
    calling, _ = kai.start(toolbox=toolbox)
    await until(lambda: toolbox.calls)
    gemini.fail_setup(Fault.HANG)
    connecting, _ = kai.start()
    await until(lambda: len(gemini.sessions) == 2)

    await kai.brain.async_close()

    assert not [task for task in asyncio.all_tasks() if "Kai" in task.get_name()]
    assert toolbox.cancelled == ["light"]
    for task in (calling, connecting, kai.start()[0]):
        assert await problem_of(task) is Problem.GEMINI_FAILED
    await until(lambda: all(session.closed for session in gemini.sessions))
    assert len(gemini.sessions) == 2
