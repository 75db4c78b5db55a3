"""Reads a request back on a stick, and waits for the hold of its side button."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Final

from homeassistant.core import HomeAssistant

from ..agenda.approvals import Request
from ..base.card import Card
from ..link import wire
from .announcement import Announcement
from .turn import Turn

if TYPE_CHECKING:
    from .stick import Stick

# The stick allows 15 s, and this a little more for its word to arrive.
HOLD_WITHIN_S: Final = 17
# Long enough for a stick that sleeps to wake for its task.
STICK_PATIENCE_S: Final = 45


class Approver:
    """One request at a time. Only the stick's own verdict on that turn is a yes."""

    def __init__(self, hass: HomeAssistant, stick: Stick) -> None:
        """Ask nothing yet."""
        self._hass = hass
        self._stick = stick
        self._turn_id: int | None = None
        self._verdict: asyncio.Future[bool] | None = None
        self._lock = asyncio.Lock()
        self._changed = asyncio.Event()

    @property
    def is_asking(self) -> bool:
        """Return whether a request waits, which news must not come before."""
        return self._lock.locked()

    def take(self, verdict: wire.Verdict) -> None:
        """Take the stick's verdict."""
        if verdict.turn == self._turn_id:
            self._decide(verdict.approved == 1)

    def refuse(self) -> None:
        """Take a press to talk, a ring or a lost link as no."""
        self._decide(False)

    def look(self) -> None:
        """Learn that the stick may have come free."""
        self._changed.set()

    async def async_ask(self, request: Request) -> bool:
        """Return whether the owner approved, having done what a yes sets off."""
        if self.is_asking or not self._stick.settings.approvals:
            return False
        try:
            async with self._lock:
                is_yes = await self._async_ask(request)
                # The switch may have been turned off in the meantime.
                is_yes = is_yes and self._stick.settings.approvals
                if is_yes and request.on_yes is not None:
                    speech, card = await request.on_yes()
                    if self._is_free:
                        await asyncio.wait([self._play(speech, card)[1]])
                return is_yes
        finally:
            self._verdict = self._turn_id = None
            self._stick.courier.async_attend()

    async def _async_ask(self, request: Request) -> bool:
        with suppress(TimeoutError):
            async with asyncio.timeout(STICK_PATIENCE_S):
                while not self._is_free:
                    self._changed.clear()
                    await self._changed.wait()
        if not self._is_free:
            return False
        turn, task = self._play(request.speech, request.card, wants_approval=True)
        self._turn_id, verdict = turn.id, self._hass.loop.create_future()
        self._verdict = verdict
        await asyncio.wait([task])
        if not turn.played.is_set():
            return False
        await asyncio.wait([verdict], timeout=HOLD_WITHIN_S)
        return verdict.done() and bool(verdict.result())

    @property
    def _is_free(self) -> bool:
        return self._stick.link is not None and not self._stick.is_busy

    def _play(
        self, speech: str, card: Card, *, wants_approval: bool = False
    ) -> tuple[Turn, asyncio.Task[None]]:
        announcement = Announcement(text=speech, chime=wants_approval)
        work = partial(
            self._stick.dialogue.async_deliver, announcement, card, asyncio.Event()
        )
        return self._stick.async_start_own_turn(
            work, awaits_answer=False, wants_approval=wants_approval
        )

    def _decide(self, is_yes: bool) -> None:
        if self._verdict is not None and not self._verdict.done():
            self._verdict.set_result(is_yes)
