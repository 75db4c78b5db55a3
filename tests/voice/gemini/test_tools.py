"""Tool calls, blocking and asynchronous."""

import asyncio

import pytest

from custom_components.kai.voice.brain import Problem
from custom_components.kai.voice.gemini.calls import MAX_CALLS
from tests.standins.gemini import Answer, Fault, Moment, tone

from .common import Toolbox, finished, interrupt, problem_of, until

LIGHT = [("light", {})]
TIDES = [("tides", {"day": "today"})]

both_behaviors = pytest.mark.parametrize("asynchronous", [False, True])


@both_behaviors
async def test_the_answer_follows_two_rounds_of_calls(kai, gemini, asynchronous):
    gemini.quirks.ignores_blocking = asynchronous
    gemini.script(
        Answer(
            "Do it all",
            lambda results: " ".join(result["ran"] for result in results),
            calls=LIGHT + TIDES,
            then_calls=LIGHT,
        )
    )
    assert (await kai.ask()).said == "light tides light"


@both_behaviors
async def test_an_action_is_confirmed_once(kai, gemini, asynchronous):
    gemini.quirks.ignores_blocking = asynchronous
    gemini.script(Answer("Lights", "On.", tone(0.2), LIGHT, again="They are on."))
    reply = await kai.ask()
    assert (reply.said, reply.speech) == ("On.", tone(0.2))


@both_behaviors
async def test_words_before_a_call_are_flushed_and_are_not_the_answer(
    kai, gemini, asynchronous
):
    gemini.quirks.ignores_blocking = asynchronous
    toolbox = Toolbox(gate=asyncio.Event())
    gemini.script(Answer("Tide?", "High.", calls=TIDES, preamble="Let me see."))
    task, reply = kai.start(toolbox=toolbox)
    await until(lambda: toolbox.calls)
    assert reply.flushed == len(reply.speech) > 0

    toolbox.gate.set()
    await finished(task)
    assert reply.said == "Let me see. High."


async def test_filler_is_played_while_a_slow_tool_runs(kai, gemini):
    gemini.quirks.ignores_blocking = True
    toolbox = Toolbox(gate=asyncio.Event())
    gemini.script(Answer("Tide?", "High.", calls=TIDES, filler="One moment."))
    task, reply = kai.start(toolbox=toolbox)
    await until(lambda: reply.said == "One moment.")
    toolbox.gate.set()
    await finished(task)
    assert reply.said == "One moment. High."


@pytest.mark.parametrize("question", [None, "Tide?"])
async def test_a_thinking_model_says_when_more_follows(create_kai, gemini, question):
    kai = await create_kai(model="gemini-3.8-live-extended-thinking")
    gemini.script(Answer("Tide?", "High.", calls=TIDES, filler="One moment."))
    assert (await kai.ask(question)).said == "One moment. High."


async def test_calls_run_side_by_side_and_an_interruption_stops_them(kai, gemini):
    toolbox = Toolbox(gate=asyncio.Event())
    gemini.script(Answer("Tide?", "High.", calls=TIDES + LIGHT))
    task, _ = kai.start(toolbox=toolbox)
    await until(lambda: len(toolbox.calls) == 2)
    assert not task.done()
    await interrupt(task)
    await until(lambda: len(toolbox.cancelled) == 2)


async def test_a_tool_that_hangs_is_reported_to_the_model(kai, gemini, hurry):
    hurry("TOOL_SECONDS")
    gemini.script(Answer("Tide?", lambda results: results[0]["error"], calls=TIDES))
    reply = await kai.ask(toolbox=Toolbox(gate=asyncio.Event()))
    assert "did not finish" in reply.said


async def test_an_empty_result_is_not_sent_empty(kai, gemini):
    gemini.script(Answer("Lights", "On.", calls=LIGHT))
    await kai.ask(toolbox=Toolbox(result={}))
    assert gemini.questions[0].results == [{"result": "done"}]


async def test_a_tool_that_does_not_exist_is_left_to_the_toolbox(kai, gemini):
    toolbox = Toolbox(result={"error": "No such tool"})
    gemini.script(Answer("Fly", "I cannot.", calls=[("fly", {"to": "Mars"})]))
    await kai.ask(toolbox=toolbox)
    assert toolbox.calls == [("fly", {"to": "Mars"})]
    assert gemini.questions[0].results == [{"error": "No such tool"}]


async def test_a_model_that_calls_without_end_is_stopped(kai, gemini):
    toolbox = Toolbox()
    gemini.script(Answer(calls=LIGHT * MAX_CALLS, then_calls=LIGHT))
    assert await problem_of(kai.start(toolbox=toolbox)[0]) is Problem.NO_ANSWER
    assert len(toolbox.calls) == MAX_CALLS


async def test_silence_after_a_result_is_given_up(kai, gemini, hurry):
    toolbox = Toolbox(gate=asyncio.Event())
    gemini.script(Answer(calls=LIGHT, fault=Fault.HANG, at=Moment.ANSWERED))
    task, _ = kai.start(toolbox=toolbox)
    await until(lambda: toolbox.calls)
    hurry("STALL_SECONDS")
    toolbox.gate.set()
    assert await problem_of(task) is Problem.NO_ANSWER
    assert len(gemini.sessions) == 1
