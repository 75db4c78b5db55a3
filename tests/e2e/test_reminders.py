"""Reminders, briefings and watches, for a stick that is asleep as each test starts."""

from datetime import datetime, timedelta

import pytest
import pytest_asyncio

from tests.rig import audio
from tests.rig.process import PATIENCE

from .sleeper import AUTOMATION, COFFEE_MAKER, ON_COFFEE, run_sleeper
from .truth import ZONE

pytestmark = [pytest.mark.e2e, pytest.mark.asyncio(loop_scope="session")]


@pytest_asyncio.fixture(scope="module", loop_scope="session")
async def _sleeper(_local_household):
    async with run_sleeper(_local_household) as sleeper:
        yield sleeper


@pytest_asyncio.fixture(loop_scope="session")
async def sleeper(local, _sleeper):
    await _sleeper.doze_off()
    # This also gives it the time again, after what a test has made it skip.
    await _sleeper.check_in()
    for record in _sleeper.stick.trace, _sleeper.stick.sounds, _sleeper.stick.notices:
        record.clear()
    yield _sleeper
    for item in await _sleeper.listed("list_agenda"):
        await local.hass.ask("kai.cancel", what=item["id"])


async def test_a_reminder_outlasts_sleep_and_a_restart_and_is_spoken_once(
    local, sleeper
):
    stick = sleeper.stick
    await local.ask("Remind me in 35 seconds to water the plants.", stick)
    (item,) = await sleeper.listed("list_agenda")
    await stick.wait_asleep(PATIENCE)
    assert stick.wake_after < 35
    await local.hass.stop()
    await local.hass.start()

    turn = await sleeper.wake_and_hear()
    await stick.tap()
    await sleeper.wait_for_empty_inbox()
    await sleeper.doze_off()
    await sleeper.check_in()

    assert audio.duration(turn.reply, audio.ANSWER_RATE) > 1.5
    assert [it for it in stick.announcements if item["message"] in it.said] == [turn]
    assert stick.sounds == []


async def test_with_hass_off_a_reminder_rings_and_is_not_said_again(local, sleeper):
    stick = sleeper.stick
    await local.ask("Remind me in 2 hours to feed the cat.", stick)
    (item,) = await sleeper.listed("list_agenda")
    await sleeper.doze_off()
    await local.hass.stop()

    try:
        # Each wake waits 10 s for a link, and the last stays up for what is left.
        while not stick.notices:
            await (stick.fire_timer() if stick.asleep else stick.hurry(2))
        chime = await stick.wait_sound()
        await sleeper.doze_off()
    finally:
        await local.hass.start()
    await sleeper.check_in()

    assert chime.card["lines"] == [item["message"]]
    assert stick.traced("audio").count("speaker") == 2
    assert await sleeper.listed("list_agenda") == []
    (unanswered,) = await sleeper.listed("check_inbox")
    assert unanswered["message"] == item["message"]
    await local.hass.ask("kai.cancel", what=unanswered["id"])


async def test_an_automation_triggers_a_briefing(local, sleeper):
    async with sleeper.on_coffee("kai.brief", topics=["moon"]):
        await local.hass.call("switch.turn_on", entity_id=COFFEE_MAKER)
        await sleeper.wait_for("check_inbox")
    await sleeper.stick.fire_timer()

    assert "moon" in (await sleeper.hear()).said.lower()
    await sleeper.wait_for_empty_inbox()


async def test_an_automation_sets_a_watch_that_later_fires(local, sleeper):
    lamp, stick = "light.floor_lamp", sleeper.stick
    async with sleeper.on_coffee("kai.watch", entity_id=lamp, state="on"):
        await local.hass.call("switch.turn_on", entity_id=COFFEE_MAKER)
        await sleeper.wait_for("list_agenda")
    await sleeper.check_in()
    # It no longer sleeps for 12 hours, and had nothing to say yet.
    assert 3600 <= stick.wake_after < 2 * 3600
    assert "speaker" not in stick.traced("audio")

    await local.hass.call("light.turn_on", entity_id=lamp)
    await stick.fire_timer()

    assert "floor lamp is now on" in (await sleeper.hear()).said.lower()
    assert await sleeper.listed("list_agenda") == []


async def test_the_blueprint_of_a_morning_briefing_wakes_the_stick(sleeper):
    due = datetime.now(ZONE).replace(microsecond=0) + timedelta(seconds=22)
    inputs = {"time": f"{due:%H:%M:%S}", "topics": ["agenda"]}
    async with sleeper.blueprint("morning_briefing", **inputs):
        (item,) = await sleeper.wait_for("list_agenda")
    assert datetime.fromisoformat(item["due"]) == due
    await sleeper.check_in()
    assert sleeper.stick.wake_after < 22

    turn = await sleeper.wake_and_hear()

    assert "agenda" in turn.said.lower()


async def test_the_blueprint_of_a_wind_watch_reports_at_the_next_wake(local, sleeper):
    async with sleeper.blueprint("wind_watch", below=50):
        await local.hass.call("automation.trigger", entity_id=AUTOMATION)
        await sleeper.wait_for("check_inbox")
    await sleeper.stick.fire_timer()

    said = (await sleeper.hear()).said.lower()
    assert "wind" in said
    assert "knots" in said


async def test_the_blueprint_of_an_event_tells_it_at_the_next_wake(local, sleeper):
    message = "The coffee is on."
    async with sleeper.blueprint("tell_of_an_event", event=ON_COFFEE, message=message):
        await local.hass.call("switch.turn_on", entity_id=COFFEE_MAKER)
        await sleeper.wait_for("check_inbox")
    await sleeper.stick.fire_timer()

    assert (await sleeper.hear()).said == message
