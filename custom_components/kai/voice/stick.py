"""A stick: its link, when it has one, and its current turn."""

import asyncio
from collections.abc import Callable
import logging

from homeassistant.core import CALLBACK_TYPE, HomeAssistant, callback

from ..link import wire
from ..link.connection import Connection
from ..link.pairing import Pairing
from .assistant import Assistant
from .phase import Phase
from .turn import Turn

_LOGGER = logging.getLogger(__name__)


class Stick:
    """Starts a turn at each press, and is the `Peer` of the stick's connections."""

    def __init__(
        self, hass: HomeAssistant, pairing: Pairing, assistant: Assistant
    ) -> None:
        """Start with no link."""
        self.pairing = pairing
        self._hass = hass
        self._assistant = assistant
        self._link: Connection | None = None
        self._turn: Turn | None = None
        self._task: asyncio.Task[None] | None = None
        self._listeners: list[Callable[[], None]] = []

    @property
    def key(self) -> bytes | None:
        """Return the key that the stick must prove to hold."""
        return self.pairing.key

    @property
    def is_linked(self) -> bool:
        """Return whether the stick can be reached."""
        return self._link is not None

    @property
    def phase(self) -> Phase:
        """Return where the stick's latest turn stands."""
        return self._turn.phase if self._turn else Phase.OVER

    @callback
    def async_subscribe(self, listener: Callable[[], None]) -> CALLBACK_TYPE:
        """Call a listener when the link or the phase changes."""
        self._listeners.append(listener)
        return lambda: self._listeners.remove(listener)

    @callback
    def async_check_pairing(self) -> None:
        """Cut the stick off if it was deleted, disabled or given another key."""
        if self._link is not None and self._link.key != self.key:
            self._link.close("no longer paired")

    def link_up(self, link: Connection) -> None:
        """Take the stick's newest connection."""
        old, self._link = self._link, link
        if old is not None:
            old.close("the stick dialled again")
        _LOGGER.debug("Stick %s is linked", self.pairing.mac)
        self._notify()

    def link_down(self, link: Connection) -> None:
        """End the turn that was on this connection."""
        self._end_turn()
        if link is self._link:
            self._link = None
            self._notify()

    def receive(self, message: wire.Message) -> None:
        """Start, feed or end a turn."""
        if isinstance(message, wire.Start):
            self._start_turn(message)
        elif self._turn is None or message.turn != self._turn.id:
            return
        elif isinstance(message, wire.Cancel):
            self._end_turn()
        else:
            self._turn.receive(message)

    def _start_turn(self, start: wire.Start) -> None:
        assert self._link is not None
        self._end_turn()
        self._turn = Turn(self._hass, self._link, start, self._notify)
        self._notify()
        self._task = self._hass.async_create_background_task(
            self._turn.async_run(self._assistant, self.pairing.device_id), "kai turn"
        )
        self._task.add_done_callback(self._forget_turn)

    def _end_turn(self) -> None:
        if self._turn is not None and self._task is not None:
            self._task.cancel()
            self._turn.end()
            self._forget_turn(self._task)

    def _forget_turn(self, task: asyncio.Task[None]) -> None:
        """Let go of a turn, and so of its audio."""
        if task is self._task:
            self._turn = self._task = None

    def _notify(self) -> None:
        for listener in self._listeners:
            listener()
