"""The agenda by plain sentences, with no model."""

from homeassistant.core import Context
from homeassistant.helpers import intent
import pytest

from custom_components.kai.base.wording import async_get_words
from custom_components.kai.tools.orders import match_order
from tests.standins.gemini import Answer

SET = {
    "Remind me to call Mum at 3.": ("reminder", "call Mum", "02T15:00"),
    "Hey Kai, could you remind me in ten minutes to flip the O'Brien steaks, please?": (
        "reminder",
        "flip the O'Brien steaks",
        "02T09:10",
    ),
    "Remind me at ten to four to go": ("reminder", "go", "02T15:50"),
    "Tomorrow at 8, remind me that the bins go out": (
        "reminder",
        "the bins go out",
        "03T08:00",
    ),
    "Remind me tomorrow to call Bob at 3": ("reminder", "call Bob", "03T15:00"),
    "Remind me at 3 to book dinner on Friday": (
        "reminder",
        "book dinner on Friday",
        "02T15:00",
    ),
    "Remind me to book a table for 2 at 7 p.m.": (
        "reminder",
        "book a table for 2",
        "02T19:00",
    ),
    "remind me to water the plants in the garden every Monday": (
        "reminder",
        "water the plants in the garden",
        "04T09:00",
    ),
    "Remind me to pay the rent the first Monday of the month": (
        "reminder",
        "pay the rent",
        "04T09:00",
    ),
    "Remind me to renew my passport March 3rd.": (
        "reminder",
        "renew my passport",
        "03T09:00",
    ),
    "Remind me to call Dad 3pm tomorrow.": ("reminder", "call Dad", "03T15:00"),
    "Remind me to buy milk tomorrow, at 9.": ("reminder", "buy milk", "03T09:00"),
    "Remind me to turn the oven on at 5": ("reminder", "turn the oven on", "02T17:00"),
    "Remind me at 4 to say thank you.": ("reminder", "say thank you", "02T16:00"),
    "Remind me in 5 minutes, check the pasta": (
        "reminder",
        "check the pasta",
        "02T09:05",
    ),
    "Remind me tomorrow morning to ask about 3": (
        "reminder",
        "ask about 3",
        "03T09:00",
    ),
    "Remind me to call Dad 7 tonight": "For when?",
    "Remind me to call John tomorrow about the car at 4": "For when?",
    "Remind me to take my pills at 8am and 8pm": "For when?",
    "Set an alarm for Monday to Friday at 7": ("alarm", "Alarm", "04T07:00"),
    "Set an alarm for 630 a.m.": ("alarm", "Alarm", "03T06:30"),
    "Wake me up at 4 tomorrow": ("alarm", "Alarm", "03T04:00"),
    "Set a reminder for noon to eat": ("reminder", "eat", "02T12:00"),
    "Set an alarm for 6:30 tomorrow": ("alarm", "Alarm", "03T06:30"),
    "Set an alarm for every weekday at 6.30": ("alarm", "Alarm", "04T06:30"),
    "Wake me up at 7 a.m.": ("alarm", "Alarm", "03T07:00"),
    "Set a 7 am alarm called gym": ("alarm", "gym", "03T07:00"),
    "Set a timer for an hour and a half": ("timer", "Timer", "02T10:30"),
    "Start a 10-minute pasta timer": ("timer", "pasta", "02T09:10"),
    "Set a timer for 5 minutes for the eggs": ("timer", "eggs", "02T09:05"),
    "Set a timer for rice for 20 minutes": ("timer", "rice", "02T09:20"),
    # Only Home Assistant knows these two.
    "Timer for 3 minutes": ("timer", "Timer", "02T09:03"),
    "5 minute timer": ("timer", "Timer", "02T09:05"),
    "Every Saturday at 5:45, a fishing brief": ("briefing", "fishing", "09T05:45"),
    "Give me a briefing every weekday at 7": ("briefing", "morning", "04T07:00"),
    "Tell me if the wind drops below 2 knots this weekend": (
        "watch",
        "the wind is below 2 knots",
        "04T00:00",
    ),
    "Let me know when the temperature goes below minus two degrees": (
        "watch",
        "the temperature is below minus 2 degrees Fahrenheit",
        "09T09:00",
    ),
    "Warn me if the waves at Pillar Point get above 30ft tomorrow": (
        "watch",
        "the wave height at Pillar Point is above 30 feet",
        "04T00:00",
    ),
    "Tell me when the blind opens": ("watch", "Blind is open", "09T09:00"),
}


async def test_a_sentence_stores_what_it_says(kai, stick):
    stored = {}
    for sentence in SET:
        said = await kai.type(sentence, device_id=stick.device_id)
        items = await kai.agenda()
        stored[sentence] = next(
            ((it["kind"], it["message"], it["due"][8:16]) for it in items), said
        )
        for item in items:
            await kai.act("cancel", what=item["id"])
    assert stored == SET


async def test_other_sentences_are_left_alone(kai):
    words = async_get_words(kai.hass)
    for sentence in (
        "Remind me who wrote Dune",
        "Remind me of the capital of Peru",
        "Remind me at 3, no, 4 to call Mum",
        "What's a brief?",
        "What is an agenda?",
        "Set the alarm",
        "Set the burglar alarm",
        "Tell me if the door is open",
        "Tell me when low tide is",
        "Remove watch batteries from my shopping list",
        "What is a brief history of time?",
        "Brief me on the French revolution",
        "Who will remind me of home?",
    ):
        assert match_order(sentence, words) is None, sentence


