"""Briefings, now and on a schedule."""

from homeassistant.components.calendar import (
    DATA_COMPONENT,
    CalendarEntity,
    CalendarEvent,
)
from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.exceptions import ServiceValidationError
import pytest

from tests.household import until


class Diary(CalendarEntity):
    event = None

    def __init__(self, name, *events):
        self._attr_name, self.events = name, events

    async def async_get_events(self, hass, start_date, end_date):
        if not self.events:
            raise ConnectionError
        return [it for it in self.events if it.start_datetime_local < end_date]


async def add_diary(kai, clock, name, summary=None):
    start = clock.now().replace(hour=14)
    events = [CalendarEvent(start, start, summary)] if summary else []
    await kai.hass.data[DATA_COMPONENT].async_add_entities([Diary(name, *events)])


async def test_the_morning_briefing_has_weather_calendar_and_agenda(kai, clock, stick):
    await add_diary(kai, clock, "Family", "Dentist")
    await kai.act("remind", message="Tea", when="at 3")
    speech = (await kai.act("brief"))["speech"]
    assert speech.startswith("Here is your morning briefing. At home, right now it's")
    assert speech.endswith(
        "On your calendar today: Dentist at 2 PM."
        ' You have the reminder "Tea" today at 3 PM.'
    )
    assert (await stick.play_announcement()).said == speech


async def test_only_exposed_calendars_are_read_once_there_are_any(kai, clock):
    await add_diary(kai, clock, "Family", "Dentist")
    await add_diary(kai, clock, "Private", "Surprise")
    async_expose_entity(kai.hass, "conversation", "calendar.family", True)
    speech = (await kai.act("brief", topics="calendar"))["speech"]
    assert ("Dentist" in speech, "Surprise" in speech) == (True, False)


@pytest.mark.parametrize(
    ("topics", "parts"),
    [
        ("fishing", ["tide", "wind", "waves", "first light"]),
        (["Photography"], ["sunset", "golden hour", "cloud cover", "moon", "tide"]),
        ("Tides, sea and light", ["tide", "waves", "sunrise"]),
    ],
)
async def test_topics_are_presets_or_lists(kai, topics, parts):
    response = await kai.act("brief", topics=topics, announce=False)
    assert [part for part in parts if part not in response["speech"].lower()] == []
    assert response["speech"].count("At home") == 1
    assert (response["missing"], await kai.inbox()) == ([], [])


async def test_a_source_that_fails_is_named_and_the_rest_is_given(kai, clock, outdoors):
    await add_diary(kai, clock, "Broken")
    outdoors.fail()
    await clock.run(days=4)
    response = await kai.act("brief", topics=["weather", "light", "calendar"])
    assert "sunrise today" in response["speech"]
    assert response["speech"].endswith("I couldn't get the weather and your calendar.")
    assert response["card"]["lines"][-1].startswith("I couldn't get")


@pytest.mark.parametrize(
    "fields",
    [
        {"topics": "gossip"},
        {"place": "Atlantis"},
        {"day": "Blursday"},
        {"when": "yesterday"},
    ],
)
async def test_what_could_never_be_briefed_is_not_stored(kai, fields):
    with pytest.raises(ServiceValidationError, match=next(iter(fields.values()))):
        await kai.act("brief", **{"when": "at 3"} | fields)
    assert await kai.agenda() == []


async def test_a_briefing_is_prepared_ahead_and_spoken_on_time(
    kai, clock, stick, outdoors
):
    stored = await kai.act("brief", topics="fishing", when="every Sunday at 5:45")
    assert stored["due"] == "2027-01-03T05:45:00-08:00"
    await stick.read_until(lambda _: stick.agenda)
    assert stick.agenda[0].sound == "news"
    await kai.put_to_sleep(stick)
    await clock.run_to("2027-01-03T05:43")
    await kai.hass.async_block_till_done(wait_background_tasks=True)
    await stick.wake()
    await stick.read_until_free()
    outdoors.delay(600)
    await clock.run(minutes=2)
    turn = await stick.play_announcement()
    assert turn.said.startswith("Here is your fishing briefing.")
    assert ("couldn't" in turn.said, turn.card["title"]) == (False, "Fishing briefing")


async def test_a_briefing_that_the_stick_never_learnt_of_goes_to_the_phone(kai, clock):
    await kai.adopt()
    assert (await kai.act("brief", topics="light", when="at 10"))[
        "via"
    ] == "notification"
    await clock.run(hours=1)
    await until(lambda: kai.notifications)
    assert "sunrise today" in kai.notifications[0]


async def test_a_briefing_that_is_asked_for_is_not_said_twice(kai, stick):
    assert (
        "low tide"
        in (await kai.ask(stick, "Give me a fishing brief for tomorrow")).said.lower()
    )
    assert (await kai.agenda(), await kai.inbox()) == ([], [])


async def test_a_briefing_is_of_the_owner_whose_stick_says_it(kai, stick):
    await kai.give(stick, "Ann")
    await kai.act("remind", message="Tea", when="at 4")
    assert "Tea" in (await kai.act("brief", topics="agenda"))["speech"]


async def test_a_full_day_is_cut_short_and_an_empty_one_is_named(kai, clock):
    start = clock.now().replace(day=3, hour=14)
    events = [CalendarEvent(start, start, f"Meeting {n:02}") for n in range(20)]
    await kai.hass.data[DATA_COMPONENT].async_add_entities([Diary("Work", *events)])
    today = await kai.act("brief", topics="calendar")
    tomorrow = await kai.act("brief", topics="calendar", day="tomorrow")
    assert today["speech"].endswith("Your calendar is clear today.")
    assert "Meeting 00" in tomorrow["speech"]
    assert "Meeting 19" not in tomorrow["speech"]
    assert "more" in tomorrow["speech"]
