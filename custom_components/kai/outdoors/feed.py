"""A cache of one kind of reply, whose callers share a request and never wait long."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass
from datetime import datetime, timedelta

from homeassistant.core import HomeAssistant
from homeassistant.util import dt as dt_util
from lru import LRU

from ..base.const import DOMAIN
from .service import ServiceError

# Counted from the start of a request, so that a hang costs a question this only once.
# A question meets three services at most.
PATIENCE_S = 3.5
_LAST_LOOK_S = 0.2
CAPACITY = 32


@dataclass(frozen=True, slots=True)
class Copy[V]:
    """A reply, and when it came."""

    value: V
    fetched_at: datetime

    def is_within(self, age: timedelta) -> bool:
        """Return whether the copy is young. One from a clock since set back is not."""
        return abs(dt_util.utcnow() - self.fetched_at) < age


@dataclass(frozen=True, slots=True)
class _Request[V]:
    task: asyncio.Task[Copy[V] | ServiceError]
    deadline: float


class Feed[K: Hashable, V]:
    """The most recently used replies, by what was asked."""

    def __init__(
        self, hass: HomeAssistant, service: str, fetch: Callable[[K], Awaitable[V]]
    ) -> None:
        """Start empty."""
        self._hass = hass
        self._service = service
        self._fetch = fetch
        self._requests: dict[K, _Request[V]] = {}
        self._is_closed = False
        self.copies: LRU[K, Copy[V]] = LRU(CAPACITY)

    async def async_get(
        self, key: K, max_age: timedelta, *, patient: bool = False
    ) -> Copy[V]:
        """Return a young enough copy, else a new one, else an old one.

        A `patient` caller keeps nobody waiting, so it sees a slow request out.
        """
        held = self.copies.get(key)
        if held and held.is_within(max_age):
            return held
        if self._is_closed:
            raise ServiceError(self._service)
        request = self._requests.get(key) or self._start(key)
        left = max(request.deadline - self._hass.loop.time(), _LAST_LOOK_S)
        # Unlike awaiting the task, this leaves it running if the caller is cancelled.
        await asyncio.wait([request.task], timeout=None if patient else left)
        answered = request.task.done() and not request.task.cancelled()
        outcome = request.task.result() if answered else ServiceError(self._service)
        if isinstance(outcome, Copy):
            return outcome
        if held:
            return held
        raise outcome

    async def async_close(self) -> None:
        """Abandon the requests that are under way, and make no more."""
        self._is_closed = True
        if tasks := [request.task for request in self._requests.values()]:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)

    def _start(self, key: K) -> _Request[V]:
        task = self._hass.async_create_background_task(
            self._async_fetch(key), f"{DOMAIN} {self._service}", eager_start=False
        )
        self._requests[key] = _Request(task, self._hass.loop.time() + PATIENCE_S)
        return self._requests[key]

    async def _async_fetch(self, key: K) -> Copy[V] | ServiceError:
        try:
            copy = self.copies[key] = Copy(await self._fetch(key), dt_util.utcnow())
        except ServiceError as err:
            # Returned, as every caller may have left and asyncio would then log it.
            return err
        finally:
            del self._requests[key]
        return copy
