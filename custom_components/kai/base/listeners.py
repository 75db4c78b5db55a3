"""Telling whoever is interested that something changed."""

from collections.abc import Callable

from homeassistant.core import CALLBACK_TYPE, callback


class Listeners[**P]:
    """Callbacks that belong to one object, and so need no dispatcher's name."""

    def __init__(self) -> None:
        """Start with none."""
        self._listeners: list[Callable[P, None]] = []

    @callback
    def async_add(self, listener: Callable[P, None]) -> CALLBACK_TYPE:
        """Add a listener, and return what removes it."""
        self._listeners.append(listener)
        return lambda: self._listeners.remove(listener)

    def notify(self, *args: P.args, **kwargs: P.kwargs) -> None:
        """Call each listener."""
        for listener in self._listeners:
            listener(*args, **kwargs)
