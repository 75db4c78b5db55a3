"""`get_tides`, as an action and by sentence."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from homeassistant.exceptions import HomeAssistantError, ServiceValidationError
import pytest

from tests.standins.outdoors.world import STATIONS

PACIFIC = ZoneInfo("America/Los_Angeles")
PILLAR_POINT = STATIONS[0]
FEET = 1 / 0.3048


def true_tides(first, days=1):
    start = datetime.fromisoformat(first).replace(tzinfo=PACIFIC)
    return [
        {
            "time": time.astimezone(PACIFIC).isoformat(),
            "type": kind,
            "height": pytest.approx(height * FEET, abs=0.01),
        }
        for time, kind, height in PILLAR_POINT.tides(start, start + timedelta(days))
    ]


async def test_home_has_its_nearest_stations_tides(kai, outdoors):
    outdoors.clear()
    tides = await kai.act("get_tides")
    assert outdoors.count == 0
    assert tides["tides"] == true_tides("2027-01-02")
    assert (tides["place"], tides["station"]) == ("Home", "Pillar Point Harbor")
    assert (tides["source"], tides["unit"], tides["rising"]) == ("noaa", "ft", True)
    height = PILLAR_POINT.height(datetime(2027, 1, 2, 9, tzinfo=PACIFIC)) * FEET
    assert tides["height_now"] == pytest.approx(height, abs=0.3)


async def test_the_card_draws_the_days_curve(kai):
    curve = (await kai.act("get_tides"))["card"]["curve"]
    assert curve["now"] == 9 * 4
    heights = {label: curve["points"][at] for at, label in curve["marks"]}
    assert (heights["7:29 AM"], heights["2:46 PM"]) == (0, 255)


@pytest.mark.parametrize("day", ["2027-03-14", "2027-11-07", "2027-12-30"])
async def test_clock_changes_and_far_days_are_right(kai, day):
    assert (await kai.act("get_tides", day=day))["tides"] == true_tides(day)


async def test_a_range_is_given_whole(kai):
    tides = await kai.act("get_tides", day="Monday", days="3")
    assert tides["tides"] == true_tides("2027-01-04", 3)


async def test_heights_follow_has_units(hass, kai):
    await hass.config.async_update(unit_system="metric")
    tides = await kai.act("get_tides", about="high")
    assert (tides["unit"], tides["tides"][0]["height"]) == ("m", round(6.5 / FEET, 2))
    assert "(2 metres)" in tides["speech"]


async def test_the_next_minus_tide_is_searched_for(kai, set_clock):
    set_clock("2027-01-09T09:00")
    first = next(
        tide for tide in true_tides("2027-01-10", 30) if tide["height"].expected < -0.02
    )
    assert (await kai.act("get_tides", about="minus"))["tides"][0] == first


async def test_a_coast_abroad_is_an_estimate_on_its_own_clock(kai):
    tides = await kai.act("get_tides", place="Bondi Beach")
    assert (tides["source"], tides["station"]) == ("open_meteo", None)
    assert {tide["time"][:10] + tide["time"][-6:] for tide in tides["tides"]} == {
        "2027-01-03+11:00"
    }
    assert "estimate" in tides["speech"]
    assert "estimate" in tides["card"]["lines"][0]


async def test_inland_there_is_no_tide(kai):
    tides = await kai.act("get_tides", place="Denver")
    assert (tides["tides"], tides["height_now"]) == ([], None)
    assert tides["speech"] == "At Denver, there is no tide, as it is not on a coast."


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"place": "Narnia"}, "Narnia"),
        ({"day": "Blursday"}, "Blursday"),
        ({"day": "Friday January 2 2027"}, "don't agree"),
        ({"day": "2028-06-01"}, "don't reach June 1, 2028"),
        ({"day": "March 3", "place": "Newquay"}, "don't reach Wednesday, March 3"),
        ({"about": "minus", "place": "Newquay"}, "can't tell a minus tide"),
        ({"day": "2026-12-01", "place": "Newquay"}, "don't go back to December 1"),
        ({"days": 0}, "days"),
        ({"device_id": "toaster"}, "toaster"),
    ],
)
async def test_bad_input_is_named(kai, fields, message):
    with pytest.raises(ServiceValidationError, match=message):
        await kai.act("get_tides", **fields)


@pytest.mark.parametrize("place", ["pillar point", "  PILLAR  POINT\n", "Pillar Póint"])
async def test_a_place_is_read_as_people_write_it(kai, place):
    assert await kai.act("get_tides", place=place) == await kai.act(
        "get_tides", place="Pillar Point"
    )


async def test_homes_tides_outlive_an_outage_and_a_restart(
    hass, kai, outdoors, set_clock
):
    outdoors.fail()
    set_clock("2027-02-20T09:00")
    await hass.config_entries.async_reload(kai.entry.entry_id)
    assert (await kai.act("get_tides"))["tides"] == true_tides("2027-02-20")


async def test_a_service_that_is_down_is_named(home, outdoors):
    outdoors.fail()
    await home.add_engines()
    await home.start_kai()
    with pytest.raises(HomeAssistantError, match="can't reach NOAA"):
        await home.act("get_tides")
    turn = await home.ask(await home.linked_stick(), "When is high tide?")
    assert "can't reach NOAA" in turn.said
    assert turn.card["icon"] == "error"


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        (
            "When's low tide at Pillar Point on Monday?",
            "low tide on Monday is at 8:58 AM (minus 0.3 feet) and at 10:18 PM",
        ),
        ("When is high tide?", "the next high tide is today at 2:46 PM (6.5 feet)."),
        ("When's the next minus tide?", "minus tide is tomorrow at 8:14 AM"),
        ("Is the tide coming in?", "the tide right now is at 0.3 feet and rising."),
        ("How high is the tide at 4 pm?", "today at 4 PM is at 6.1 feet and falling."),
        ("Low tide this afternoon", "no low tide this afternoon. Low tide today is"),
        ("What are the tides next week?", "The lowest tide from Monday to Sunday"),
    ],
)
async def test_a_sentence_gets_what_it_asks_about(kai, text, answer):
    speech = await kai.type(text)
    assert speech.startswith("At Pillar Point Harbor, ")
    assert answer in speech
