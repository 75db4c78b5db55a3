"""Reads a request back on a stick, and waits for the hold of its side button."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Final

from homeassistant.core import HomeAssistant
from homeassistant.exceptions import HomeAssistantError

from ..agenda.approvals import Petition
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
        self._asking: asyncio.Task[bool] | None = None
        self._changed = asyncio.Event()

    @property
    def is_asking(self) -> bool:
        """Return whether a request waits, which news must not come before."""
        return self._asking is not None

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

    async def async_ask(self, request: Petition) -> bool:
        """Return whether the owner approved, having done what a yes sets off."""
        if not self._stick.settings.approvals:
            return False
        if self._asking is not None:
            # A hold that is meant for the owner's own request must approve no other.
            if request.on_yes is None:
                return False
            self._asking.cancel()
        asking = self._asking = self._hass.async_create_background_task(
            self._async_see_through(request), "kai approval", eager_start=False
        )
        try:
            await asyncio.wait([asking])
        finally:
            asking.cancel()
            if self._asking is asking:
                self._asking = self._verdict = self._turn_id = None
                self._stick.courier.async_attend()
        return not asking.cancelled() and asking.result()

    async def _async_see_through(self, request: Petition) -> bool:
        # The switch may be turned off in the meantime.
        if not (await self._async_ask(request) and self._stick.settings.approvals):
            return False
        if request.on_yes is not None:
            speech, card = await asyncio.shield(request.on_yes())
            if self._is_free:
                await self._async_tell(speech, card)
        return True

    async def _async_ask(self, request: Petition) -> bool:
        with suppress(TimeoutError):
            async with asyncio.timeout(STICK_PATIENCE_S):
                while not self._is_free:
                    self._changed.clear()
                    await self._changed.wait()
        if not self._is_free:
            return False
        errors: list[HomeAssistantError] = []

        async def read_back(turn: Turn) -> wire.Outcome:
            announcement = Announcement(text=request.speech)
            return await self._stick.dialogue.async_announce(
                announcement, errors, turn, request.card
            )

        turn, task = self._stick.async_start_own_turn(
            read_back, awaits_answer=False, wants_approval=True
        )
        self._turn_id, verdict = turn.id, self._hass.loop.create_future()
        self._verdict = verdict
        await asyncio.wait([task])
        # A screen may not hold all of a request, so one that was not spoken is denied.
        if errors or not turn.played.is_set():
            return False
        await asyncio.wait([verdict], timeout=HOLD_WITHIN_S)
        return verdict.done() and bool(verdict.result())

    @property
    def _is_free(self) -> bool:
        return self._stick.link is not None and not self._stick.is_busy

    async def _async_tell(self, speech: str, card: Card) -> None:
        announcement = Announcement(text=speech, chime=False)
        work = partial(
            self._stick.dialogue.async_deliver, announcement, card, asyncio.Event()
        )
        _, task = self._stick.async_start_own_turn(work, awaits_answer=False)
        await asyncio.wait([task])

    def _decide(self, is_yes: bool) -> None:
        if self._verdict is not None and not self._verdict.done():
            self._verdict.set_result(is_yes)
