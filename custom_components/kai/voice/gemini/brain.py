"""Gemini Live as a brain: a socket for each turn, and another if that one fails."""

import asyncio
from collections.abc import Callable, Coroutine
import logging
import math
import time
from typing import Any

from google.genai import types
from homeassistant.core import HomeAssistant

from ..brain import Problem, Reply, Request
from .attempt import Attempt
from .client import LiveClient
from .declarations import Declarations
from .failures import SocketError
from .settings import GeminiSettings
from .transcript import Transcript

_LOGGER = logging.getLogger(__name__)

# The owner is waiting, and a pipeline can take over, so there are few and short.
RETRY_DELAYS = (0.0, 0.25)
# Short, because a passing limit on the model is easily mistaken for Search's.
SEARCH_REST_SECONDS = 900.0


class GeminiBrain:
    """Answers any number of questions at once."""

    def __init__(
        self,
        hass: HomeAssistant,
        settings: GeminiSettings,
        on_tokens: Callable[[int], None],
        on_search: Callable[[bool], None],
    ) -> None:
        """Build the client. This reads files, so call it in an executor."""
        self._hass = hass
        self._settings = settings
        self._on_tokens = on_tokens
        self._on_search = on_search
        self._client = LiveClient(settings)
        self._declarations = Declarations(
            types.Behavior.NON_BLOCKING
            if settings.thinks_aloud
            else types.Behavior.BLOCKING
        )
        self._search_rests_until = -math.inf
        self._tasks: set[asyncio.Task[None]] = set()
        self._closed = False

    async def answer(self, request: Request, reply: Reply) -> None:
        """Answer one question, or raise BrainError."""
        attempts: list[Attempt] = []
        try:
            await self._answer(request, reply, attempts)
        finally:
            if tokens := sum(attempt.usage.tokens for attempt in attempts):
                self._on_tokens(tokens)

    async def async_close(self) -> None:
        """End every turn, and wait for the sockets to close."""
        self._closed = True
        for task in self._tasks:
            # A second cancellation would cut short a socket's close.
            if not task.cancelling():
                task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self._hass.async_add_executor_job(self._client.close)

    async def _answer(
        self, request: Request, reply: Reply, attempts: list[Attempt]
    ) -> None:
        functions = self._declarations.declare(request.toolbox)
        heard = Transcript(reply.add_heard)
        delays = iter(RETRY_DELAYS)
        search = wants_search = (
            self._settings.search and time.monotonic() >= self._search_rests_until
        )
        while not self._closed:
            config = self._client.configure(
                request.instructions,
                [function.declaration for function in functions.values()],
                search=search,
                history=bool(request.history),
            )
            attempt = Attempt(
                request,
                reply,
                heard=heard,
                functions=functions,
                spawn=self._spawn,
                await_playback=self._awaits_playback(request),
            )
            attempts.append(attempt)
            try:
                return await attempt.run(self._client, config)
            except SocketError as err:
                if attempt.has_begun:
                    raise
                if err.problem is Problem.QUOTA and search:
                    # Missing Search quota looks like any other, and is not billed.
                    search = False
                    attempts.pop()
                elif err.transient and (delay := next(delays, None)) is not None:
                    await asyncio.sleep(delay)
                else:
                    raise
                _LOGGER.debug("Asking again after %s", err.problem)
            finally:
                if wants_search and attempt.has_begun:
                    self._note_search(available=search)
        raise SocketError(Problem.GEMINI_FAILED)

    def _awaits_playback(self, request: Request) -> bool:
        """Text is wanted at once, unless only turnComplete tells that it is all."""
        return not isinstance(request.question, str) or self._settings.thinks_aloud

    def _note_search(self, *, available: bool) -> None:
        if not available:
            self._search_rests_until = time.monotonic() + SEARCH_REST_SECONDS
        self._on_search(available)

    def _spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = self._hass.async_create_background_task(
            work, "Kai Gemini turn", eager_start=False
        )
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task
