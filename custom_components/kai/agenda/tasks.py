"""Runs the agenda's tasks on Hermes, and puts what comes of each in the inbox."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial
import logging
from typing import Any, Final

from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers.start import async_at_started
from homeassistant.util import dt as dt_util

from ..base.card import Card, Icon
from ..base.settings import HOUSEHOLD
from ..base.wording import async_get_words
from ..hermes import (
    RUN_TIMEOUT_S,
    Answer,
    Approval,
    Cause,
    Gateway,
    HermesError,
    Lockdown,
    Observer,
    async_task_prompt,
    read_answer,
)
from .agenda import Agenda
from .approvals import MAX_REQUEST_BYTES, Approvals, Petition
from .book import Book
from .items import Item, Kind, Message, Stage
from .telling import clipped

_LOGGER = logging.getLogger(__name__)

# A sleeping stick looks for a result this long after the question, and no more often.
COLLECTIONS: Final = tuple(
    timedelta(seconds=it) for it in (30, 60, 120, 240, 480, 1260)
)
LONGEST_QUEUE: Final = timedelta(hours=2)
# For a Hermes that starts with HA, as the add-on does.
START_PATIENCE_S = 60.0
START_RETRY_S = 2.0


class Tasks:
    """Keeps one worker for each task in the book, so a restart picks them all up."""

    def __init__(
        self,
        hass: HomeAssistant,
        agenda: Agenda,
        gateway: Gateway | None,
        approvals: Approvals,
        brief_of: Callable[[str], str],
    ) -> None:
        """Run nothing yet."""
        self._hass = hass
        self._agenda = agenda
        self._gateway = gateway
        self._approvals = approvals
        self._brief_of = brief_of
        self._workers: dict[str, asyncio.Task[None]] = {}
        self._run_ids: dict[str, str] = {}
        self._waiters: dict[str, asyncio.Future[Answer | Cause]] = {}
        self._cancel_start: Callable[[], None] = lambda: None
        self._unsubscribe: Callable[[], None] = lambda: None

    @callback
    def async_start(self) -> None:
        """Pick up the stored tasks, and each new one."""

        @callback
        def start(_hass: HomeAssistant) -> None:
            self._unsubscribe = self._agenda.ledger.on_change.async_add(
                self._follow_book
            )
            self._follow_book()

        # A result that landed sooner would find no automation to trigger.
        self._cancel_start = async_at_started(self._hass, start)

    async def async_close(self) -> None:
        """Stop following. The runs go on, for the next start to pick up."""
        self._cancel_start()
        self._unsubscribe()
        for waiter in self._waiters.values():
            _settle(waiter, Cause.HANDED_ON)
        for worker in self._workers.values():
            worker.cancel()
        await asyncio.gather(*self._workers.values(), return_exceptions=True)

    async def async_store_and_wait(
        self, item: Item, patience_s: float | None
    ) -> Answer | Cause:
        """Store a task, and return its result. One that comes too late is announced."""
        waiter = self._waiters[item.id] = self._hass.loop.create_future()
        try:
            await self._agenda.async_put(item)
            await asyncio.wait([waiter], timeout=patience_s)
        finally:
            del self._waiters[item.id]
        return waiter.result() if waiter.done() else Cause.HANDED_ON

    @callback
    def async_forget(self, owner: str) -> None:
        """Drop the conversations behind an owner's tasks, which may hold a fact."""
        for item in self._agenda.book.items.values():
            if item.task and item.task.history and owner in (HOUSEHOLD, item.owner):
                self._note(item, history=())

    def check_in_at(self, device_id: str) -> datetime | None:
        """Return when a sleeping stick should next look for a result."""
        now = dt_util.utcnow()
        moments = (
            item.stored_at + wait
            for item in self._agenda.book.items.values()
            if item.task
            and item.device_id == device_id
            and item.id not in self._waiters
            for wait in COLLECTIONS
        )
        # One that is seconds away would be missed while the stick is falling asleep.
        return min(
            (it for it in moments if it > now + COLLECTIONS[0] / 3), default=None
        )

    @callback
    def _follow_book(self) -> None:
        items = self._agenda.book.items
        for task_id in self._workers.keys() - items.keys():
            self._workers.pop(task_id).cancel()
            self._abandon(task_id)
            if waiter := self._waiters.get(task_id):
                _settle(waiter, Cause.STOPPED)
        for item in items.values():
            if item.task and item.id not in self._workers:
                self._workers[item.id] = self._hass.async_create_background_task(
                    self._async_work(item), "kai task", eager_start=False
                )

    async def _async_work(self, item: Item) -> None:
        outcome: Answer | Cause
        try:
            outcome = await self._async_answer(item)
        except HermesError as err:
            outcome = err.cause
        except TimeoutError:
            outcome = Cause.TIMED_OUT
        except Exception:
            # The owner is waiting, and must be told even so.
            _LOGGER.exception("Unexpected error in a task")
            outcome = Cause.FAILED
        self._abandon(item.id)
        waiter = self._waiters.get(item.id)
        fields = self._fields(item, outcome) | {"silent": waiter is not None}
        if waiter is not None and item.task and item.task.is_recall:
            fields["stage"] = Stage.DONE
        phone_at = (
            None
            if waiter
            else self._agenda.phone_time(item.device_id, is_urgent=item.urgent)
        )

        def land(book: Book) -> None:
            if current := book.items.get(item.id):
                book.fire(current, dt_util.utcnow(), phone_at, **fields)

        self._agenda.ledger.async_note(land)
        if waiter is not None:
            _settle(waiter, outcome)

    async def _async_answer(self, item: Item) -> Answer:
        """See a task through, and through one restart of Hermes."""
        assert item.task is not None
        if (gateway := self._gateway) is None:
            raise HermesError(Cause.REMOVED)
        observer = Observer(on_approval=partial(self._async_ask_leave, item))
        task = item.task
        while True:
            if task.run_id is None:
                run_id, lockdown = await self._async_start(gateway, item)
                self._note(item, run_id=run_id)
            else:
                run_id = self._run_ids[item.id] = task.run_id
                lockdown = await _async_patiently(gateway.async_check)
            try:
                async with asyncio.timeout(RUN_TIMEOUT_S):
                    outcome = await gateway.async_follow(run_id, lockdown, observer)
            except HermesError as err:
                # With tools that act, a second run could do a thing twice.
                if err.cause is not Cause.LOST or task.is_second_try or gateway.can_act:
                    raise
            else:
                del self._run_ids[item.id]
                return read_answer(outcome.output, item.message)
            task = replace(task, run_id=None, is_second_try=True)
            self._note(item, run_id=None, is_second_try=True)
            self._tell_of_retry(item)

    async def _async_start(self, gateway: Gateway, item: Item) -> tuple[str, Lockdown]:
        item = self._agenda.book.items.get(item.id, item)
        assert item.task is not None
        prompt = async_task_prompt(
            self._hass,
            item.message,
            item.task.history,
            self._brief_of(item.owner),
            from_memory=item.task.is_recall,
        )
        async with asyncio.timeout(LONGEST_QUEUE.total_seconds()):
            run_id, lockdown = await _async_patiently(
                partial(gateway.async_start, prompt)
            )
        self._run_ids[item.id] = run_id
        return run_id, lockdown

    async def _async_ask_leave(self, item: Item, approval: Approval) -> bool:
        words = async_get_words(self._hass)
        command, now = approval.command.strip(), dt_util.utcnow()
        # A line break would be read back as a space, and hide a second command.
        is_plain = command.isprintable() and len(command.encode()) <= MAX_REQUEST_BYTES
        if not is_plain or (not item.urgent and self._agenda.quiet.release(now) > now):
            return False
        card = Card(words("approval.card.hermes"), (command,), Icon.LOCK)
        request = Petition(words("approval.hermes", command=command), card)
        return await self._approvals.async_ask(item.device_id, request)

    def _fields(self, item: Item, outcome: Answer | Cause) -> dict[str, Any]:
        if isinstance(outcome, Answer):
            card = replace(outcome.card, icon=Icon.MAIL)
            return {
                "text": outcome.speech,
                "title": card.title,
                "card": card,
                "details": outcome.details,
            }
        words = async_get_words(self._hass)
        why, task = outcome.say(words), clipped(item.message)
        return {
            "text": words("hermes.failed", task=task, why=why),
            "card": Card(words("hermes.card.failed"), (why, task), Icon.ERROR),
            "failure": outcome.value,
        }

    def _tell_of_retry(self, item: Item) -> None:
        if item.id in self._waiters:
            return
        message = Message(
            kind=Kind.TASK,
            text=async_get_words(self._hass)(
                "hermes.again", task=clipped(item.message)
            ),
            owner=item.owner,
            device_id=item.device_id,
            due=dt_util.utcnow(),
            item_id=item.id,
        )
        self._agenda.ledger.async_note(
            lambda book: book.messages.update({message.id: message})
        )

    def _note(self, item: Item, **changes: Any) -> None:
        def change(book: Book) -> None:
            if (current := book.items.get(item.id)) and current.task:
                book.items[item.id] = replace(
                    current, task=replace(current.task, **changes)
                )

        self._agenda.ledger.async_note(change)

    def _abandon(self, task_id: str) -> None:
        if (run_id := self._run_ids.pop(task_id, None)) and self._gateway:
            self._gateway.abandon(run_id)


def _settle(waiter: asyncio.Future[Answer | Cause], outcome: Answer | Cause) -> None:
    if not waiter.done():
        waiter.set_result(outcome)


async def _async_patiently[T](call: Callable[[], Awaitable[T]]) -> T:
    """Make a call, waiting for a Hermes that is still starting."""
    loop = asyncio.get_running_loop()
    deadline = loop.time() + START_PATIENCE_S
    while True:
        try:
            return await call()
        except HermesError as err:
            if err.cause is not Cause.UNREACHABLE or loop.time() >= deadline:
                raise
        await asyncio.sleep(START_RETRY_S)
