"""Following a run to its end.

The event stream tells at once, but cannot be reopened. Polling always tells.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import aclosing, suppress
from dataclasses import dataclass

from .client import HermesClient
from .errors import Cause, HermesError
from .lockdown import Lockdown
from .messages import Approval, Ending, Text, ToolStart

POLL_S = 1.0
# Long enough for Hermes to restart, and say whether it still has the run.
OUTAGE_S = 60.0
# How long the stream may lag behind a poll that has seen the end.
DRAIN_S = 1.0
_WORTH_WAITING_OUT = (Cause.UNREACHABLE, Cause.NOT_HERMES, Cause.BUSY, Cause.FAILED)


@dataclass(frozen=True, slots=True)
class Outcome:
    """What a completed run gave. The output is still to be read, and may be rubbish."""

    output: str
    # None if any of the stream was missed: then the run may have used anything.
    tools: frozenset[str] | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Observer:
    """Who hears of a run's progress, for as long as the stream is up."""

    on_text: Callable[[str], None] | None = None
    on_tool: Callable[[str], None] | None = None
    # Runs beside the stream, and is cancelled if the run ends. Without it, it is no.
    on_approval: Callable[[Approval], Awaitable[bool]] | None = None


async def async_follow(
    client: HermesClient,
    run_id: str,
    lockdown: Lockdown,
    observer: Observer | None = None,
) -> Outcome:
    """Wait for a run to complete, and stop it if it starts a tool that is not allowed.

    There is no time limit, and cancelling this leaves the run going, so that it
    outlives a restart of HA. Only a run's first follower learns all of its tools.
    """
    follower = _Follower(client, run_id, lockdown, observer or Observer())
    try:
        ending, tools = await follower.async_wait()
    except HermesError as err:
        if err.cause is Cause.UNLOCKED:
            with suppress(HermesError):
                await client.async_stop(run_id)
        raise
    if ending.failure is Cause.STOPPED and await _async_has_gone(client, run_id):
        raise HermesError(Cause.LOST)
    if ending.failure:
        raise HermesError(ending.failure)
    return Outcome(ending.output, tools)


async def _async_has_gone(client: HermesClient, run_id: str) -> bool:
    """Return whether a run was cancelled because Hermes was shutting down.

    Hermes 0.19 says the same as when someone stops a run, and hangs up just after.
    """
    await asyncio.sleep(POLL_S)
    try:
        await client.async_status(run_id)
    except HermesError as err:
        return err.cause in (Cause.UNREACHABLE, Cause.LOST)
    return False


class _Follower:
    def __init__(
        self, client: HermesClient, run_id: str, lockdown: Lockdown, observer: Observer
    ) -> None:
        self._client = client
        self._run_id = run_id
        self._lockdown = lockdown
        self._observer = observer
        self._tools: set[str] = set()
        self._group = asyncio.TaskGroup()
        self._deciding: list[asyncio.Task[None]] = []
        self._undecided = 0
        self._requests_overlap = False

    async def async_wait(self) -> tuple[Ending, frozenset[str] | None]:
        """Return the ending, with the tools if the stream lasted that long."""
        try:
            async with self._group:
                stream = self._group.create_task(self._async_read_stream())
                poll = self._group.create_task(self._async_poll())
                await asyncio.wait((stream, poll), return_when=asyncio.FIRST_COMPLETED)
                await asyncio.wait((stream,), timeout=DRAIN_S)
                streamed = stream.result() if stream.done() else None
                ending = streamed or await poll
                for task in (stream, poll, *self._deciding):
                    task.cancel()
        except* HermesError as errors:
            raise errors.exceptions[0] from None
        return ending, frozenset(self._tools) if streamed else None

    async def _async_poll(self) -> Ending:
        loop = asyncio.get_running_loop()
        last_heard = loop.time()
        while True:
            try:
                if ending := await self._client.async_status(self._run_id):
                    return ending
                last_heard = loop.time()
            except HermesError as err:
                is_long = loop.time() - last_heard > OUTAGE_S
                if is_long or err.cause not in _WORTH_WAITING_OUT:
                    raise
            await asyncio.sleep(POLL_S)

    async def _async_read_stream(self) -> Ending | None:
        """Pass events on, and return the ending, or None if the stream breaks first."""
        try:
            async with aclosing(self._client.async_events(self._run_id)) as events:
                async for event in events:
                    match event:
                        case Ending():
                            return event
                        case Text(delta) if self._observer.on_text:
                            self._observer.on_text(delta)
                        case ToolStart(name):
                            self._note_tool(name)
                        case Approval():
                            self._note_request(event)
        except HermesError as err:
            if err.cause is Cause.UNLOCKED:
                raise
        return None

    def _note_tool(self, name: str) -> None:
        if not self._lockdown.permits(name):
            raise HermesError(Cause.UNLOCKED, tool=name)
        self._tools.add(name)
        if self._observer.on_tool:
            self._observer.on_tool(name)

    def _note_request(self, approval: Approval) -> None:
        self._requests_overlap = self._undecided > 0
        self._undecided += 1
        self._deciding.append(self._group.create_task(self._async_decide(approval)))

    async def _async_decide(self, approval: Approval) -> None:
        """Answer a request. Those that overlap are all denied.

        Hermes 0.19 applies an answer to whichever has waited longest, so a yes to one
        that has since expired would allow another, which the owner never saw.
        """
        ask = self._observer.on_approval
        said_yes = (
            ask is not None and not self._requests_overlap and await ask(approval)
        )
        allow = said_yes and not self._requests_overlap
        self._undecided -= 1
        # If the answer does not arrive, Hermes gives up waiting, which denies.
        with suppress(HermesError):
            await self._client.async_answer(self._run_id, approval, allow=allow)
