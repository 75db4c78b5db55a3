"""Watches on the outdoors and on entities."""

from datetime import datetime

from homeassistant.exceptions import ServiceValidationError
import pytest


def tank(kai, value, unit="°C"):
    kai.add("sensor.tank", "Tank", value, unit_of_measurement=unit)
    return kai.hass.async_block_till_done()


async def knots(kai):
    """Return the forecast wind by the hour, from now on."""
    hours = (await kai.act("get_weather", days=2))["hourly"][9:]
    return {it["time"]: it["wind_speed"] * 0.868976 for it in hours}


async def test_a_weekend_wind_watch_outlasts_midnight_and_reports_once(
    kai, clock, stick
):
    triggered = await kai.record("watch_met")
    wind = await knots(kai)
    limit = round(max(wind.values()) - 0.3, 1)
    met_at = next(time for time, speed in wind.items() if speed > limit)
    watch = await kai.act(
        "watch",
        quantity="Wind",
        above=limit,
        unit="knots",
        during="this weekend",
        id="w",
        urgent=True,
    )
    assert (watch["end"], watch["already_met"]) == ("2027-01-04T00:00:00-08:00", False)
    assert watch["current"] == pytest.approx(next(iter(wind.values())), abs=0.1)
    assert "until tomorrow at 11:59 PM" in watch["speech"]
    await stick.read_until(lambda _: stick.plan.check_in_at)
    now, met = clock.moment.timestamp(), datetime.fromisoformat(met_at).timestamp()
    assert now + 3600 <= stick.plan.check_in_at <= met
    await kai.put_to_sleep(stick)
    await clock.run_to(met_at)
    await kai.hass.async_block_till_done(wait_background_tasks=True)
    await stick.wake()
    assert (await stick.play_announcement()).said.startswith("The wind is now")
    await stick.read_until_free()
    assert (
        "You asked to know when the wind is above"
        in (await kai.ask(stick, "Tell me more")).said
    )
    await clock.run(minutes=20)
    assert (triggered, await kai.agenda(), stick.plan.check_in_at) == (
        [("watch_met", "w")],
        [],
        0,
    )


async def test_a_stick_is_not_woken_for_what_the_forecast_rules_out(kai, stick):
    await kai.act("watch", quantity="wind", above=90, unit="kn")
    await stick.wake()
    assert stick.plan.check_in_at == 0


async def test_a_watch_that_already_holds_says_so_and_reports_once(kai, stick):
    said = (await kai.ask(stick, "Tell me if the wind is below 90 knots")).said
    assert said.startswith("The wind is already")
    assert (await kai.agenda(), await kai.inbox()) == ([], [])
    assert (await kai.act("watch", quantity="wind", below=90))["already_met"]
    await kai.hass.async_block_till_done()
    assert (await kai.agenda(), len(await kai.inbox())) == ([], 1)


@pytest.mark.parametrize(
    ("quantity", "unit"),
    [
        ("gusts", "km/h"),
        ("wave height", "m"),
        ("temperature", "C"),
        ("rain", "%"),
        ("rain", None),
        ("tide_height", "feet"),
    ],
)
async def test_every_quantity_has_a_reading(kai, quantity, unit):
    watch = await kai.act("watch", quantity=quantity, below=-5, unit=unit)
    assert (0 <= watch["current"] < 101, watch["already_met"]) == (True, False)


async def test_an_entity_counts_only_in_its_span_and_in_the_unit_given(kai, clock):
    await tank(kai, 70)
    fields = {"entity_id": "sensor.tank", "above": 140, "unit": "fahrenheit"}
    watch = await kai.act("watch", during="this afternoon", message="Hot", **fields)
    assert (watch["current"], watch["already_met"]) == (158, False)
    await tank(kai, 60)
    await clock.run(hours=3)
    assert await kai.inbox() == []
    await kai.restart()
    await tank(kai, 60.1)
    await tank(kai, 61)
    assert [it["message"] for it in await kai.inbox()] == ["Hot"]


async def test_a_watch_ends_with_its_span(kai, clock):
    await tank(kai, 20)
    await kai.act("watch", entity_id="the tank", above=60, during="for 2 hours")
    await clock.run(hours=2)
    await tank(kai, 70)
    assert (await kai.agenda(), await kai.inbox()) == ([], [])


async def test_an_unknown_value_never_counts(kai, clock, outdoors):
    await tank(kai, 20)
    await kai.act("watch", entity_id="sensor.tank", below=10)
    await kai.act("watch", quantity="wind", below=90, during="tomorrow")
    outdoors.fail()
    for value in ("unavailable", "unknown", "", "-inf", "nan"):
        await tank(kai, value)
    await tank(kai, 5, "L")
    await clock.run(days=1)
    await kai.hass.async_block_till_done(wait_background_tasks=True)
    assert (len(await kai.agenda()), await kai.inbox()) == (2, [])


async def test_a_watch_met_in_quiet_hours_waits_for_the_morning(kai, clock):
    await tank(kai, 20)
    await kai.act("watch", entity_id="sensor.tank", above=60)
    await clock.run_to("2027-01-02T23:00")
    await tank(kai, 70)
    await clock.run(hours=7)
    assert kai.notifications == []
    await clock.run(hours=1)
    assert kai.notifications == ["Yesterday 11 PM · Tank is now 70 degrees Celsius."]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"below": 1}, "either a quantity or an entity"),
        ({"quantity": "wind"}, "needs a limit"),
        ({"quantity": "wind", "above": 5, "below": 2}, "never be met"),
        ({"quantity": "wind", "below": "nan"}, "not valid"),
        ({"quantity": "pollen", "below": 1}, "can't watch"),
        (
            {"quantity": "wind", "below": 1, "unit": "feet"},
            "can't measure the wind in ft",
        ),
        ({"quantity": "wind", "below": 1, "during": "yesterday"}, "in the past"),
        ({"quantity": "tide", "below": 1, "place": "Paris"}, "no sea"),
        ({"entity_id": "light.safe", "state": "on"}, "exposed to Assist"),
        ({"entity_id": "light.kitchen", "above": 1}, "no number"),
    ],
)
async def test_a_watch_that_cannot_work_is_refused(kai, fields, cause):
    with pytest.raises(ServiceValidationError, match=cause):
        await kai.act("watch", **fields)
    assert await kai.agenda() == []


async def test_a_watch_that_is_set_again_reports_again(kai, stick):
    for _ in range(2):
        await tank(kai, 20)
        await kai.act(
            "watch", entity_id="sensor.tank", above=60, during="today", id="w"
        )
        await tank(kai, 70)
        stick.ring((await stick.play_announcement()).keys[0])
        await stick.read_until(
            lambda _: stick.plan.may_sleep and not stick.plan.waiting
        )
    assert len(stick.rings) == 2
