"""Every failure has a cause, and a question is only asked again when that is safe."""

import asyncio
import logging
import traceback

import pytest

from custom_components.kai.voice.brain import BrainError, Problem
from custom_components.kai.voice.gemini import GeminiSettings, async_check, brain
from tests.standins.gemini import Answer, Close, Fault, Moment, tone

from .common import QUESTION, Recording, finished, problem_of, until

FINAL = {
    Close.BAD_KEY: Problem.BAD_KEY,
    Close.NO_KEY: Problem.BAD_KEY,
    Close.BAD_MODEL: Problem.BAD_MODEL,
    Close.QUOTA: Problem.QUOTA,
    Close.UNKNOWN_NAME: Problem.GEMINI_FAILED,
    Close.INVALID_ARGUMENT: Problem.GEMINI_FAILED,
}
TRANSIENT = {close: Problem.GEMINI_FAILED for close in Close if close not in FINAL} | {
    Fault.GARBLE: Problem.GEMINI_FAILED,
    Fault.DROP: Problem.NO_NETWORK,
}


@pytest.mark.parametrize(("close", "problem"), FINAL.items())
async def test_a_refusal_is_named_and_not_retried(create_kai, gemini, close, problem):
    kai = await create_kai(search=False)
    gemini.fail_setup(close)
    gemini.script(Answer(fault=close))
    assert await problem_of(kai.start()[0]) is problem
    assert await problem_of(kai.start()[0]) is problem
    assert len(gemini.sessions) == 2


@pytest.mark.parametrize(("fault", "problem"), TRANSIENT.items())
async def test_a_passing_fault_is_retried_twice(kai, gemini, fault, problem):
    gemini.fail_setup(fault)
    gemini.script(Answer(fault=fault), Answer(fault=fault))
    assert await problem_of(kai.start()[0]) is problem
    assert len(gemini.sessions) == 3


async def test_a_question_is_replayed_while_the_owner_still_talks(kai, gemini):
    gemini.script(Answer(fault=Fault.DROP, at=Moment.LISTENING), Answer("Hi", "Hello."))
    recording = Recording(QUESTION, held=True)
    task, reply = kai.start(recording)
    await until(lambda: len(gemini.questions) == 2)
    recording.say(b"\x01\x02")
    recording.release()
    await finished(task)
    assert gemini.questions[1].audio == QUESTION + b"\x01\x02"
    assert reply.said == "Hello."


async def test_a_replayed_question_is_heard_once(kai, gemini):
    gemini.script(
        Answer("When is the", fault=Close.INTERNAL),
        Answer("When is the next high tide?", "At noon."),
    )
    assert (await kai.ask()).heard == "When is the next high tide?"
    assert len(kai.tokens) == 1


@pytest.mark.parametrize("at", [Moment.CALLED, Moment.ANSWERED, Moment.SPEAKING])
@pytest.mark.parametrize("fault", [Close.INTERNAL, Close.QUOTA])
async def test_nothing_is_retried_once_something_was_done(kai, gemini, fault, at):
    calls = [] if at is Moment.SPEAKING else [("light", {})]
    gemini.script(Answer("Lights", "On.", calls=calls, fault=fault, at=at))
    assert await problem_of(kai.start()[0]) is (FINAL | TRANSIENT)[fault]
    assert len(gemini.sessions) == 1


@pytest.mark.parametrize("fault", [Close.INTERNAL, Fault.DROP, Fault.HANG])
async def test_a_whole_answer_needs_no_turn_complete(kai, gemini, hurry, fault):
    hurry("OVERDUE_SECONDS")
    gemini.script(Answer("Hi", "Hello.", tone(0.1), fault=fault, at=Moment.GENERATED))
    assert (await kai.ask()).speech == tone(0.1)
    assert kai.tokens[0] > 0


async def test_an_answer_with_no_transcript_ends(kai, gemini, hurry):
    hurry("TRANSCRIPT_SECONDS")
    gemini.script(Answer(speech=tone(0.1)))
    assert (await kai.ask()).speech == tone(0.1)


async def test_an_empty_turn_is_no_answer(kai, gemini, hurry):
    hurry("PAUSE_SECONDS")
    gemini.script(Answer("Mumble"))
    assert await problem_of(kai.start()[0]) is Problem.NO_ANSWER


async def test_a_set_up_with_no_reply_is_not_waited_for_twice(kai, gemini, hurry):
    hurry("SETUP_SECONDS")
    gemini.fail_setup(Fault.HANG)
    assert await problem_of(kai.start()[0]) is Problem.NO_NETWORK
    assert len(gemini.sessions) <= 1


