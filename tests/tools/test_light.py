"""`get_light`, as an action and by sentence."""

from datetime import date, datetime, timedelta
from functools import partial
from zoneinfo import ZoneInfo

from astral import Observer, sun
from homeassistant.exceptions import ServiceValidationError
from hypothesis import given, strategies as st
import pytest

from custom_components.kai.outdoors.light import light_on


@pytest.fixture
async def get_light(home, outdoors, set_clock):
    """Return the action, in a home that has no forecast and so no clouds."""
    set_clock("2027-01-02T09:00")
    outdoors.forecast.fail()
    await home.start_kai()
    return partial(home.act, "get_light")


async def test_the_action_returns_data_speech_and_a_card(get_light):
    light = await get_light()
    assert light["place"] == "Home"
    assert light["sunrise"].startswith("2027-01-02T07:24")
    assert light["sunset"].endswith("-08:00")
    morning, evening = light["golden_hours"]
    assert light["blue_hours"][0]["end"] == morning["start"] < light["sunrise"]
    assert evening["start"] < light["sunset"] < evening["end"]
    assert light["moon"]["phase"] == "waning_crescent"
    assert (
        light["speech"]
        == "At home, sunrise today was at 7:24 AM. Sunset today is at 5:03 PM."
    )
    assert light["card"]["title"] == "Today: Home"


@pytest.mark.parametrize(
    ("day", "expected"),
    [
        ("", "2027-01-02"),
        (" Tomorrow\n", "2027-01-03"),
        ("on Friday", "2027-01-08"),
        ("Sunday afternoon", "2027-01-03"),
        ("this Saturday", "2027-01-02"),
        (date(2027, 6, 21), "2027-06-21"),
    ],
)
async def test_a_day_is_read_as_people_write_it(get_light, day, expected):
    assert (await get_light(day=day))["sunrise"].startswith(expected)


@pytest.mark.parametrize("day", ["Blursday", "2027-02-30", "0001-01-01"])
async def test_an_unknown_day_is_named(get_light, day):
    with pytest.raises(ServiceValidationError, match=day):
        await get_light(day=day)


async def test_an_unknown_field_is_named(get_light):
    with pytest.raises(ServiceValidationError, match="colour"):
        await get_light(colour="red")


async def test_the_action_needs_kai_to_be_loaded(hass, home, get_light):
    await hass.config_entries.async_unload(home.entry.entry_id)
    with pytest.raises(ServiceValidationError, match="not loaded"):
        await get_light()


@pytest.mark.parametrize(
    ("day", "speech"),
    [
        ("2027-01-02", "At home, the sun doesn't rise today."),
        ("2027-06-21", "At home, the sun stays up all day on Monday, June 21."),
    ],
)
async def test_polar_day_and_night_are_answers(hass, get_light, day, speech):
    await hass.config.async_update(
        latitude=69.65, longitude=18.96, time_zone="Europe/Oslo"
    )
    light = await get_light(day=day)
    assert (light["sunrise"], light["sunset"], light["speech"]) == (None, None, speech)
    assert light["golden_hours"]


async def test_light_that_runs_past_midnight_belongs_to_its_evening(hass, get_light):
    await hass.config.async_update(
        latitude=69.65, longitude=18.96, time_zone="Europe/Oslo"
    )
    (golden,) = (await get_light(day="2027-06-21"))["golden_hours"]
    assert (golden["start"][:13], golden["end"][:13]) == (
        "2027-06-21T22",
        "2027-06-22T02",
    )
    speech = (await get_light(day="2027-05-17", about="sunset"))["speech"]
    assert "May 17 is after midnight, at 12:" in speech


async def test_another_place_keeps_its_own_clock_and_clouds(home, outdoors, get_light):
    outdoors.forecast.recover()
    outdoors.forecast.set(cloud_cover=lambda time: 90 if time.hour > 12 else 10)
    light = await get_light(place="sydney", about="sunset")
    assert light["sunset"].startswith("2027-01-03T20:")
    assert light["sunset"].endswith("+11:00")
    assert light["cloud_cover"] == {"sunrise": 10, "sunset": 90}
    assert light["speech"] == (
        "At Sydney, Australia, sunset today is at 8:10 PM, with 90 percent cloud."
    )
    far_off = await get_light(place="Sydney", day="June 21")
    assert far_off["cloud_cover"] == {"sunrise": None, "sunset": None}
    assert far_off["sunset"].endswith("+10:00")


async def test_a_part_of_the_day_picks_its_golden_hour(get_light):
    light = await get_light(day="tomorrow morning", about="golden_hour")
    assert (
        light["speech"] == "At home, golden hour tomorrow is from 7:07 AM to 8:05 AM."
    )


SUNSETS = """
When is sunset today?
when is sunset
What time is sunset tonight?
When's the sunset?
When\u2019s sunset this evening?
What time does the sun set today?
When does the sun go down?
What time will the sun be setting?
At what time is sundown?
Hey Kai, can you tell me when sunset is today?
Tell me the sunset time, please.
Do you know what time the sun sets?
When is today's sunset?
What's the time of sunset?
Sunset today?
What time does the sunset tonight?
when sunset today.
Um, when is sunset today?
So when's sunset?
What time is sunset, Kai?
Today, when is sunset?
Give me today's sunset time
When's sunset here?
Has the sun set yet?
How long until sunset?
"""


async def test_ordinary_wordings_get_the_sunset(home, get_light):
    answers = {text: await home.type(text) for text in SUNSETS.strip().splitlines()}
    assert answers == dict.fromkeys(answers, "At home, sunset today is at 5:03 PM.")


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("When is sunrise tomorrow?", "At home, sunrise tomorrow is at 7:25 AM."),
        (
            "When does the sun come up on Friday?",
            "At home, sunrise on Friday is at 7:25 AM.",
        ),
        (
            "When is sunrise?",
            "At home, sunrise today was at 7:24 AM. Sunrise tomorrow is at 7:25 AM.",
        ),
        ("When will it be dark?", "At home, last light today is at 5:32 PM."),
        (
            "When is golden hour?",
            "At home, golden hour today is from 4:23 PM to 5:21 PM.",
        ),
        (
            "When is sunset on Blursday?",
            'I don\'t understand "Blursday" as a day. Which day do you mean?',
        ),
    ],
)
async def test_a_sentence_gets_what_it_asks_about(home, get_light, text, answer):
    assert await home.type(text) == answer


@given(
    st.dates(date(2026, 1, 1), date(2036, 1, 1)),
    st.sampled_from(
        [
            (37.46, -122.43, "America/Los_Angeles"),
            (-33.87, 151.21, "Australia/Sydney"),
            (51.48, 0.0, "Europe/London"),
            (39.47, 75.99, "Asia/Shanghai"),
            (-0.18, -78.47, "America/Guayaquil"),
        ]
    ),
)
def test_sunrise_and_sunset_agree_with_astrals_formula(day, place):
    latitude, longitude, zone = *place[:2], ZoneInfo(place[2])
    light = light_on(day, latitude, longitude, zone)
    for ours, theirs in ((light.sunrise, sun.sunrise), (light.sunset, sun.sunset)):
        expected = theirs(Observer(latitude, longitude), day, zone)
        assert abs(ours - expected) < timedelta(minutes=1)


def test_a_zone_across_the_date_line_keeps_its_own_day():
    zone = ZoneInfo("Pacific/Kiritimati")
    light = light_on(date(2027, 1, 2), 1.87, -157.4, zone)
    assert datetime(2027, 1, 2, 6, tzinfo=zone) < light.sunrise
    assert light.sunset < datetime(2027, 1, 2, 19, tzinfo=zone)
