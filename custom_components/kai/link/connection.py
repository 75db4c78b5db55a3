"""One TCP connection from a stick: the Noise handshake, then messages."""

import asyncio
from collections.abc import Callable
import logging
import socket
from typing import Protocol, cast, override

from cryptography.exceptions import InvalidTag

# The library imports its backend on first use, which would be in the event loop.
import noise.backends.default  # noqa: F401
from noise.connection import NoiseConnection
from noise.exceptions import NoiseInvalidMessage, NoiseValueError

from . import wire

_LOGGER = logging.getLogger(__name__)

HANDSHAKE_TIMEOUT_S = 3
FRAME_TIMEOUT_S = 5
# A stick that loses power says no goodbye. The kernel notices in about 90 s.
_KEEPALIVE = (
    (socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1),
    (socket.IPPROTO_TCP, socket.TCP_KEEPIDLE, 60),
    (socket.IPPROTO_TCP, socket.TCP_KEEPINTVL, 10),
    (socket.IPPROTO_TCP, socket.TCP_KEEPCNT, 3),
)


class Peer(Protocol):
    """The paired stick that a connection claims to come from."""

    @property
    def key(self) -> bytes | None:
        """Return the key that it must prove to hold, or None to refuse it."""

    def link_up(self, link: Connection) -> None:
        """Take a connection that has proved itself, and welcome it."""

    def link_down(self, link: Connection) -> None:
        """Learn that such a connection is gone."""

    def receive(self, message: wire.Message) -> None:
        """Take a message. Raising WireError ends the connection."""


class Connection(asyncio.Protocol):
    """Trusts nothing until the handshake is done, and ends on the first fault."""

    _transport: asyncio.Transport
    _noise: NoiseConnection
    _peer: Peer

    def __init__(
        self,
        find_peer: Callable[[str], Peer | None],
        on_opened: Callable[[Connection], None],
        on_closed: Callable[[Connection], None],
    ) -> None:
        """Wait for a hello."""
        self.key: bytes | None = None
        self.is_up = False
        self._find_peer = find_peer
        self._on_opened = on_opened
        self._on_closed = on_closed
        self._read_frame = self._read_hello
        self._buffer = bytearray()
        self._deadline: asyncio.TimerHandle | None = None

    def send(self, *messages: bytes) -> None:
        """Send messages in as few frames as hold them."""
        if not messages or not self.is_up:
            return
        bodies = [b""]
        for message in messages:
            if len(bodies[-1]) + len(message) > wire.MAX_PLAINTEXT:
                bodies.append(b"")
            bodies[-1] += message
        self._transport.write(
            b"".join(wire.frame(self._noise.encrypt(body)) for body in bodies)
        )

    def close(self, reason: str) -> None:
        """End the connection now."""
        _LOGGER.debug(
            "Connection from %s ends: %s",
            self._transport.get_extra_info("peername"),
            reason,
        )
        self._transport.abort()
        self._set_deadline(None)
        self._on_closed(self)
        if self.is_up:
            self.is_up = False
            self._peer.link_down(self)

    @override
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        """Give the peer a short time to prove itself."""
        self._transport = cast(asyncio.Transport, transport)
        for option in _KEEPALIVE:
            transport.get_extra_info("socket").setsockopt(*option)
        self._set_deadline(HANDSHAKE_TIMEOUT_S)
        self._on_opened(self)

    @override
    def connection_lost(self, exc: Exception | None) -> None:
        """Tell the stick, if this was its link."""
        self.close(str(exc or "closed"))

    @override
    def data_received(self, data: bytes) -> None:
        """Read every whole frame."""
        self._buffer += data
        try:
            while not self._transport.is_closing() and (
                body := wire.take_frame(self._buffer)
            ):
                self._read_frame(body)
                if self.is_up:
                    self._set_deadline(None)
        except wire.WireError as err:
            self.close(str(err))
        if self.is_up and self._buffer and self._deadline is None:
            self._set_deadline(FRAME_TIMEOUT_S)

    def _read_hello(self, body: bytes) -> None:
        peer = self._find_peer(wire.read_hello(body))
        if peer is None or (key := peer.key) is None:
            raise wire.WireError("not a paired stick")
        self._peer, self.key = peer, key
        self._noise = NoiseConnection.from_name(wire.NOISE_PROTOCOL)
        self._noise.set_as_initiator()
        self._noise.set_psks(key)
        self._noise.set_prologue(wire.PROLOGUE_PREFIX + body)
        self._noise.start_handshake()
        self._transport.write(wire.frame(bytes(self._noise.write_message())))
        self._read_frame = self._read_handshake

    def _read_handshake(self, body: bytes) -> None:
        try:
            self._noise.read_message(body)
        except (InvalidTag, NoiseValueError, ValueError) as err:
            raise wire.WireError("wrong key") from err
        if self._peer.key != self.key:
            raise wire.WireError("unpaired during the handshake")
        self._read_frame = self._read_messages
        self.is_up = True
        self._peer.link_up(self)

    def _read_messages(self, body: bytes) -> None:
        try:
            plaintext = self._noise.decrypt(body)
        except NoiseInvalidMessage as err:
            raise wire.WireError("a frame does not decrypt") from err
        for message in wire.read_messages(plaintext):
            if self.is_up:
                self._peer.receive(message)

    def _set_deadline(self, seconds: float | None) -> None:
        if self._deadline is not None:
            self._deadline.cancel()
            self._deadline = None
        if seconds is not None:
            self._deadline = asyncio.get_running_loop().call_later(
                seconds, self.close, "timed out"
            )
