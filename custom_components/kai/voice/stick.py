"""A stick: its link, when it has one, and its current turn."""

import asyncio
from datetime import datetime
from functools import partial
from itertools import cycle
import logging
from typing import Any

from homeassistant.components.assist_satellite import SatelliteBusyError
from homeassistant.core import HomeAssistant, callback
from homeassistant.exceptions import HomeAssistantError
from homeassistant.util import dt as dt_util

from ..base.const import DOMAIN
from ..base.listeners import Listeners
from ..base.settings import Settings, StickSettings
from ..link import wire
from ..link.connection import Connection
from ..link.pairing import Pairing
from .announcement import Announcement
from .assistant import Assistant
from .brain import Problem
from .dialogue import Dialogue
from .phase import Phase
from .turn import Turn, Work

_LOGGER = logging.getLogger(__name__)

ANSWER_WAIT_S = 30
# A stick that nobody uses still learns of new settings and gets a new almanac.
_WAKE_AFTER_S = 12 * 3600


def _error(
    key: str, kind: type[HomeAssistantError] = HomeAssistantError
) -> HomeAssistantError:
    return kind(translation_domain=DOMAIN, translation_key=key)


class Stick:
    """Starts a turn at each press, and is the `Peer` of the stick's connections."""

    def __init__(
        self,
        hass: HomeAssistant,
        pairing: Pairing,
        assistant: Assistant,
        settings: Settings,
    ) -> None:
        """Start with no link."""
        self.pairing = pairing
        self._dialogue = Dialogue(hass, assistant, pairing.device_id)
        self.status: wire.Status | None = None
        self.last_seen: datetime | None = None
        self.on_phase = Listeners[[]]()
        self.on_status = Listeners[[]]()
        self.on_button = Listeners[[wire.Button]]()
        self._hass = hass
        self._settings = settings
        self._link: Connection | None = None
        self._turn: Turn | None = None
        self._task: asyncio.Task[None] | None = None
        self._own_turns = cycle(wire.HA_TURNS)
        self._almanac: wire.Almanac | None = None
        self._held_almanac_id: int | None = None

    @property
    def key(self) -> bytes | None:
        """Return the key that the stick must prove to hold."""
        return self.pairing.key

    @property
    def phase(self) -> Phase:
        """Return where the stick's latest turn stands."""
        return self._turn.phase if self._turn else Phase.OVER

    @property
    def settings(self) -> StickSettings:
        """Return the stick's settings."""
        return self._settings.of(self.pairing.device_id)

    async def async_change(self, **changes: Any) -> None:
        """Change settings. A sleeping stick gets them when it wakes."""
        await self._settings.async_change(self.pairing.device_id, **changes)
        if self._link is not None:
            self._link.send(self._settings_message())

    @callback
    def async_set_almanac(self, almanac: wire.Almanac) -> None:
        """Take the almanac that the stick should hold."""
        self._almanac = almanac
        self._send_almanac()

    @callback
    def async_check_pairing(self) -> None:
        """Cut the stick off if it was deleted, disabled or given another key."""
        if self._link is not None and self._link.key != self.key:
            self._link.close("no longer paired")

    async def async_announce(self, announcement: Announcement) -> None:
        """Return once the stick has played it, or its owner has pressed the button."""
        await self._async_play(self._free_link(), announcement, awaits_answer=False)

    async def async_open(self, opening: Announcement, instructions: str | None) -> None:
        """Say the first line of a conversation."""
        link = self._free_link(to_listen=True)
        # The owner may reply before the line has ended, so the brain learns it first.
        with self._dialogue.opening(opening.text, instructions):
            await self._async_play(link, opening, awaits_answer=True)

    async def async_ask(self, question: Announcement) -> str:
        """Play a question, and return the owner's words."""
        link = self._free_link(to_listen=True)
        answer = self._dialogue.awaited = self._hass.loop.create_future()
        try:
            await self._async_play(link, question, awaits_answer=True)
            await asyncio.wait([answer], timeout=ANSWER_WAIT_S)
            # An answer may be under way, and what follows it needs the stick free.
            if self._task is not None:
                await asyncio.wait([self._task])
        finally:
            self._dialogue.awaited = None
        if not answer.done():
            raise _error("no_answer")
        return str(answer.result())

    def link_up(self, link: Connection) -> None:
        """Take the stick's newest connection."""
        old, self._link = self._link, link
        if old is not None:
            old.close("the stick dialled again")
        _LOGGER.debug("Stick %s is linked", self.pairing.mac)
        self._held_almanac_id = None
        # In one frame, so that a stick knows its microphone is off before it sends.
        link.send(wire.welcome(), self._settings_message())
        self._note_seen()

    def link_down(self, link: Connection) -> None:
        """End the turn that was on this connection."""
        self._end_turn()
        if link is self._link:
            self._link = None
            self._note_seen()

    def receive(self, message: wire.Message) -> None:
        """Start, feed or end a turn, or take what the stick says of itself."""
        match message:
            case wire.Status():
                self.status, self._held_almanac_id = message, message.almanac_id
                self._note_seen()
                self._send_almanac()
            case wire.Button():
                self.on_button.notify(message)
            case wire.Start() if self.settings.microphone:
                self._start_turn(message, self._dialogue.async_answer)
            case wire.Start():
                # A stick that has just woken records before it learns of its settings.
                refuse = partial(self._dialogue.async_explain, Problem.MICROPHONE_OFF)
                self._start_turn(message, refuse)
            case _ if self._turn is None or message.turn != self._turn.id:
                pass
            case wire.Cancel() if self._turn is not None:
                self._turn.was_cancelled = True
                self._end_turn()
            case _ if self._turn is not None:
                self._turn.receive(message)

    def _free_link(self, *, to_listen: bool = False) -> Connection:
        """Return the link for a turn of HA's, or raise why there cannot be one."""
        if self._link is None:
            raise _error("stick_asleep")
        if not self.settings.speaker:
            raise _error("stick_silenced")
        if to_listen and not self.settings.microphone:
            raise _error("stick_deafened")
        if self._turn is not None or self._dialogue.awaited is not None:
            raise _error("stick_busy", SatelliteBusyError)
        return self._link

    async def _async_play(
        self, link: Connection, announcement: Announcement, *, awaits_answer: bool
    ) -> None:
        start = wire.Start(next(self._own_turns), credit=0)
        link.send(wire.announce(start.turn, awaits_answer=awaits_answer))
        errors: list[HomeAssistantError] = []
        work = partial(self._dialogue.async_announce, announcement, errors)
        turn, task = self._start_turn(start, work)
        await asyncio.wait([task])
        if errors:
            raise errors[0]
        if turn.was_cancelled:
            if turn.accepted.is_set():
                raise _error("stick_failed")
            raise _error("stick_refused")
        if turn.played.is_set():
            return
        if not link.is_up:
            raise _error("stick_lost")
        # The owner pressed the button, which counts if there was something to hush.
        if not turn.accepted.is_set():
            raise _error("stick_busy", SatelliteBusyError)

    def _start_turn(
        self, start: wire.Start, work: Work
    ) -> tuple[Turn, asyncio.Task[None]]:
        assert self._link is not None
        self._end_turn()
        turn = self._turn = Turn(self._hass, self._link, start, self.on_phase.notify)
        self.on_phase.notify()
        task = self._task = self._hass.async_create_background_task(
            turn.async_run(work), "kai turn"
        )
        task.add_done_callback(self._turn_ended)
        return turn, task

    def _end_turn(self) -> None:
        if self._turn is not None and self._task is not None:
            self._task.cancel()
            self._turn.end()
            self._turn = self._task = None

    def _turn_ended(self, task: asyncio.Task[None]) -> None:
        """Let go of a turn, and so of its audio."""
        if task is self._task:
            self._turn = self._task = None
        self._send_almanac()

    def _note_seen(self) -> None:
        self.last_seen = dt_util.utcnow()
        self.on_status.notify()

    def _settings_message(self) -> bytes:
        now = int(dt_util.utcnow().timestamp())
        return wire.settings(self.settings, _WAKE_AFTER_S, now)

    def _send_almanac(self) -> None:
        almanac, link = self._almanac, self._link
        if almanac is None or link is None or self._turn is not None:
            return
        if self._held_almanac_id not in (None, almanac.id):
            self._held_almanac_id = almanac.id
            link.send(*almanac.messages)
