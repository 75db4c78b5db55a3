"""A stick's settings, sensors, buttons and almanac."""

from datetime import datetime

import pytest

from tests.household import until
from tests.standins.stick import BUTTON


@pytest.fixture
async def stick(local, set_clock):
    set_clock("2027-01-02T09:00")
    await local.warm_up()
    return await local.linked_stick()


def state(home, stick, domain, key):
    return home.hass.states.get(home.entity(stick, domain, key))


async def test_a_stick_gets_its_settings_and_the_time_with_the_link(stick):
    nine = datetime.fromisoformat("2027-01-02T09:00-08:00").timestamp()
    assert stick.settings == (70, 40, 0, 12 * 3600, nine)


async def test_a_setting_reaches_an_awake_stick_at_once(local, stick):
    await local.set(stick, "number", "volume", "set_value", value=25)
    await stick.read_until(lambda _: stick.settings[0] == 25)
    await local.set(stick, "switch", "keep_awake", "turn_on")
    await stick.read_until(lambda _: stick.settings[2] == 4)
    assert state(local, stick, "switch", "keep_awake").state == "on"


async def test_a_sleeping_stick_keeps_its_entities_and_gets_changes_on_waking(
    hass, local, stick, set_clock
):
    stick.report(battery=61, flags=1)
    await until(lambda: state(local, stick, "sensor", "battery").state == "61")
    set_clock("2027-01-02T09:05")
    stick.hang_up()
    await until(lambda: "17:05" in state(local, stick, "sensor", "last_seen").state)
    await local.set(stick, "number", "brightness", "set_value", value=90)
    await local.set(stick, "switch", "speaker", "turn_off")
    await hass.config_entries.async_reload(local.entry.entry_id)

    assert local.satellite(stick).state == "idle"
    assert state(local, stick, "sensor", "battery").state == "61"
    assert state(local, stick, "binary_sensor", "charging").state == "on"
    assert "17:05" in state(local, stick, "sensor", "last_seen").state
    await stick.connect()
    assert stick.settings[:3] == (70, 90, 1)


async def test_a_microphone_turned_off_during_sleep_reaches_no_engine(local, stick):
    await local.set(stick, "switch", "microphone", "turn_off")
    turn = await local.ask(stick, "Turn on the kitchen light")
    assert turn.card["title"] == "Microphone off"
    assert not local.ears.recordings


async def test_the_buttons_are_events(local, stick):
    for press in (b"\x01\x01", b"\x01\x09", b"\x07\x00", b"\x00\x00"):
        stick.send(BUTTON, press, turn=0)
    await until(lambda: state(local, stick, "event", "front_button").state != "unknown")
    assert (
        state(local, stick, "event", "side_button").attributes["event_type"] == "hold"
    )


async def test_a_stick_gets_dated_tides_and_light_once_a_day(local, stick, set_clock):
    stick.report()
    await stick.read_until(lambda _: len(stick.almanac) == 8)
    almanac_id, _, _, until_, tides = stick.almanac[0]
    assert until_ == datetime.fromisoformat("2027-01-03T00:00-08:00").timestamp()
    assert (tides["title"], tides["lines"][0]) == ("Pillar Point Harbor", "Jan 2, 2027")
    assert stick.almanac[7][4]["title"] == "Jan 5, 2027: Home"

    set_clock("2027-01-02T20:00")
    await local.warm_up()
    await stick.connect()
    stick.report(almanac_id=almanac_id)
    await local.ask(stick, "Hello")
    assert len(stick.almanac) == 8

    set_clock("2027-01-03T00:10")
    stick.press()
    await stick.read_until(lambda turn: turn.working)
    await local.warm_up()
    stick.release()
    await stick.read_until(lambda turn: turn.outcome)
    assert len(stick.almanac) == 8
    stick.done()
    await stick.read_until(lambda _: len(stick.almanac) == 16)
