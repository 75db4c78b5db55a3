"""Keeping places warm, through outages and restarts."""

import asyncio
from datetime import datetime, timedelta
from unittest.mock import patch

from homeassistant.helpers.storage import Store
import pytest

from custom_components.kai.outdoors import Outdoors
from tests.household import until
from tests.standins.outdoors import Fault

from .common import BONDI, DENVER, NEWQUAY, SAN_GREGORIO, days, fails, without_waiting


async def test_a_day_of_questions_never_waits_and_costs_little(
    kai, outdoors, set_clock
):
    places = [kai.home, DENVER]
    with patch.object(Store, "async_save", autospec=True) as save:
        for tick in range(96):
            now = datetime.fromisoformat("2027-01-05 09:20") + tick * timedelta(
                minutes=15
            )
            set_clock(now.isoformat())
            await kai.async_keep_warm(places)
            set_clock((now + timedelta(minutes=14)).isoformat())
            assert without_waiting(kai.async_forecast(kai.home)).current.sea
            assert without_waiting(kai.async_tides(kai.home, *days())).events
            assert without_waiting(kai.async_tides(DENVER, *days())) is None
    counts = outdoors.noaa.count, outdoors.forecast.count, outdoors.marine.count
    assert counts == (2, 2 * 48, 48 + 1)
    assert save.call_count == 2


async def test_tides_outlive_a_restart_in_a_long_outage(
    kai, start, outdoors, set_clock
):
    places = [kai.home, SAN_GREGORIO]
    await kai.async_keep_warm(places)
    outdoors.fail()
    set_clock("2027-07-01 12:00")
    kai = await start()
    expected = outdoors.noaa.stations["9414131"].tides(*days())
    await kai.async_keep_warm(places)
    for place in places:
        tides = without_waiting(kai.async_tides(place, *days()))
        assert [
            (tide.time, tide.type, tide.height) for tide in tides.events
        ] == expected
        assert kai.cached_tides(place, *days()) == tides
    set_clock("2028-07-01 12:00")
    assert kai.cached_tides(kai.home, *days()) is None
    with fails("NOAA"):
        await kai.async_tides(kai.home, *days())


async def test_an_estimate_outlives_a_restart(kai, start, outdoors):
    await kai.async_keep_warm([NEWQUAY])
    before = kai.cached_tides(NEWQUAY, *days(5))
    outdoors.fail()
    assert await (await start()).async_tides(NEWQUAY, *days(5)) == before


async def test_a_restart_fetches_the_waves_again_but_not_the_tides(
    kai, start, outdoors
):
    await kai.async_keep_warm([kai.home])
    outdoors.clear()
    kai = await start()
    await kai.async_keep_warm([kai.home])
    assert kai.cached_forecast(kai.home).current.sea
    assert outdoors.noaa.count == 0


async def test_a_table_is_renewed_before_a_question_has_to(kai, set_clock):
    await kai.async_keep_warm([kai.home])
    set_clock("2027-02-03 12:00")
    await kai.async_keep_warm([kai.home])
    set_clock("2027-03-01 12:00")
    assert without_waiting(kai.async_tides(kai.home, *days(1, 360))).events


async def test_a_place_left_out_is_stored_for_a_while(kai, start, set_clock):
    await kai.async_keep_warm([kai.home, SAN_GREGORIO])
    await kai.async_keep_warm([kai.home])
    assert (await start()).cached_tides(SAN_GREGORIO, *days())
    set_clock("2027-04-05 09:20")
    await kai.async_keep_warm([kai.home])
    assert (await start()).cached_tides(SAN_GREGORIO, *days()) is None


async def test_a_blank_model_does_not_move_a_coast_inland(kai, outdoors, set_clock):
    await kai.async_keep_warm([NEWQUAY])
    outdoors.marine.reach = timedelta(days=-9)
    set_clock("2027-01-06 09:20")
    await kai.async_keep_warm([NEWQUAY])
    assert (await kai.async_tides(NEWQUAY, *days())).events


async def test_only_kept_places_are_stored(hass, hass_storage, kai):
    await kai.async_tides(BONDI, *days())
    await kai.async_keep_warm([kai.home])
    stored = hass_storage["kai.tides"]["data"]
    assert [sea["position"] for sea in stored["seas"]] == [[37.46, -122.43]]
    await Outdoors.async_remove(hass)
    assert not [key for key in hass_storage if key.startswith("kai.")]


@pytest.mark.parametrize("key", ["kai.tides", "kai.tide_stations"])
async def test_an_unreadable_store_is_fetched_again(hass_storage, kai, start, key):
    await kai.async_keep_warm([kai.home])
    hass_storage[key]["data"] = {"rows": [[1]], "tables": 7}
    assert (await (await start()).async_tides(kai.home, *days())).events


async def test_closing_ends_a_refresh_and_keeps_the_store(
    hass_storage, kai, start, outdoors
):
    await kai.async_keep_warm([kai.home])
    stored = hass_storage["kai.tides"]
    outdoors.fail(Fault.HANG)
    outdoors.clear()
    refresh = asyncio.create_task(kai.async_keep_warm([BONDI]))
    await until(lambda: outdoors.count == 2)
    await kai.async_close()
    await refresh
    assert hass_storage["kai.tides"] == stored
    assert outdoors.count == 2
