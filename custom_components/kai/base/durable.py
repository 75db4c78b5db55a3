"""A store whose writes can be confirmed."""

import asyncio
from collections.abc import Callable, Mapping
from typing import Any, override

from homeassistant.core import HomeAssistant
from homeassistant.helpers.storage import Store

from .const import DOMAIN
from .errors import failure
from .listeners import Listeners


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


class Kept[T: Mapping[str, Any]]:
    """A document that changes in memory only once the change is on disk."""

    def __init__(self, hass: HomeAssistant, name: str, empty: T) -> None:
        """Start empty."""
        self.data = empty
        self.store = DurableStore[T](hass, name)
        self.on_change = Listeners[[]]()
        self._hass = hass
        self._lock = asyncio.Lock()

    async def async_load(self) -> None:
        """Read what was stored."""
        self.data = await self.store.async_load() or self.data

    async def async_close(self) -> None:
        """Wait for a write that is under way, so that a reload reads it."""
        async with self._lock:
            pass

    async def async_change(self, changed: Callable[[T], T]) -> None:
        """Replace the document with what a function makes of it, or raise."""
        # An interruption must not come between the disk and the memory.
        await asyncio.shield(self._hass.async_create_task(self._async_write(changed)))

    async def _async_write(self, changed: Callable[[T], T]) -> None:
        async with self._lock:
            data = changed(self.data)
            await self.store.async_commit(data)
            self.data = data
        self.on_change.notify()
