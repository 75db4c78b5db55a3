"""The rig's child processes, none of which outlives it."""

import asyncio
from contextlib import suppress
import os
import socket

HOST = "127.0.0.1"
PATIENCE = 90
"""Seconds to wait for anything. Generous, since only a failure takes this long."""

_STOP_SECONDS = 15
_POLL_SECONDS = 0.05


class RigError(RuntimeError):
    """A part of the rig did not do what it was asked."""


def tied(*command):
    """Return the command such that the kernel ends it with us, however we end."""
    return "setpriv", "--pdeathsig", "KILL", *command


def free_port():
    with socket.socket() as probe:
        probe.bind((HOST, 0))
        return probe.getsockname()[1]


async def until(check, waiting_for):
    """Await `check()` until it gives something true, and return that."""
    try:
        async with asyncio.timeout(PATIENCE):
            while not (result := await check()):  # noqa: ASYNC110
                await asyncio.sleep(_POLL_SECONDS)
    except TimeoutError:
        raise RigError(f"Gave up waiting for {waiting_for}") from None
    return result


class Server:
    """A program that listens on a port. Its output is appended to a log."""

    def __init__(self, name, command, *, port, log, env):
        self.name = name
        self.port = port
        self.log = log
        self._command = command
        self._env = os.environ | env
        self._process = None

    @property
    def pid(self):
        return self._process.pid

    async def __aenter__(self):
        try:
            await self.start()
        except BaseException:
            await self.kill()
            raise
        return self

    async def __aexit__(self, *_):
        await self.kill()

    async def start(self):
        with self.log.open("ab") as log:
            self._process = await asyncio.create_subprocess_exec(
                *tied(*self._command),
                env=self._env,
                cwd=self.log.parent,
                stdin=asyncio.subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                # Ctrl-C is for the parent, which then stops its children in order.
                start_new_session=True,
            )
        await until(self._is_listening, f"{self.name} to listen")

    async def stop(self):
        """Ask the program to end, so that it saves its state."""
        self._process.terminate()
        async with asyncio.timeout(_STOP_SECONDS):
            await self._process.wait()

    async def kill(self):
        if self._process:
            with suppress(ProcessLookupError):
                self._process.kill()
            await self._process.wait()

    async def _is_listening(self):
        if self._process.returncode is not None:
            tail = "\n".join(self.log.read_text().splitlines()[-20:])
            raise RigError(f"{self.name} ended as it started:\n{tail}")
        try:
            _, writer = await asyncio.open_connection(HOST, self.port)
        except ConnectionError:
            return False
        writer.close()
        return True
