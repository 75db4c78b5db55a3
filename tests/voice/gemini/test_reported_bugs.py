"""What went wrong for other clients of Gemini Live, each with its public report."""

import asyncio

import pytest

from custom_components.kai.voice.brain import Exchange, Problem
from tests.standins.gemini import Answer, Fault, Moment, tone

from .common import QUESTION, Recording, Toolbox, interrupt, problem_of, until

LIGHT = [("light", {})]


async def test_speech_during_set_up_is_held_until_the_activity_starts(kai, gemini):
    """https://github.com/BasedHardware/omi/pull/7611."""
    gemini.setup_delay = 0.05
    await kai.ask(Recording(QUESTION[:640], QUESTION[640:]))
    assert [question.audio for question in gemini.questions] == [QUESTION]
    assert not gemini.refusals


async def test_reading_goes_on_after_the_first_turn_complete(kai, gemini):
    """https://github.com/googleapis/python-genai/issues/2935."""
    gemini.quirks.ignores_blocking = True
    gemini.script(Answer("Lights", "They are on.", tone(2), LIGHT))
    assert (await kai.ask()).speech == tone(2)


async def test_a_press_during_playback_gets_its_own_answer(kai, gemini):
    """https://github.com/langwatch/scenario/issues/360."""
    gemini.script(
        Answer("One", "First.", fault=Fault.HANG, at=Moment.GENERATED),
        Answer("Two", "Second.", tone(0.2)),
    )
    task, first = kai.start()
    await until(lambda: first.flushed)
    await interrupt(task)
    second = await kai.ask()
    assert (second.said, second.speech) == ("Second.", tone(0.2))


async def test_nothing_is_left_over_from_an_interrupted_answer(kai, gemini):
    """https://github.com/langwatch/scenario/pull/907."""
    gemini.speed = 4
    gemini.script(Answer("One", "Long.", tone(120)), Answer("Two", "Short.", tone(0.2)))
    task, first = kai.start()
    await until(lambda: first.speech)
    played = first.speech
    await interrupt(task)
    second = await kai.ask()
    assert (second.said, second.speech) == ("Short.", tone(0.2))
    assert first.speech == played


async def test_no_socket_is_kept_warm(kai, gemini):
    """https://github.com/BasedHardware/omi/pull/12331."""
    assert not gemini.sessions
    await kai.ask()
    await until(lambda: gemini.sessions[0].closed)
    await until(lambda: not [t for t in asyncio.all_tasks() if "Kai" in t.get_name()])
    assert len(gemini.sessions) == 1


@pytest.mark.parametrize(
    ("model", "behavior"),
    [
        ("gemini-3.8-live", "BLOCKING"),
        ("gemini-3.8-live-extended-thinking", "NON_BLOCKING"),
    ],
)
async def test_every_tool_states_its_behavior(create_kai, gemini, model, behavior):
    """https://github.com/livekit/agents/issues/7302."""
    await (await create_kai(model=model)).ask()
    tools = gemini.sessions[0].tools.values()
    assert [tool["behavior"] for tool in tools] == [behavior] * 2


async def test_a_call_sent_again_runs_once(kai, gemini):
    """https://github.com/mastra-ai/mastra/pull/22985."""
    toolbox = Toolbox()
    gemini.script(Answer("Lights", "On.", calls=LIGHT, repeat_calls=True))
    assert (await kai.ask(toolbox=toolbox)).said == "On."
    assert toolbox.calls == LIGHT


@pytest.mark.parametrize("at_question", [False, True])
async def test_missing_search_quota_does_not_cost_the_answer(kai, gemini, at_question):
    """https://github.com/sohzm/cheating-daddy/pull/392."""
    gemini.search_quota = False
    gemini.quirks.search_quota_at_question = at_question
    gemini.script(Answer("Hi", "Hello.", tokens=77))
    assert (await kai.ask()).said == "Hello."
    assert [session.search for session in gemini.sessions] == [True, False]
    assert (kai.search, kai.tokens) == ([False], [77])


async def test_an_early_go_away_does_not_cut_the_answer(kai, gemini):
    """https://github.com/livekit/agents-js/pull/2507."""
    gemini.script(Answer("Hi", "Hello.", tone(1), go_away=300))
    assert (await kai.ask()).speech == tone(1)
    assert len(gemini.sessions) == 1


async def test_a_go_away_that_ends_in_silence_is_asked_again(kai, gemini):
    """https://github.com/sierra-research/tau2-bench/pull/461."""
    gemini.script(Answer(go_away=0.02, fault=Fault.HANG), Answer("Hi", "Hello."))
    reply = await kai.ask(history=[Exchange("Before", "Yes.")])
    assert reply.said == "Hello."
    assert gemini.questions[1].history == [("user", "Before"), ("model", "Yes.")]


async def test_transcripts_that_come_late_and_never_finish_are_kept(kai, gemini):
    """https://github.com/googleapis/js-genai/issues/1429."""
    heard, said = "What is the tide doing now?", "It is rising until ten past four."
    gemini.script(Answer(heard, said, late_transcripts=True, again="It is rising."))
    reply = await kai.ask()
    assert (reply.heard, reply.said) == (heard, said)


async def test_a_cancelled_call_is_stopped_and_gets_no_result(kai, gemini):
    """https://github.com/yagudaev/voiceclaw/pull/62."""
    toolbox = Toolbox(gate=asyncio.Event())
    gemini.quirks.refuses_cancelled_result = True
    gemini.script(Answer("Lights", "Never mind.", calls=LIGHT, cancel_calls=True))
    assert (await kai.ask(toolbox=toolbox)).said == "Never mind."
    assert len(toolbox.cancelled) == len(toolbox.calls)
    await until(lambda: gemini.sessions[0].closed)
    assert not gemini.refusals


async def test_a_call_is_never_answered_on_another_socket(kai, gemini):
    """https://github.com/dograh-hq/dograh/issues/281."""
    toolbox = Toolbox(gate=asyncio.Event())
    gemini.script(Answer(calls=LIGHT, fault=Fault.DROP, at=Moment.CALLED))
    task, _ = kai.start(toolbox=toolbox)
    assert await problem_of(task) is Problem.NO_NETWORK

    toolbox.gate.set()
    await kai.ask(toolbox=toolbox)
    assert toolbox.calls == LIGHT
    assert len(gemini.sessions) == 2
    assert not gemini.refusals


async def test_a_typed_follow_up_comes_before_any_model_turn(create_kai, gemini):
    """https://github.com/livekit/agents/pull/5251."""
    gemini.quirks.refuses_later_content = True
    kai = await create_kai(model="gemini-3.1-flash-live-preview")
    gemini.script(Answer(said="First."), Answer(said="Second."))
    await kai.ask("One")
    assert (await kai.ask("Two", history=[Exchange("One", "First.")])).said == "Second."


async def test_an_answer_that_stops_short_is_played_as_it_is(kai, gemini):
    """https://github.com/googleapis/python-genai/issues/2117."""
    gemini.script(Answer("Hi", "It is going to rain.", tone(0.8), cut_short=True))
    reply = await kai.ask()
    assert (reply.said, reply.speech) == ("It is going", tone(0.4))
    assert reply.flushed == len(reply.speech)


async def test_a_turn_that_never_ends_is_given_up(kai, gemini, hurry):
    """https://github.com/google-gemini/cookbook/issues/1346."""
    hurry("STALL_SECONDS")
    gemini.script(Answer("Hi", fault=Fault.HANG))
    task, _ = kai.start()
    assert await problem_of(task) is Problem.NO_ANSWER
    await until(lambda: gemini.sessions[0].closed)
