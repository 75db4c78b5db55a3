"""Today in the prompt, and the card for an answer given from it."""

import pytest

from tests.household import until
from tests.standins.gemini import Answer
from tests.standins.outdoors import Fault


@pytest.fixture
async def stick(home, gemini, set_clock):
    set_clock("2027-01-02T09:00")
    await home.start_kai(gemini.api_key)
    await home.warm_up()
    return await home.linked_stick()


async def ask(stick, gemini, heard, **answer):
    gemini.script(Answer(heard=heard, said="So it is.", **answer))
    return await stick.ask()


async def test_today_is_in_the_prompt_and_costs_no_request(stick, gemini, outdoors):
    outdoors.clear()
    await ask(stick, gemini, "Hello")
    for fact in ("Sunset today is at 5:03 PM", "Today's high is 63", "at 2:46 PM (6.5"):
        assert fact in gemini.questions[0].instructions
    assert outdoors.count == 0


@pytest.mark.parametrize(
    ("heard", "title", "first_line"),
    [
        ("When's high tide?", "Pillar Point Harbor", "Today"),
        ("Is it a good tide for clams tomorrow?", "Pillar Point Harbor", "Tomorrow"),
        ("Should I bother with the kite, is there wind?", "Home", "Now 55°F"),
        ("When is golden hour?", "Today: Home", "Sunrise 7:24 AM"),
        ("What's the weather in Paris tomorrow?", "Paris, France", "Tomorrow"),
    ],
)
async def test_an_answer_with_no_tool_still_gets_its_card(
    stick, gemini, heard, title, first_line
):
    turn = await ask(stick, gemini, heard)
    assert (turn.card["title"], turn.card["lines"][0]) == (title, first_line)
    assert turn.said == "So it is."


async def test_a_follow_up_gets_its_card(stick, gemini):
    await ask(stick, gemini, "When's high tide?")
    assert (await ask(stick, gemini, "And tomorrow?")).card["lines"][0] == "Tomorrow"


@pytest.mark.parametrize(
    "heard",
    [
        "Why are there tides?",
        "Is there any wind on Mars?",
        "How much rain do they get in the Amazon?",
        "Who wrote Gone with the Wind?",
        "Is Honolulu windy?",
        "Tokyo weather?",
        "Play Purple Rain",
        "how do I wind a watch",
        "Note: the tide was early",
    ],
)
async def test_another_question_gets_no_card_and_nothing_acts(
    home, stick, gemini, heard
):
    assert (await ask(stick, gemini, heard)).card is None
    assert (await home.act("list_notes"))["total"] == 0


async def test_a_tools_own_card_is_left_alone(stick, gemini):
    call = ("kai__get_light", {})
    turn = await ask(stick, gemini, "When's high tide?", preamble="Hm.", calls=[call])
    assert turn.card["icon"] == "sun"


async def test_a_late_card_does_not_land_on_the_next_question(stick, gemini, outdoors):
    outdoors.photon.fail(Fault.HANG)
    gemini.script(Answer(heard="What's the weather in Paris?", said="Mild."))
    first = stick.speak()
    await until(lambda: outdoors.photon.count)
    stick.press()
    await stick.read_until(lambda turn: turn.working)
    outdoors.recover()
    second = await ask(stick, gemini, "Hello")
    assert (first.card, second.card) == (None, None)
