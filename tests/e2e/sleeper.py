"""A stick that sleeps between the things it has to say."""

from contextlib import asynccontextmanager

from tests.rig.process import PATIENCE, until

COFFEE_MAKER = "switch.coffee_maker"
ON_COFFEE = [{"trigger": "state", "entity_id": COFFEE_MAKER, "to": "on"}]
AUTOMATION = "automation.under_test"


@asynccontextmanager
async def automation(hass, **config):
    """Save an automation as HA's editor does, and delete it afterwards."""
    path = "/api/config/automation/config/under_test"

    async def is_loaded():
        states = await hass.request("GET", "/api/states")
        return (AUTOMATION, "on") in {(it["entity_id"], it["state"]) for it in states}

    await hass.request("POST", path, json={"alias": "Under test", **config})
    await until(is_loaded, "the automation to load")
    try:
        yield
    finally:
        await hass.request("DELETE", path)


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

    def blueprint(self, name, **inputs):
        inputs["stick"] = self.device_id
        return automation(
            self.hass, use_blueprint={"path": f"kai/{name}.yaml", "input": inputs}
        )

    def on_coffee(self, action, **data):
        data["device_id"] = self.device_id
        return automation(
            self.hass, triggers=ON_COFFEE, actions=[{"action": action, "data": data}]
        )


@asynccontextmanager
async def run_sleeper(household):
    adopted = await household.home.adopt_stick(hurry=True)
    await adopted.stick.set_power(usb=False)
    yield Sleeper(household, adopted)
    await household.home.delete(adopted)
    await adopted.stick.stop()
