"""How a sentence is split into a tool, a place and a day."""

import pytest

from custom_components.kai.base.wording import async_get_words
from custom_components.kai.tools.sentences import async_match_sentence

SPLITS = {
    "Low tide at Pillar Point on Saturday": ("Pillar Point", "on Saturday"),
    "Low tide on Saturday at Pillar Point": ("Pillar Point", "on Saturday"),
    "What's the weather in Portland, Maine tomorrow?": ("Portland, Maine", "tomorrow"),
    "What's the weather for tomorrow in Sun Valley?": ("Sun Valley", "for tomorrow"),
    "What's the weather at Friday Harbor?": ("Friday Harbor", None),
    "What's the weather in Cape May?": ("Cape May", None),
    "High tide at Pier 7 tomorrow": ("Pier 7", "tomorrow"),
    "When is low tide on Poplar Beach?": ("Poplar Beach", None),
    "At Pillar Point, when is low tide?": ("Pillar Point", None),
    "Where's the nearest Starbucks in San Mateo?": ("San Mateo", None),
    "Is it low tide right now?": (None, "right now"),
    "What's the 7-day forecast?": (None, None),
    "What's the moon tonight?": (None, "tonight"),
    "When slow tide at pillar point on Saturday,": ("pillar point", "on Saturday"),
    "When's low tide a pillar point on Saturday?": ("pillar point", "on Saturday"),
    "When's low tide a week from today?": (None, "a week from today"),
    "When's hi-tie?": (None, None),
    "When is gold an hour?": (None, None),
    "and the trip.": (None, None),
    "High tide at Pier 39": ("Pier 39", None),
    "What's the weather in two hours?": (None, "in two hours"),
    "What's tomorrow's weather in Paris?": ("Paris", "tomorrow"),
    "Is it windy here this evening?": ("here", "this evening"),
}
NOT_KAIS = [
    "What's the temperature?",
    "What's the temperature in the kitchen?",
    "Is it cold in the living room?",
    "Is it cold in here?",
    "What's the temperature in the fridge?",
    "What are the notes of a C major chord?",
    "Show the release notes",
    "Add a note to the shopping list.",
    "Find the nearest prime to 100",
    "Why are there tides?",
    "What is the weather made of?",
    "Sunset Boulevard cast",
    "What's the next holiday?",
    "Note is a noun",
    "Start the vacuum",
]


async def match(hass, text):
    return await async_match_sentence(hass, text, async_get_words(hass))


async def test_a_place_and_a_day_are_told_apart(hass, kai):
    uses = {text: await match(hass, text) for text in SPLITS}
    assert {
        text: use and (use.args.get("place"), use.args.get("day"))
        for text, use in uses.items()
    } == SPLITS


async def test_other_questions_are_left_alone(hass, kai):
    assert [text for text in NOT_KAIS if await match(hass, text)] == []


@pytest.mark.parametrize(
    ("first", "question_back", "second", "answer"),
    [
        (
            "Low tide at Narnia on Monday",
            '"Narnia"',
            "Pillar Point.",
            "low tide on Monday",
        ),
        ("When's low tide on Blursday?", '"Blursday"', "Monday", "low tide on Monday"),
        ("Will it rain today?", "today", "And tomorrow?", "dry tomorrow"),
        ("Low tide on Monday", "low", "And high tide?", "high tide on Monday"),
        (
            "When is sunset tomorrow?",
            "home",
            "What about Paris?",
            "France, sunset tomorrow",
        ),
    ],
)
async def test_a_short_reply_builds_on_the_question(
    kai, first, question_back, second, answer
):
    assert question_back in await kai.type(first, "dialog")
    assert answer in await kai.type(second, "dialog")


async def test_a_follow_up_needs_the_turn_just_before_it(kai):
    await kai.type("Will it rain today?", "dialog")
    await kai.type("Turn on the kitchen light", "dialog")
    assert "can't answer" in await kai.type("And tomorrow?", "dialog")
