"""A store whose writes can be confirmed."""

from collections.abc import Mapping
from typing import Any, override

from homeassistant.core import HomeAssistant
from homeassistant.helpers.storage import Store

from .const import DOMAIN
from .errors import failure


class DurableStore[T: Mapping[str, Any]](Store[T]):
    """HA's own store logs a failed write and returns as if it had worked."""

    def __init__(self, hass: HomeAssistant, name: str) -> None:
        """Keep a file that only HA's user can read, synced at each write."""
        super().__init__(
            hass,
            1,
            f"{DOMAIN}.{name}",
            private=True,
            atomic_writes=True,
            serialize_in_event_loop=False,
        )
        self._written: object = None

    async def async_commit(self, data: T) -> None:
        """Return once the data is on disk, or raise. It must not change meanwhile."""
        not_saved = failure("not_saved")
        # While HA stops, it would only promise to write later.
        if self.hass.is_stopping:
            raise not_saved
        try:
            await self.async_save(data)
        except OSError as err:
            raise not_saved from err
        if self._written is not data:
            raise not_saved

    @override
    async def _async_write_data(self, data: dict[str, Any]) -> None:
        await super()._async_write_data(data)
        self._written = data["data"]
