"""A turn's link to a browser: the wire format, inside HA's own authenticated socket."""

from base64 import b64encode
from collections.abc import Callable

from homeassistant.components.websocket_api import ActiveConnection
from homeassistant.core import HomeAssistant, callback

from . import wire


class BrowserLink:
    """One subscription. Messages come in binary frames, and go out in its events."""

    def __init__(self, connection: ActiveConnection, subscription: int) -> None:
        """Start closed."""
        self.connection = connection
        self._subscription = subscription
        self._receive: Callable[[wire.Message], None] | None = None
        self._on_close: Callable[[], object] = lambda: None

    def open(
        self, receive: Callable[[wire.Message], None], on_close: Callable[[], object]
    ) -> None:
        """Confirm the subscription, and tell the browser where to send."""
        connection = self.connection
        handler_id, unregister = connection.async_register_binary_handler(self._read)
        self._receive, self._on_close = receive, on_close

        # The handler outlasts the turn, as HA logs an error for a frame that has none.
        @callback
        def unsubscribe() -> None:
            unregister()
            self._shut()

        connection.subscriptions[self._subscription] = unsubscribe
        connection.send_result(self._subscription)
        connection.send_event(self._subscription, {"handler_id": handler_id})

    def send(self, *messages: bytes) -> None:
        """Send messages as one event. HA's socket sends nothing but text."""
        if messages and self._receive is not None:
            data = b64encode(b"".join(messages)).decode()
            self.connection.send_event(self._subscription, {"messages": data})

    def close(self, reason: str) -> None:
        """Tell the browser that the turn is over, and why."""
        if self._receive is not None:
            self.connection.send_event(self._subscription, {"closed": reason})
            self._shut()

    def _shut(self) -> None:
        on_close, self._on_close, self._receive = self._on_close, lambda: None, None
        on_close()

    @callback
    def _read(
        self, _hass: HomeAssistant, _connection: ActiveConnection, frame: bytes
    ) -> None:
        if (receive := self._receive) is None:
            return
        if len(frame) > wire.MAX_PLAINTEXT:
            self.close("a frame is too long")
            return
        try:
            for message in wire.read_messages(frame):
                receive(message)
        except wire.WireError as err:
            self.close(str(err))
