"""Asking a demo that is up in another terminal.

The socket has an abstract name, so it leaves no file behind however the demo ends,
and a test in its own network namespace cannot reach the user's demo.
"""

import asyncio
from base64 import b64decode, b64encode
from contextlib import closing, suppress
import errno
import hashlib
import json
import os
import socket
import struct

from tests.rig.paths import ROOT
from tests.rig.process import RigError

from .exchange import Exchange

_NAME = f"\0kai-demo-{os.getuid()}-{hashlib.sha256(bytes(ROOT)).hexdigest()[:16]}"
_CREDENTIALS = struct.Struct("iII")


def _is_same_user(writer):
    """Stand in for the permissions that an abstract socket does not have."""
    credentials = writer.get_extra_info("socket").getsockopt(
        socket.SOL_SOCKET, socket.SO_PEERCRED, _CREDENTIALS.size
    )
    _, user, _ = _CREDENTIALS.unpack(credentials)
    return user == os.getuid()


async def _send(writer, message):
    encoded = json.dumps(message, default=lambda it: {"base64": b64encode(it).decode()})
    writer.write(encoded.encode())
    writer.write_eof()
    await writer.drain()


async def _receive(reader):
    return json.loads(
        await reader.read(),
        object_hook=lambda it: b64decode(it["base64"]) if "base64" in it else it,
    )


def claim():
    """Return the listening socket. Questions wait in it until `serve` is called."""
    listener = socket.socket(socket.AF_UNIX)
    try:
        listener.bind(_NAME)
    except OSError as err:
        listener.close()
        if err.errno == errno.EADDRINUSE:
            raise RigError("The demo is already up. Ask it with --ask.") from None
        raise
    listener.listen()
    return listener


async def serve(listener, owner):
    """Answer other terminals until cancelled."""

    async def answer(reader, writer):
        with closing(writer), suppress(ConnectionError, json.JSONDecodeError):
            if not _is_same_user(writer):
                return
            try:
                outcome = vars(await owner.ask(await _receive(reader)))
            except RuntimeError as err:
                outcome = {"error": str(err)}
            await _send(writer, outcome)

    server = await asyncio.start_unix_server(answer, sock=listener)
    await server.serve_forever()


async def ask(question):
    """Return the running demo's Exchange, or None if no demo is up."""
    try:
        reader, writer = await asyncio.open_unix_connection(_NAME)
    except ConnectionRefusedError:
        return None
    with closing(writer):
        if not _is_same_user(writer):
            return None
        try:
            await _send(writer, question)
            outcome = await _receive(reader)
        except ConnectionError, json.JSONDecodeError:
            raise RigError("The demo stopped before it answered.") from None
    if "error" in outcome:
        raise RigError(outcome["error"])
    return Exchange(**outcome)
