"""The turns that are asked from the dashboard card, and how many there may be."""

import asyncio
from collections import defaultdict
from functools import partial
from typing import Final

from homeassistant.core import Context, HomeAssistant, callback

from ..base.rate import HourlyCap
from ..link import wire
from ..link.browser import BrowserLink
from ..link.codec import PCM
from .assistant import Assistant
from .dialogue import Dialogue
from .turn import Turn

# Wall tablets often share a user.
MAX_TURNS_AT_ONCE: Final = 4
MAX_TURNS_AN_HOUR: Final = 300
# Each turn has a link of its own, so its id tells nothing.
_TURN = 1


class Browsers:
    """Runs each user's turns."""

    def __init__(self, hass: HomeAssistant, assistant: Assistant) -> None:
        """Start with no turn."""
        self._hass = hass
        self._assistant = assistant
        self._running: dict[BrowserLink, asyncio.Task[None]] = {}
        self._caps = defaultdict[str, HourlyCap](partial(HourlyCap, MAX_TURNS_AN_HOUR))

    @callback
    def async_start(
        self, link: BrowserLink, context: Context, credit: int, typed: str | None
    ) -> bool:
        """Start a turn, spoken or typed. Return False if its user has had too many."""
        user_id = link.connection.user.id
        at_once = sum(
            it.connection.user.id == user_id and not task.cancelling()
            for it, task in self._running.items()
        )
        if at_once >= MAX_TURNS_AT_ONCE or not self._caps[user_id].take():
            return False
        turn = Turn(self._hass, link, wire.Start(_TURN, credit), lambda: None, PCM)
        if typed is not None:
            turn.receive(wire.End(_TURN))
        link.open(turn.receive, partial(self._cancel, link))
        dialogue = Dialogue(self._hass, self._assistant, user_id)
        task = self._running[link] = self._hass.async_create_background_task(
            turn.async_run(partial(dialogue.async_answer_user, context, typed)),
            "kai turn",
        )
        task.add_done_callback(partial(self._ended, link))
        return True

    async def async_stop(self) -> None:
        """End every turn, and wait for its brain to let go."""
        running = {**self._running}
        for link in running:
            link.close("Kai stopped")
        if running:
            await asyncio.wait(running.values())

    def _cancel(self, link: BrowserLink) -> None:
        if task := self._running.get(link):
            task.cancel()

    def _ended(self, link: BrowserLink, _task: asyncio.Task[None]) -> None:
        """Let go of a turn, and so of its audio."""
        del self._running[link]
        link.close("the turn is over")
