"""Forecasts and time zones."""

import asyncio
from datetime import UTC, datetime, timedelta
from itertools import pairwise

import pytest

from custom_components.kai.outdoors import Place, Sea
from tests.household import until
from tests.standins.outdoors import Fault

from .common import (
    BONDI,
    DENVER,
    MUMBAI,
    PORTOLA_VALLEY,
    SAN_GREGORIO,
    fails,
    without_waiting,
)


def local(forecast, hour):
    return hour.time.astimezone(forecast.zone)


async def test_a_coast_has_sixteen_days_and_a_sea_for_the_first_week(kai):
    forecast = await kai.async_forecast(kai.home)
    assert len(forecast.hours) == 16 * 24
    assert forecast.hours[0].time == datetime(2027, 1, 5, 8, tzinfo=UTC)
    afternoon = forecast.hours[15]
    assert (afternoon.temperature, afternoon.wind_speed) == (17, 6)
    assert (
        forecast.current.sea == forecast.hours[7 * 24].sea == Sea(1.5, 9, 1.2, 12, 12.5)
    )
    assert forecast.hours[-1].sea is None
    assert not forecast.is_stale


@pytest.mark.parametrize(
    "place", [DENVER, PORTOLA_VALLEY, Place("Lake", 37.46, -122.43, is_lake=True)]
)
async def test_inland_has_no_sea(kai, place):
    await kai.async_forecast(kai.home)
    assert {hour.sea for hour in (await kai.async_forecast(place)).hours} == {None}


async def test_rain_and_gusts_are_in_the_hour_that_they_happen(kai, outdoors):
    def at_two(then, otherwise):
        return lambda time: then if time.hour == 14 else otherwise

    outdoors.forecast.set(
        precipitation=at_two(3.0, 0.0),
        precipitation_probability=at_two(90, 0),
        wind_gusts_10m=at_two(20, 5),
        weather_code=at_two(63, 0),
    )
    hours = (await kai.async_forecast(kai.home)).hours
    assert [
        (h.condition, h.precipitation, h.precipitation_probability, h.wind_gust_speed)
        for h in hours[13:16]
    ] == [("sunny", 0, 0, 5), ("rainy", 3, 90, 20), ("sunny", 0, 0, 5)]
    assert hours[22].condition == "clear-night"


@pytest.mark.parametrize(
    ("now", "day", "length"),
    [
        ("2027-03-12 12:00", 14, 23),
        ("2027-03-14 12:00", 14, 23),
        ("2027-11-05 12:00", 7, 25),
        ("2027-11-07 12:00", 7, 25),
    ],
)
async def test_clock_change_days_are_whole(kai, outdoors, set_clock, now, day, length):
    set_clock(now)
    outdoors.forecast.set(temperature_2m=lambda time: time.hour)
    forecast = await kai.async_forecast(kai.home)
    assert (
        local(forecast, forecast.hours[0]).isoformat().startswith(f"{now[:10]}T00:00")
    )
    assert sum(local(forecast, hour).day == day for hour in forecast.hours) == length
    assert all(
        hour.temperature == local(forecast, hour).hour for hour in forecast.hours
    )
    steps = {later.time - hour.time for hour, later in pairwise(forecast.hours)}
    assert steps == {timedelta(hours=1)}


@pytest.mark.parametrize(
    ("place", "start_of_day"),
    [(BONDI, "2027-01-06T00:00:00+11:00"), (MUMBAI, "2027-01-05T00:00:00+05:30")],
)
async def test_another_zone_has_its_own_today(kai, place, start_of_day):
    forecast = await kai.async_forecast(place)
    assert local(forecast, forecast.hours[0]).isoformat() == start_of_day
    assert forecast.hours[0].sea is not None


async def test_a_copy_moves_on_at_midnight(kai, set_clock):
    set_clock("2027-01-05 23:50")
    await kai.async_forecast(kai.home)
    set_clock("2027-01-06 00:10")
    forecast = without_waiting(kai.async_forecast(kai.home))
    assert forecast.hours[0].time == datetime(2027, 1, 6, 8, tzinfo=UTC)


