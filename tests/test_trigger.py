"""The triggers for tides and golden hours."""

from datetime import datetime, timedelta

import pytest
from pytest_homeassistant_custom_component.common import async_fire_time_changed


@pytest.mark.parametrize(
    ("trigger", "options", "sensor"),
    [
        ("tide", {"type": "low", "minutes": 45}, "next_low_tide"),
        ("golden_hour", {"minutes": "45"}, "next_golden_hour"),
    ],
)
async def test_it_fires_once_that_long_before(freezer, home, trigger, options, sensor):
    async def move_to(moment):
        freezer.move_to(moment)
        async_fire_time_changed(home.hass)
        await home.warm_up()

    freezer.move_to("2027-01-02T17:00:00Z")
    # An automation may well be attached before Kai has started.
    triggered = await home.record(trigger, options=options, variable="time")
    await home.start_kai()
    await home.warm_up()
    event = datetime.fromisoformat(home.hass.states.get(f"sensor.kai_{sensor}").state)
    await move_to(event - timedelta(minutes=45, seconds=2))
    assert triggered == []
    for minutes in (44.9, 20, -5):
        await move_to(event - timedelta(minutes=minutes))
        assert [(name, datetime.fromisoformat(time)) for name, time in triggered] == [
            (trigger, event)
        ]
    await home.hass.services.async_call("automation", "turn_off", {"entity_id": "all"})
