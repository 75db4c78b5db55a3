"""How soon an awake stick chimes once Hermes has finished a task."""

import asyncio
import json
import random
from statistics import median
import time

from tests.rig.command import progress
from tests.rig.hermes import Hermes
from tests.rig.process import PATIENCE, until
from tests.standins.model import Gate, ScriptedModel

from .figures import Figure
from .scene import adopt_awake_stick, require, run_online_home

ROUNDS = 20
CONDITIONS = f"medians of {ROUNDS} tasks on battery, with a scripted model in Hermes"

_SPEECH = "The bluff is best."
_RESULT = {
    "speech": _SPEECH,
    "title": "Sunrise spots",
    "lines": ["The bluff", "The jetty", "The old pier"],
    "details": "The bluff faces east, and has parking. " * 100,
}
# The radio is back in modem sleep by then. The spread covers Kai's 1 s polls of Hermes,
# and so the beacons too.
_REST_SECONDS = 1, 2


class _Rounds:
    """Has a stick chime for a task, and for the floor."""

    def __init__(self, hass, adopted, hermes, model):
        self._hass = hass
        self._adopted = adopted
        self._hermes = hermes
        self._model = model
        self._random = random.Random(1)

    async def hand_off(self):
        """Return the ms from the model's end to Hermes's, and then to the chime."""
        self._model.reply(gate := Gate(), json.dumps(_RESULT))
        await self._hass.ask(
            "kai.ask_agent",
            task="Research three sunrise spots for Saturday",
            device_id=self._adopted.device_id,
        )
        await gate.until_reached()
        run_id = await until(self._find_run, "Kai to store the run")
        await self._rest()
        gate.open()
        chimed_at = await self._wait_for_chime()
        run = await self._hermes.get(f"/v1/runs/{run_id}")
        finished_at = run["updated_at"] - time.time() + time.monotonic()
        replied_at = self._model.requests[-1].finished
        require(
            (run["last_event"] == "run.completed", "Hermes's last stamp was its end"),
            (replied_at < finished_at < chimed_at, "the clocks agreed"),
        )
        return (finished_at - replied_at) * 1000, (chimed_at - finished_at) * 1000

    async def announce(self):
        """Return the ms from asking for a plain announcement to its chime."""
        fields = {"entity_id": self._adopted.satellite, "message": _SPEECH}
        async with self._hass.connect() as connection:
            await self._rest()
            called_at = time.monotonic()
            await connection.call("assist_satellite.announce", fields)
        return (await self._wait_for_chime() - called_at) * 1000

    async def _find_run(self):
        items = self._hass.stored("kai.agenda")["items"]
        return next((it["task"]["run_id"] for it in items), None)

    async def _rest(self):
        await asyncio.sleep(self._random.uniform(*_REST_SECONDS))
        radio = self._adopted.stick.traced("radio")[-1]
        require((radio == "modem", "the stick's radio was in modem sleep"))

    async def _wait_for_chime(self):
        turn = await self._adopted.stick.wait_announcement(PATIENCE)
        require(
            (turn.said == _SPEECH, "the stick said the result"),
            (turn.outcome == "answered" and turn.reply, "it was played"),
        )
        return turn.first_sample_at


async def measure(folder, speech):
    async with (
        run_online_home(folder, speech) as (home, _),
        ScriptedModel() as model,
        Hermes(folder, model) as hermes,
    ):
        await home.add_hermes(hermes)
        rounds = _Rounds(home.hass, await adopt_awake_stick(home), hermes, model)
        timings = []
        for number in range(1, ROUNDS + 1):
            progress(f"Round {number} of {ROUNDS}")
            timings.append((*await rounds.hand_off(), await rounds.announce()))

    in_hermes, delivery, floor = zip(*timings, strict=True)
    return [
        Figure("delivery_ms", median(delivery), 250),
        Figure("worst_delivery_ms", max(delivery)),
        Figure("floor_chime_ms", median(floor)),
        Figure("hermes_ms", median(in_hermes)),
    ]