async def test_nulls_and_missing_variables_lose_only_themselves(kai, outdoors):
    outdoors.forecast.reach = timedelta(days=2)
    outdoors.forecast.set(precipitation_probability=None, weather_code=42)
    outdoors.forecast.missing.add("cloud_cover")
    outdoors.marine.set(swell_wave_height=None)
    forecast = await kai.async_forecast(kai.home)
    assert forecast.hours[-1].time == datetime(2027, 1, 7, 17, tzinfo=UTC)
    now = forecast.current
    assert now.precipitation_probability is now.cloud_coverage is now.condition is None
    assert (now.humidity, now.sea.wave_height, now.sea.swell_height) == (75, 1.5, None)


async def test_a_forecast_of_nothing_but_nulls_is_a_failure(kai, outdoors):
    outdoors.forecast.reach = timedelta(days=-9)
    with fails("Open-Meteo"):
        await kai.async_forecast(kai.home)


async def test_callers_share_one_round_trip(kai, outdoors):
    outdoors.fail(Fault.HANG)
    leaver = asyncio.create_task(kai.async_forecast(BONDI))
    others = asyncio.gather(kai.async_forecast(BONDI), kai.async_time_zone(BONDI))
    await until(lambda: outdoors.forecast.count and outdoors.marine.count)
    leaver.cancel()
    outdoors.recover()
    forecast, zone = await others
    assert (zone.key, outdoors.count) == ("Australia/Sydney", 2)
    assert without_waiting(kai.async_forecast(BONDI)) == forecast


async def test_an_outage_gives_a_stale_copy_for_this_hour(kai, outdoors, set_clock):
    assert kai.cached_forecast(kai.home) is None
    first = await kai.async_forecast(kai.home)
    outdoors.fail()
    set_clock("2027-01-06 15:30")
    stale = await kai.async_forecast(kai.home)
    assert (stale.is_stale, stale.fetched_at) == (True, first.fetched_at)
    assert stale.current == stale.hours[15]
    set_clock("2027-01-10 15:30")
    with fails("Open-Meteo"):
        await kai.async_forecast(kai.home)


@pytest.mark.parametrize("fault", [Fault.DOWN, Fault.BUSY, Fault.HANG])
async def test_a_marine_failure_loses_only_the_sea(
    kai, outdoors, set_clock, impatient, fault
):
    outdoors.marine.fail(fault)
    assert (await kai.async_forecast(kai.home)).current.sea is None
    assert without_waiting(kai.async_forecast(kai.home)).current.humidity == 75
    outdoors.recover()
    set_clock("2027-01-05 09:30")
    assert (await kai.async_forecast(kai.home)).current.sea.wave_height == 1.5
    assert outdoors.forecast.count == 1


async def test_old_waves_are_not_passed_off_as_new(kai, outdoors, set_clock):
    await kai.async_forecast(kai.home)
    outdoors.marine.fail()
    set_clock("2027-01-06 09:20")
    assert (await kai.async_forecast(kai.home)).current.sea is None


async def test_zones_in_an_outage(kai, outdoors, set_clock):
    assert without_waiting(kai.async_time_zone(kai.home)).key == "America/Los_Angeles"
    await kai.async_time_zone(DENVER)
    outdoors.fail()
    set_clock("2027-02-05 09:20")
    assert without_waiting(kai.async_time_zone(DENVER)).key == "America/Denver"
    assert (await kai.async_time_zone(SAN_GREGORIO)).key == "America/Los_Angeles"
    with fails("Open-Meteo"):
        await kai.async_time_zone(BONDI)


async def test_home_keeps_has_zone_whatever_the_map_says(hass, kai):
    await hass.config.async_update(time_zone="America/Chicago")
    assert (await kai.async_forecast(kai.home)).zone.key == "America/Chicago"
