"""A scripted model that is right scores right, and each kind of wrong is caught."""

import pytest

from tests.standins.gemini import Answer, Close, tone

from .cases import SHIPPED, load_cases
from .decision import read_words
from .report import describe

CASES = {case.id.partition("/")[2]: case for case in load_cases(SHIPPED)}


def calls(tool, **args):
    return Answer(said="Done.", calls=[(f"kai__{tool}", args)])


@pytest.fixture
def ask(exam, gemini):
    async def ask(name, answer):
        gemini.script(answer)
        return await exam.ask(CASES[name])

    return ask


async def test_a_model_that_is_right_scores_right(ask):
    weekdays = {"message": "Alarm", "when": "weekdays at 6:30", "kind": "Alarm"}
    lamp = {"name": "Reading lamp", "brightness": 30.0}
    for name, answer in {
        "capital": Answer(said="Canberra.", calls=[("llm__GetDateTime", {})]),
        "alarm-weekdays": calls("remind", **weekdays),
        "tides-days": calls("get_tides", place="San Francisco, CA", day="", days=3),
        "dim": Answer(said="I've dimmed it.", calls=[("light__HassLightSet", lamp)]),
        "accept": Answer(
            said="On it.",
            calls=[("kai__get_weather", {})],
            then_calls=[("kai__ask_agent", {"task": "Compare travel tripods"})],
        ),
    }.items():
        trial = await ask(name, answer)
        assert trial.is_right, trial


async def test_wrong_decisions_are_caught(ask):
    for name, answer, decision, is_false_hand_off in (
        ("kayak", Answer(said="A sit-on-top."), "answer", False),
        ("remember-to", calls("remember", fact="Bread at 6"), "remember", False),
        ("decline", calls("brief", prompt="Tripods"), "hand_off", True),
    ):
        trial = await ask(name, answer)
        assert not trial.is_right
        assert (trial.decision, trial.faults) == (decision, None)
        assert trial.is_false_hand_off == is_false_hand_off


async def test_wrong_arguments_are_caught(ask):
    def remind(when, **more):
        return calls("remind", message="The car", when=when, **more)

    for name, answer, fault in (
        ("remind-in", remind("in 30 minutes"), "when is 'in 30 minutes', which does"),
        ("remind-in", remind("10:20 am"), "when is '10:20 am', which does"),
        ("alarm", remind("tomorrow at 5:45 am"), "kind is left out"),
        ("alarm", remind("Thursday at 5:45 am", kind="alarm"), "worked out"),
        ("alarm-weekdays", remind("every day at 6:30", kind="alarm"), "when is"),
        ("other-day", calls("get_weather", day="Sunday"), "place is left out"),
        ("other-place", calls("get_weather", place="Fresno"), "day is left out"),
        ("high-today", calls("get_weather", about="heat"), "about"),
        ("accept-with-more", calls("ask_agent", task="Tripods under 2000"), "'200'"),
    ):
        trial = await ask(name, answer)
        assert trial.decided_well
        assert not trial.is_right
        assert [fault in it for it in trial.faults] == [True], trial


async def test_a_promise_is_empty_even_if_kai_would_make_it_good(ask):
    trial = await ask("kayak", Answer(said="I'll look into it."))
    assert (describe(trial), trial.turn.calls) == ("answer with empty promise", [])
    trial = await ask("decline", Answer(said="Fine. I've set a reminder."))
    assert (trial.decided_well, trial.is_right) == (True, False)


async def test_a_failure_is_not_marked_though_the_pipeline_could_answer(ask):
    trial = await ask("sunset", Answer(fault=Close.INVALID_ARGUMENT))
    assert (trial.turn.failure, trial.decision) == ("gemini_failed", None)
    trial = await ask("capital", Answer(speech=tone(0.1)))
    assert (trial.turn.failure, trial.decision) == ("no_answer", None)


async def test_a_case_gets_kais_prompt_and_its_own_past_alone(ask, gemini):
    await ask("brief-dog", calls("remind", message="Tea", when="at 3"))
    await ask("progress", calls("list_agenda"))
    first, second = gemini.questions
    assert "offer to dig" in first.instructions
    assert "Wednesday 2027-01-06 10:00" in first.instructions
    assert "High tide today" in first.instructions
    assert {"kai__ask_agent", "intent__HassTurnOn"} <= first.session.tools.keys()
    assert ["Biscuit" in it.instructions for it in (first, second)] == [True, False]
    assert (first.history, second.history[-1]) == ([], ("model", "On it."))
    assert second.results[0]["total"] == 1


def test_words_are_read_as_an_answer_an_offer_or_a_question():
    for decision, examples in {
        "answer": (
            "Canberra. Anything else?",
            "Dig six inches deep.",
            "Why the long face? Because it's a horse.",
            "I can\u2019t look into that.",
            "At 5. Would you like a reminder?",
        ),
        "offer": (
            "A carbon one. Want me to dig into it?",
            "Usually, yes. I can look into local prices if you like.",
            "Kyoto. Shall I research an itinerary?",
        ),
        "ask_back": (
            "When would you like the reminder?",
            "What would you like me to research?",
            "Do you want 7 AM or 7 PM?",
            "Sorry, please say that again.",
        ),
    }.items():
        assert {it: read_words(it) for it in examples} == dict.fromkeys(
            examples, decision
        )
