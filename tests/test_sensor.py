"""Home's sensors, and the coast that an inland home can choose."""

from datetime import UTC, datetime, timedelta
from unittest.mock import patch

import pytest
from pytest_homeassistant_custom_component.common import async_fire_time_changed

from tests.household import until
from tests.standins.gemini.script import Answer

from .test_config_flow import change

TIDE_SENSORS = ("next_high_tide", "next_low_tide", "tide_height")


def value(hass, name):
    state = hass.states.get(f"sensor.kai_{name}")
    return state and state.state


@pytest.fixture(autouse=True)
def morning(home, set_clock):
    set_clock("2027-01-02T09:00")


@pytest.fixture
async def inland(hass, home):
    await hass.config.async_update(latitude=36.7394, longitude=-119.7848)
    await home.start_kai()
    await home.warm_up()
    return home


async def test_the_sensors_move_on_as_each_moment_passes(hass, home, set_clock):
    await home.start_kai()
    await home.warm_up()
    assert value(hass, "next_high_tide") == "2027-01-02T22:46:00+00:00"
    assert value(hass, "next_low_tide") == "2027-01-03T05:09:00+00:00"
    assert value(hass, "next_golden_hour").startswith("2027-01-03T00:22")
    height = hass.states.get("sensor.kai_tide_height")
    assert float(height.state) == pytest.approx(0.3, abs=0.1)
    assert height.attributes["unit_of_measurement"] == "ft"
    assert "NOAA" in height.attributes["attribution"]

    set_clock("2027-01-02T14:45")
    await home.warm_up()
    assert home.entry.runtime_data.coordinator.update_interval < timedelta(minutes=2)
    set_clock("2027-01-02T17:00")
    await home.warm_up()
    assert value(hass, "next_high_tide") == "2027-01-03T09:54:00+00:00"
    assert value(hass, "next_golden_hour").startswith("2027-01-03T15:0")


async def test_tide_sensors_come_when_a_first_outage_ends(
    hass, home, outdoors, set_clock
):
    outdoors.fail()
    await home.start_kai()
    await home.warm_up()
    assert value(hass, "next_golden_hour")
    assert value(hass, "tide_height") is None
    outdoors.recover()
    set_clock("2027-01-02T09:15")
    await home.warm_up()
    assert value(hass, "tide_height")


async def test_an_inland_home_has_tides_only_while_it_has_a_coast(hass, inland):
    assert [value(hass, name) for name in TIDE_SENSORS] == [None] * 3
    await change(hass, inland, coast="pillar point\n", port=inland.port)
    await inland.warm_up()
    assert value(hass, "next_high_tide") == "2027-01-02T22:46:00+00:00"
    assert (await inland.type("When is high tide?")).startswith("At Pillar Point")
    assert (await inland.type("How's the surf?")).startswith(
        "At Pillar Point, California, waves"
    )
    assert (await inland.act("get_weather"))["place"] == "Home"

    await change(hass, inland, port=inland.port)
    await inland.warm_up()
    assert [value(hass, name) for name in TIDE_SENSORS] == [None] * 3


@pytest.mark.parametrize(
    ("fields", "errors"),
    [
        ({"coast": "Narnia"}, {"coast": "unknown_place"}),
        ({"coast": "Denver"}, {"coast": "inland"}),
        ({"photon_url": "photon.lan"}, {"network": "bad_url"}),
    ],
)
async def test_a_bad_outdoor_option_is_named(hass, inland, fields, errors):
    assert (await change(hass, inland, **fields))["errors"] == errors


async def test_a_service_of_ones_own_is_used(hass, inland, outdoors):
    async with type(outdoors)() as own:
        addresses = {"open_meteo_url": own.open_meteo_url, "photon_url": own.photon_url}
        await change(hass, inland, port=inland.port, **addresses)
        outdoors.clear()
        await inland.act("get_weather", place="Paris")
        assert own.photon.count
        assert own.forecast.count
        assert (outdoors.photon.count, outdoors.forecast.count) == (0, 0)


async def test_latency_runs_from_the_release_to_the_first_speech(hass, local):
    stick = await local.linked_stick()
    assert value(hass, "answer_latency") == "unknown"
    hear, time, passed = local.ears.async_process_audio_stream, hass.loop.time, [0]

    async def hear_slowly(*args):
        result = await hear(*args)
        passed[0] += 2
        return result

    with (
        patch.object(local.ears, "async_process_audio_stream", hear_slowly),
        patch.object(hass.loop, "time", lambda: time() + passed[0]),
    ):
        began = hass.loop.time()
        await local.ask(stick, "When is sunset?")
        whole_ms = (hass.loop.time() - began) * 1000
    latency = value(hass, "answer_latency")
    assert 2000 <= int(latency) <= whole_ms
    await local.type("When is sunrise?")
    assert value(hass, "answer_latency") == latency


async def test_tokens_are_counted_until_midnight(hass, home, gemini, clock):
    await home.start_kai(gemini.api_key)
    gemini.script(*[Answer(said="Hi.", tokens=700)] * 2)
    for _ in range(2):
        await home.type("Hello")
    await until(lambda: value(hass, "tokens_today") == "1400")
    await home.restart()
    assert value(hass, "tokens_today") == "1400"
    await clock.run_to("2027-01-03T00:00")
    async_fire_time_changed(
        hass, max(datetime.now(UTC), clock.moment) + timedelta(hours=2)
    )
    await hass.async_block_till_done()
    assert value(hass, "tokens_today") == "0"

    hass.config_entries.async_update_entry(home.entry, data={})
    await home.restart()
    assert value(hass, "tokens_today") is None
