"""What an Assist satellite does when asked: announce, open a conversation, or ask."""

import asyncio
from functools import partial
from typing import TYPE_CHECKING

from homeassistant.components.assist_satellite import SatelliteBusyError
from homeassistant.core import HomeAssistant
from homeassistant.exceptions import HomeAssistantError

from ..agenda.items import MAX_TEXT_CHARACTERS
from ..base.errors import failure, limited
from ..base.wording import async_get_words
from ..tools.inbox import async_post
from ..tools.kit import Kit
from ..tools.tool import Caller
from .announcement import Announcement

if TYPE_CHECKING:
    from .stick import Stick

ANSWER_WAIT_S = 30
# Why an announcement was not heard, where the inbox can still deliver it.
_OUT_OF_REACH = {
    "stick_asleep",
    "stick_silenced",
    "stick_busy",
    "stick_refused",
    "stick_lost",
}


class Announcer:
    """Plays at once on a stick that is awake and free."""

    def __init__(self, hass: HomeAssistant, stick: Stick, kit: Kit) -> None:
        """Serve one stick."""
        self._hass = hass
        self._stick = stick
        self._kit = kit

    async def async_announce(self, announcement: Announcement) -> None:
        """Return once the stick has played it, or it is stored in the inbox."""
        try:
            self._check_is_free()
            await self._async_play(announcement, awaits_answer=False)
        except HomeAssistantError as err:
            if err.translation_key not in _OUT_OF_REACH:
                raise
        else:
            return
        device_id, words = self._stick.pairing.device_id, async_get_words(self._hass)
        await async_post(
            Caller(
                self._hass,
                self._kit,
                words,
                self._kit.settings.owner(device_id),
                device_id,
            ),
            limited(announcement.text, MAX_TEXT_CHARACTERS),
            media_id=announcement.media_id,
        )

    async def async_open(self, opening: Announcement, instructions: str | None) -> None:
        """Say the first line of a conversation."""
        self._check_is_free(to_listen=True)
        # The owner may reply before the line has ended, so the brain learns it first.
        with self._stick.dialogue.opening(opening.text, instructions):
            await self._async_play(opening, awaits_answer=True)

    async def async_ask(self, question: Announcement) -> str:
        """Play a question, and return the owner's words."""
        self._check_is_free(to_listen=True)
        stick = self._stick
        answer = stick.dialogue.awaited = self._hass.loop.create_future()
        try:
            await self._async_play(question, awaits_answer=True)
            await asyncio.wait([answer], timeout=ANSWER_WAIT_S)
            # An answer may be under way, and what follows it needs the stick free.
            if stick.task is not None:
                await asyncio.wait([stick.task])
        finally:
            stick.dialogue.awaited = None
        if not answer.done():
            raise failure("no_answer")
        return str(answer.result())

    def _check_is_free(self, *, to_listen: bool = False) -> None:
        stick = self._stick
        if stick.link is None:
            raise failure("stick_asleep")
        if not stick.settings.speaker:
            raise failure("stick_silenced")
        if to_listen and not stick.settings.microphone:
            raise failure("stick_deafened")
        if stick.is_busy:
            raise failure("stick_busy", SatelliteBusyError)

    async def _async_play(
        self, announcement: Announcement, *, awaits_answer: bool
    ) -> None:
        stick, link = self._stick, self._stick.link
        errors: list[HomeAssistantError] = []
        work = partial(stick.dialogue.async_announce, announcement, errors)
        turn, task = stick.async_start_own_turn(work, awaits_answer=awaits_answer)
        await asyncio.wait([task])
        if errors:
            raise errors[0]
        if turn.was_cancelled:
            if turn.accepted.is_set():
                raise failure("stick_failed")
            raise failure("stick_refused")
        if turn.played.is_set():
            return
        if link is not stick.link:
            raise failure("stick_lost")
        # The owner pressed the button, which counts if there was something to hush.
        if not turn.accepted.is_set():
            raise failure("stick_busy", SatelliteBusyError)