async def test_a_socket_that_takes_nothing_more_is_abandoned(kai, gemini, hurry):
    hurry("STALL_SECONDS")
    gemini.script(Answer(fault=Fault.CLOG, at=Moment.LISTENING))
    more_than_the_kernel_buffers = Recording(bytes(8 * 2**20))
    task, _ = kai.start(more_than_the_kernel_buffers)
    assert await problem_of(task) is Problem.NO_ANSWER
    await finished(kai.brain.async_close())


async def test_an_unreachable_server_is_no_network(kai, gemini):
    await gemini.stop()
    assert await problem_of(kai.start()[0]) is Problem.NO_NETWORK
    assert (kai.tokens, kai.search) == ([], [])


async def test_an_untrusted_server_is_sent_nothing(create_kai, gemini, monkeypatch):
    monkeypatch.delenv("SSL_CERT_FILE")
    kai = await create_kai()
    assert await problem_of(kai.start()[0]) is Problem.NO_NETWORK
    assert not gemini.sessions


@pytest.mark.parametrize(
    ("status", "problem"),
    [
        (401, Problem.BAD_KEY),
        (403, Problem.GEMINI_FAILED),
        (429, Problem.QUOTA),
        (503, Problem.GEMINI_FAILED),
    ],
)
async def test_an_http_refusal_is_named(kai, gemini, status, problem):
    gemini.http_status = status
    assert await problem_of(kai.start()[0]) is problem


async def test_a_bug_in_the_caller_is_not_swallowed(kai, gemini):
    with pytest.raises(ZeroDivisionError):
        await kai.ask(Recording(QUESTION, error=ZeroDivisionError()))


async def test_search_rests_after_a_refusal(kai, gemini):
    gemini.search_quota = False
    await kai.ask()
    await kai.ask()
    assert [session.search for session in gemini.sessions] == [True, False, False]
    assert kai.search == [False]


async def test_search_is_tried_again_after_its_rest(kai, gemini, monkeypatch):
    monkeypatch.setattr(brain, "SEARCH_REST_SECONDS", 0)
    gemini.search_quota = False
    await kai.ask()
    gemini.search_quota = True
    await kai.ask()
    assert kai.search == [False, True]


async def test_search_is_not_blamed_for_the_models_quota(kai, gemini):
    gemini.fail_setup(Close.QUOTA, Close.QUOTA)
    assert await problem_of(kai.start()[0]) is Problem.QUOTA
    await kai.ask()
    assert kai.search == [True]


async def test_search_can_be_turned_off(create_kai, gemini):
    kai = await create_kai(search=False)
    await kai.ask()
    assert not gemini.sessions[0].search
    assert kai.search == []


async def test_the_check_passes_without_search_quota_and_asks_nothing(hass, gemini):
    gemini.search_quota = False
    await async_check(hass, GeminiSettings(f" {gemini.api_key}\n"))
    assert not gemini.questions
    await until(lambda: gemini.sessions[0].closed)


@pytest.mark.parametrize(
    ("settings", "fault", "problem"),
    [
        ({"api_key": "wrong"}, None, Problem.BAD_KEY),
        ({"api_key": ""}, None, Problem.BAD_KEY),
        ({"api_key": "clé\nsecrète"}, None, Problem.BAD_KEY),
        ({"model": "gemini-0-live"}, None, Problem.BAD_MODEL),
        ({"model": "../what?"}, None, Problem.BAD_MODEL),
        ({}, Close.QUOTA, Problem.QUOTA),
        ({}, Fault.DROP, Problem.NO_NETWORK),
        ({}, Close.INTERNAL, Problem.GEMINI_FAILED),
    ],
)
async def test_the_check_names_the_cause(hass, gemini, settings, fault, problem):
    if fault:
        gemini.fail_setup(fault)
    check = async_check(hass, GeminiSettings(**{"api_key": gemini.api_key} | settings))
    assert await problem_of(check) is problem


async def test_no_key_or_words_reach_logs_or_errors(kai, gemini, caplog):
    for name in ("", "websockets", "websockets.client", "custom_components.kai"):
        caplog.set_level(logging.DEBUG, name)
    echo = (1007, f"Consumer '{gemini.api_key}' sent my private words")
    gemini.fail_setup((1007, f"Consumer '{gemini.api_key}' is suspended"))
    gemini.script(
        Answer("my private words", "my private words"),
        Answer("my private words", fault=echo),
        Answer("my private words", "Yes.", fault=Fault.GARBLE, at=Moment.SPEAKING),
    )
    text = repr(GeminiSettings(gemini.api_key))
    for fails in (True, False, True, True):
        (outcome,) = await asyncio.gather(kai.start()[0], return_exceptions=True)
        assert isinstance(outcome, BrainError) is fails
        text += "".join(traceback.format_exception(outcome)) if fails else ""

    assert "is suspended" in caplog.text
    assert gemini.api_key not in caplog.text + text
    assert "private" not in caplog.text + text
