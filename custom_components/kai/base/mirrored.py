"""A file that is kept twice, so that damage to one copy loses nothing."""

from collections.abc import Callable, Mapping
from contextlib import suppress
import logging
from pathlib import Path
from typing import Any

from homeassistant.core import HomeAssistant
from homeassistant.exceptions import HomeAssistantError, UnsupportedStorageVersionError
from homeassistant.helpers.storage import STORAGE_DIR
from homeassistant.util import dt as dt_util

from .const import DOMAIN
from .durable import DurableStore
from .repairs import Repair

_LOGGER = logging.getLogger(__name__)

type _Data = Mapping[str, Any]


class MirroredStore[T]:
    """Writes the file and then its copy, and reads the first of them that is whole."""

    def __init__(
        self, hass: HomeAssistant, name: str, decode: Callable[[_Data], T]
    ) -> None:
        """Take what reads the stored data, and raises if its shape is wrong."""
        self._hass = hass
        self._decode = decode
        self._file = DurableStore[_Data](hass, name)
        self._copy = DurableStore[_Data](hass, f"{name}.copy")

    async def async_load(self) -> T | None:
        """Return what was stored. A damaged file is set aside and reported."""
        for store in (self._file, self._copy):
            try:
                # HA itself sets aside and reports a file that is not JSON.
                if (data := await store.async_load()) is None:
                    continue
                decoded = await self._hass.async_add_executor_job(self._decode, data)
            except UnsupportedStorageVersionError:
                raise
            except (
                AttributeError,
                HomeAssistantError,
                LookupError,
                TypeError,
                ValueError,
            ):
                await self._async_set_aside(Path(store.path))
                continue
            if store is self._copy:
                _LOGGER.warning("%s is restored from its copy", self._file.key)
                with suppress(HomeAssistantError):
                    await self._file.async_commit(data)
            return decoded
        return None

    async def async_commit(self, data: _Data) -> None:
        """Return once the data is on disk, or raise."""
        await self._file.async_commit(data)
        with suppress(HomeAssistantError):
            await self._copy.async_commit(data)

    async def async_remove(self) -> None:
        """Delete both."""
        await self._file.async_remove()
        await self._copy.async_remove()

    async def _async_set_aside(self, path: Path) -> None:
        kept = path.with_name(f"{path.name}.corrupt.{dt_util.utcnow():%Y%m%dT%H%M%S}")
        await self._hass.async_add_executor_job(path.rename, kept)
        Repair.DAMAGED_FILE.async_set(self._hass, True, path=str(kept))


def remove_damaged_files(hass: HomeAssistant) -> None:
    """Delete the files of Kai's that it or HA has set aside."""
    for path in Path(hass.config.path(STORAGE_DIR)).glob(f"{DOMAIN}.*.corrupt.*"):
        path.unlink()
