"""Tides: whose they are, and what they say."""

from datetime import timedelta

from homeassistant.util import dt as dt_util
import pytest

from custom_components.kai.outdoors import Place
from tests.standins.outdoors import Fault
from tests.standins.outdoors.world import sea_level, sea_turns

from .common import (
    BONDI,
    DENVER,
    MUMBAI,
    NEWQUAY,
    PORTOLA_VALLEY,
    SAN_GREGORIO,
    days,
    fails,
    without_waiting,
)


def rows(tides):
    return [(tide.time, tide.type, tide.height) for tide in tides.events]


@pytest.mark.parametrize("after", [0, -1, -200, 67, 305, 363])
async def test_home_has_its_stations_tides_on_any_day(kai, outdoors, after):
    station = outdoors.noaa.stations["9414131"]
    start, end = days(2, after)
    tides = await kai.async_tides(kai.home, start, end)
    assert (tides.source, tides.station) == ("noaa", "Pillar Point Harbor")
    assert rows(tides) == station.tides(start, end)
    for moment in (start + timedelta(hours=n) for n in range(49)):
        assert tides.height_at(moment) == pytest.approx(station.height(moment), abs=0.1)
    for tide in tides.events:
        assert tides.is_rising(tide.time - timedelta(minutes=1)) == (
            tide.type == "high"
        )


async def test_a_year_is_one_request_and_then_it_stops(kai, outdoors):
    await kai.async_tides(kai.home, *days())
    start, end = days(400)
    tides = without_waiting(kai.async_tides(kai.home, start, end))
    assert tides.until == start + timedelta(days=366)
    assert timedelta() <= tides.until - tides.events[-1].time < timedelta(hours=13)
    assert tides.height_at(end) is tides.is_rising(end) is None
    assert min(tide.height for tide in tides.events) < 0
    assert (await kai.async_tides(kai.home, *days(1, 900))).events == ()
    assert outdoors.count == 2


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Ano Nuevo Island", "Ano Nuevo Island"),
        ("Sacramento", "Sacramento"),
        ("San Gregorio Beach", "Pillar Point Harbor"),
        ("Lake Pontchartrain", "New Canal"),
        ("Big Sur", "open_meteo"),
        ("Newquay", "open_meteo"),
        ("Portola Valley", None),
        ("Crystal Springs Reservoir", None),
        ("Lake Tahoe", None),
        ("Fresno", None),
        ("Paris", None),
    ],
)
async def test_each_place_has_the_honest_source(kai, name, expected):
    place = await kai.async_find_place(name)
    span = days()
    assert kai.cached_tides(place, *span) is None
    tides = await kai.async_tides(place, *span)
    assert (tides and (tides.station or tides.source)) == expected
    assert tides is None or len(tides.events) >= 2
    assert kai.cached_tides(place, *span) == tides


async def test_a_station_that_has_left_the_list_gives_way_to_the_nearest(kai):
    place = Place("Old pier", 37.5, -122.48, station_id="1234567")
    assert (await kai.async_tides(place, *days())).station == "Pillar Point Harbor"


@pytest.mark.parametrize("place", [NEWQUAY, BONDI, MUMBAI])
async def test_the_estimate_finds_the_turns_between_the_hours(kai, place):
    start, end = days(6, -1)
    tides = await kai.async_tides(place, start, end)
    truth = sea_turns(start, end)
    assert [tide.type == "high" for tide in tides.events] == [high for _, high in truth]
    for tide, (time, _) in zip(tides.events, truth, strict=True):
        assert abs(tide.time - time) <= timedelta(minutes=20)
        assert tide.height == pytest.approx(sea_level(time.timestamp()), abs=0.01)
    assert tides.height_at(end) == pytest.approx(sea_level(end.timestamp()), abs=0.01)


async def test_the_estimate_stops_where_the_model_does(kai, outdoors):
    outdoors.marine.reach = timedelta(days=3)
    start, end = days(10)
    tides = await kai.async_tides(NEWQUAY, start, end)
    assert tides.until == start.replace(minute=0) + timedelta(days=3)
    assert tides.events[-1].time < tides.until
    assert tides.height_at(end) is tides.is_rising(end) is None
    assert tides.is_rising(tides.until) is not None


@pytest.mark.parametrize("place", [DENVER, PORTOLA_VALLEY, SAN_GREGORIO, NEWQUAY])
async def test_an_open_meteo_outage_is_never_inland(kai, outdoors, place):
    outdoors.marine.fail()
    with fails("Open-Meteo"):
        await kai.async_tides(place, *days())


async def test_a_noaa_outage_is_never_inland(kai, outdoors):
    outdoors.noaa.fail()
    with fails("NOAA"):
        await kai.async_tides(Place("Sacramento", 38.58, -121.49), *days())


@pytest.mark.parametrize("place", [NEWQUAY, BONDI])
async def test_other_continents_do_not_need_noaa(kai, outdoors, place):
    outdoors.noaa.fail()
    tides = await kai.async_tides(place, *days())
    assert tides.source == "open_meteo"
    assert kai.cached_tides(place, *days()) == tides


async def test_waves_without_a_level_are_not_inland(kai, outdoors):
    outdoors.marine.set(sea_level_height_msl=None)
    with fails("Open-Meteo"):
        await kai.async_tides(NEWQUAY, *days())


async def test_no_predictions_is_not_held_against_a_station(kai, outdoors):
    await kai.async_find_place("9414131")
    outdoors.noaa.fail(Fault.ERROR_IN_200)
    with fails("NOAA"):
        await kai.async_tides(kai.home, *days())
    outdoors.recover()
    assert (await kai.async_tides(kai.home, *days())).is_rising(
        dt_util.utcnow()
    ) is not None
