"""The server's end of one socket."""

import asyncio
import json
import time

from .faults import Close, Fault

_MAX_REASON_BYTES = 123
_TIMER_SLACK = 0.002


async def sleep_until(moment):
    """Sleep to within microseconds, which the loop's timers alone do not."""
    if (wait := moment - time.monotonic() - _TIMER_SLACK) > 0:
        await asyncio.sleep(wait)
    while time.monotonic() < moment:
        pass


class Wire:
    """Sends as the real server does: JSON in binary frames."""

    def __init__(self, socket):
        self._socket = socket

    async def send(self, **message):
        await self._socket.send(json.dumps(message).encode())

    async def content(self, **content):
        await self.send(serverContent=content)

    async def close(self, code, reason):
        cut = reason.encode()[:_MAX_REASON_BYTES].decode(errors="ignore")
        await self._socket.close(code, cut)

    async def fail(self, fault):
        """Play a fault. Whatever it is, nothing else is sent afterwards."""
        if isinstance(fault, Close):
            await self.close(*fault.value)
        elif isinstance(fault, tuple):
            await self.close(*fault)
        elif fault is Fault.DROP:
            # A reset would discard frames that the client has not read yet.
            await (await self._socket.ping())
            self._socket.transport.abort()
        elif fault is Fault.CLOG:
            self._socket.transport.pause_reading()
        elif fault is Fault.GARBLE:
            await self._socket.send(b"<html>my private words</html>")
        await self._socket.wait_closed()
        raise self._socket.protocol.close_exc
