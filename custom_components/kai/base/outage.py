"""Logging an outside service's outage once, and its end."""

import logging

_LOGGER = logging.getLogger(__name__)


class Outage:
    """Follows one service."""

    def __init__(self, name: str) -> None:
        """Take the service to be up."""
        self._name = name
        self._is_on = False

    def begin(self, reason: str) -> None:
        """Note a failure. The reason must hold nothing private."""
        if not self._is_on:
            _LOGGER.info("%s is unavailable: %s", self._name, reason)
        self._is_on = True

    def end(self) -> None:
        """Note a success."""
        if self._is_on:
            _LOGGER.info("%s is back", self._name)
        self._is_on = False
