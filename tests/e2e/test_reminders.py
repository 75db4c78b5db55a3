"""Reminders, briefings and watches, for a stick that is asleep as each test starts."""

from contextlib import asynccontextmanager
from datetime import datetime, timedelta

import pytest
import pytest_asyncio

from tests.rig import audio
from tests.rig.process import PATIENCE, until

from .truth import ZONE

pytestmark = [pytest.mark.e2e, pytest.mark.asyncio(loop_scope="session")]

COFFEE_MAKER = "switch.coffee_maker"
ON_COFFEE = [{"trigger": "state", "entity_id": COFFEE_MAKER, "to": "on"}]
AUTOMATION = "automation.under_test"


class Sleeper:
    """A stick on battery, and what Home Assistant has for it."""

    def __init__(self, household, adopted):
        self.hass = household.hass
        self.stick = adopted.stick
        self.device_id = adopted.device_id

    async def listed(self, action):
        response = await self.hass.ask(f"kai.{action}", device_id=self.device_id)
        return response["items"]

    async def wait_for(self, action):
        return await until(lambda: self.listed(action), f"something in {action}")

    async def wait_for_empty_inbox(self):
        async def is_empty():
            return not await self.listed("check_inbox")

        await until(is_empty, "the inbox to be empty")

    async def hear(self):
        turn = await self.stick.wait_announcement(PATIENCE)
        assert turn.outcome == "answered"
        return turn

    async def wake_and_hear(self):
        """Let the stick's own timers run in real time, until it has spoken."""
        with self.stick.timers_running():
            return await self.hear()

    async def check_in(self):
        """Let the stick wake in the dark, and wait until it is asleep again."""
        await self.stick.fire_timer()
        await self.stick.wait_asleep(PATIENCE)

    async def doze_off(self):
        await self.stick.hurry(8)
        await self.stick.wait_asleep(PATIENCE)

    @asynccontextmanager
    async def automation(self, **config):
        """Save an automation as HA's editor does, and delete it afterwards."""
        path = "/api/config/automation/config/under_test"

        async def is_loaded():
            states = await self.hass.request("GET", "/api/states")
            return (AUTOMATION, "on") in {
                (it["entity_id"], it["state"]) for it in states
            }

        await self.hass.request("POST", path, json={"alias": "Under test", **config})
        await until(is_loaded, "the automation to load")
        try:
            yield
        finally:
            await self.hass.request("DELETE", path)

    def blueprint(self, name, **inputs):
        inputs["stick"] = self.device_id
        return self.automation(
            use_blueprint={"path": f"kai/{name}.yaml", "input": inputs}
        )

    def on_coffee(self, action, **data):
        data["device_id"] = self.device_id
        return self.automation(
            triggers=ON_COFFEE, actions=[{"action": action, "data": data}]
        )


@pytest_asyncio.fixture(scope="module", loop_scope="session")
async def _sleeper(_local_household):
    adopted = await _local_household.home.adopt_stick(hurry=True)
    await adopted.stick.set_power(usb=False)
    yield Sleeper(_local_household, adopted)
    await _local_household.home.delete(adopted)
    await adopted.stick.stop()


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
