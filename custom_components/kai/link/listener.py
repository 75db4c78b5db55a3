"""The port that sticks dial."""

import asyncio
from collections.abc import Callable
import os

from homeassistant.core import HomeAssistant

from ..base.repairs import Repair
from .connection import Connection, Peer

RETRY_S = 30
MAX_STRANGERS = 64
# ESPHome's TCP client speaks IPv4 alone.
_EVERY_ADDRESS = "0.0.0.0"


class Listener:
    """Accepts connections, and keeps trying for as long as the port is taken."""

    def __init__(
        self, hass: HomeAssistant, port: int, find_peer: Callable[[str], Peer | None]
    ) -> None:
        """Prepare to listen."""
        self._hass = hass
        self._port = port
        self._find_peer = find_peer
        self._server: asyncio.Server | None = None
        self._retrying: asyncio.Task[None] | None = None
        self._connections: list[Connection] = []

    async def async_start(self) -> None:
        """Open the port, or raise a repair."""
        if not await self._async_open():
            self._retrying = self._hass.async_create_background_task(
                self._async_retry(), "kai port"
            )

    async def async_stop(self) -> None:
        """Close the port and every connection."""
        if self._retrying is not None:
            self._retrying.cancel()
        if self._server is not None:
            self._server.close()
            for connection in self._connections.copy():
                connection.close("Kai is stopping")
            await self._server.wait_closed()

    async def _async_retry(self) -> None:
        while self._server is None:
            await asyncio.sleep(RETRY_S)
            await self._async_open()

    async def _async_open(self) -> bool:
        try:
            self._server = await self._hass.loop.create_server(
                lambda: Connection(self._find_peer, self._opened, self._closed),
                _EVERY_ADDRESS,
                self._port,
            )
        except OSError as err:
            Repair.PORT_IN_USE.async_set(
                self._hass,
                True,
                port=str(self._port),
                reason=os.strerror(err.errno or 0),
            )
            return False
        Repair.PORT_IN_USE.async_set(self._hass, False)
        return True

    def _opened(self, connection: Connection) -> None:
        self._connections.append(connection)
        strangers = [each for each in self._connections if not each.is_up]
        # The oldest goes, so that silent peers cannot keep a stick out.
        if len(strangers) > MAX_STRANGERS:
            strangers[0].close("too many handshakes")

    def _closed(self, connection: Connection) -> None:
        if connection in self._connections:
            self._connections.remove(connection)
