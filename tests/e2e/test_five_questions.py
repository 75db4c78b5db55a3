"""The questions of a fishing or photo trip, spoken to each brain."""

from datetime import datetime
import re

import pytest

from tests.standins.gemini import Answer, tone

from . import answers, truth

pytestmark = [pytest.mark.e2e, pytest.mark.asyncio(loop_scope="session")]

BRIEFLY = tone(0.3)
NOTE = "f/8, two stops under"
WIND = "Will the wind drop tomorrow morning?"
QUESTIONS = {
    answers.low_tide: (
        "When's low tide at Pillar Point on Saturday?",
        (
            "kai__get_tides",
            {"place": "Pillar Point", "day": "Saturday", "about": "low"},
        ),
    ),
    answers.wind: (
        WIND,
        ("kai__get_weather", {"day": "tomorrow morning", "about": "wind"}),
    ),
    answers.golden_hour: (
        "When is golden hour?",
        ("kai__get_light", {"about": "golden_hour"}),
    ),
    answers.parking: ("Where can I park?", ("kai__find_nearby", {"what": "parking"})),
}


@pytest.fixture
def ask(tmp_path):
    """Return a function that takes a turn, and keeps its screen for a look."""

    async def take_turn(household, question):
        turn = await household.ask(question)
        await household.stick.screenshot(tmp_path / "screen.png")
        assert turn.outcome == "answered"
        assert turn.reply
        return turn

    return take_turn


def relay(question, call):
    """Return the part of a model that calls a tool and says what the tool said."""
    return Answer(
        heard=question,
        calls=[call],
        said=lambda results: results[0]["speech"],
        speech=BRIEFLY,
    )


def check_note(household, turn):
    """Return the one note on disk, which the turn must have confirmed and shown."""
    (note,) = household.hass.stored("kai.notes")["notes"]
    assert turn.said == "Noted."
    assert turn.card == {"title": "Noted", "lines": [note["text"]], "icon": "note"}
    return note["text"]


@pytest.mark.parametrize("answer", QUESTIONS)
async def test_kai_answers_with_no_model(local, ask, answer):
    asked_at = datetime.now(truth.ZONE)

    turn = await ask(local, QUESTIONS[answer][0])

    answers.check(answer, asked_at, turn.said, turn.card)


@pytest.mark.parametrize("answer", QUESTIONS)
async def test_gemini_answers_from_a_tool(online, stand_in, ask, answer):
    question, call = QUESTIONS[answer]
    stand_in.script(relay(question, call))
    asked_at = datetime.now(truth.ZONE)

    turn = await ask(online, question)

    answers.check(answer, asked_at, turn.said, turn.card)


async def test_the_backstop_shows_the_card_of_an_answer_with_no_tool(
    online, stand_in, ask
):
    stand_in.script(Answer(heard=WIND, said="Yes, by nine.", speech=BRIEFLY))
    asked_at = datetime.now(truth.ZONE)

    turn = await ask(online, WIND)

    (asked,) = stand_in.questions
    assert (turn.said, asked.results) == ("Yes, by nine.", [])
    assert "the tide right now is" in asked.instructions
    answers.check(answers.wind, asked_at, None, turn.card)


async def test_a_note_is_on_disk_with_no_model(local, ask):
    turn = await ask(local, f"Note: {NOTE}.")

    text = check_note(local, turn)
    assert turn.heard.strip().endswith(text)
    assert re.fullmatch(r"f\W?8\W+(two|2) stops under\.?", text, re.IGNORECASE)


async def test_a_note_is_on_disk_with_gemini(online, stand_in, ask):
    stand_in.script(relay(f"Note: {NOTE}.", ("kai__save_note", {"text": NOTE})))

    turn = await ask(online, f"Note: {NOTE}.")

    assert check_note(online, turn) == NOTE