@pytest.mark.parametrize(
    ("lines", "message", "due"),
    [
        (["Remind me to call Mum", "Tomorrow at 3."], "call Mum", "03T15:00"),
        (["Remind me at 3", "To call Mum."], "call Mum", "02T15:00"),
        (["Set a reminder", "Call Mum", "in an hour"], "Call Mum", "02T10:00"),
        (["Remind me tomorrow at 5 to run", "PM"], "run", "03T17:00"),
        (["Remind me tomorrow at 5 to run", "5 a.m."], "run", "03T05:00"),
        (["Remind me tomorrow at 5 to run", "In the morning"], "run", "03T05:00"),
        (["Remind me to run at sunset tomorrow", "tomorrow at 4"], "run", "03T16:00"),
        (["Set a timer", "Ten minutes"], "Timer", "02T09:10"),
    ],
)
async def test_kai_asks_for_what_is_missing_or_unclear(kai, lines, message, due):
    for line in lines[:-1]:
        assert (await kai.type(line, "chat")).endswith("?")
        assert await kai.agenda() == []
    await kai.type(lines[-1], "chat")
    assert [(it["message"], it["due"][8:16]) for it in await kai.agenda()] == [
        (message, due)
    ]


async def test_a_question_back_does_not_swallow_what_is_no_answer(kai):
    for other, said in (("No.", "Okay."), ("When is sunset?", "sunset today")):
        await kai.type("Remind me at 3", "chat")
        assert said in await kai.type(other, "chat")
    await kai.type("Remind me to call Mum", "chat")
    await kai.type("Turn on the kitchen light", "chat")
    assert (kai.calls, await kai.agenda()) == ([("turn_on", "light.kitchen")], [])


@pytest.mark.parametrize(
    ("answer", "left"), [("The 7 o'clock one.", 1), ("the first one", 1), ("Both", 0)]
)
async def test_when_two_match_kai_asks_which(kai, answer, left):
    await kai.type("Set an alarm for 7 am")
    await kai.type("Set an alarm for 8 am")
    assert "Which do you mean" in await kai.type("Cancel my alarm", "chat")
    await kai.type(answer, "chat")
    assert [it["due"][11:13] for it in await kai.agenda()] == ["08"] * left


@pytest.mark.parametrize("with_model", [False, True])
async def test_timers_are_asked_about_and_changed_by_words(kai, clock, with_model):
    if with_model:
        await kai.use_model()
    await kai.type("10 minute timer")
    await kai.type("Set an alarm for 7 am")
    await clock.run(seconds=90)
    for sentence, said in (
        (
            "How long is left?",
            "the timer for 10 minutes with 8 minutes and 30 seconds left",
        ),
        ("Timer status", "8 minutes and 30 seconds left"),
        ("Add 2 minutes to the timer", "10 minutes and 30 seconds left"),
        ("Remove 30 seconds from the timer", "with 10 minutes left"),
        ("Pause the timer", "paused with 10 minutes left"),
        ("Continue the timer", "minutes with 10 minutes left"),
        ("When is my alarm?", "tomorrow at 7 AM, in 21 hours and 58 minutes"),
        ("What's on my agenda?", "left and the alarm tomorrow at 7 AM"),
        ("Do I have any reminders?", "You have no reminders."),
        ("Cancel all timers", "I've cancelled the timer for 10 minutes"),
    ):
        assert said in await kai.type(sentence), sentence


async def test_timers_that_reach_ha_another_way_outlast_a_restart(kai, stick):
    async def handle(name, /, **slots):
        slots = {slot: {"value": value} for slot, value in slots.items()}
        await intent.async_handle(
            kai.hass, "test", name, slots, None, Context(), device_id=stick.device_id
        )
        await kai.hass.async_block_till_done()

    await handle("HassStartTimer", minutes=5, name="eggs")
    await handle("HassStartTimer", minutes=9, name="rice")
    await handle("HassCancelTimer", name="eggs")
    await kai.restart()
    assert [(it["message"], it["due"][11:16]) for it in await kai.agenda()] == [
        ("rice", "09:09")
    ]
    await handle("HassCancelAllTimers")


async def test_gemini_has_kais_timers_and_cannot_name_an_id(clock, home, gemini):
    await home.start_kai(gemini.api_key)
    stick = await home.linked_stick()
    tea = {"message": "Tea", "when": "at 3"}
    gemini.script(
        Answer(
            heard="x",
            calls=[("kai__remind", tea), ("kai__remind", tea | {"id": "a"})],
            said="Set.",
        )
    )
    assert (await stick.ask()).card["title"] == "Reminder set"
    assert not any("Timer" in name for name in gemini.sessions[0].tools)
    assert ["error" in it for it in gemini.questions[0].results] == [False, True]
    assert [it["device_id"] for it in await home.agenda()] == [stick.device_id]


@pytest.mark.parametrize(
    ("said", "fields"),
    [
        (
            "Tell me if the temperature drops below freezing tonight",
            {"quantity": "temperature", "below": 0, "unit": "°C", "during": "tonight"},
        ),
        (
            "Tell me when the boiler pressure goes above 3",
            {"entity_id": "the boiler pressure", "above": 3},
        ),
        ("Tell me if the wind drops below a whisper", None),
    ],
)
async def test_the_limit_of_a_watch_is_read(kai, said, fields):
    use = match_order(said, async_get_words(kai.hass))
    assert (use and {k: v for k, v in use.args.items() if v is not None}) == fields
