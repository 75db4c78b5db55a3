"""Has Hermes check the watches whose condition is in words."""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterable
from datetime import datetime, timedelta
from typing import Final

from homeassistant.core import HomeAssistant
from homeassistant.util import dt as dt_util

from ..base.wording import async_get_words
from ..hermes import Cause, Gateway, HermesError, async_watch_prompt, read_finding
from .items import Item
from .telling import clipped

CHECK_EVERY: Final = timedelta(hours=1)
FAILURES_TO_GIVE_UP: Final = 6
_LIMIT_S = 300
# Of the hour's scheduled runs, these are kept for briefings, which cannot wait.
_FOR_BRIEFINGS = 8


class Scout:
    """Checks one watch at a time, the one that has waited longest."""

    def __init__(
        self,
        hass: HomeAssistant,
        gateway: Gateway | None,
        report: Callable[[Item, str, str | None], None],
    ) -> None:
        """Take what ends a watch with a finding, and with the cause if it failed."""
        self._hass = hass
        self._gateway = gateway
        self._report = report
        self._checked_at: dict[Item, datetime] = {}
        self._failures = Counter[Item]()
        self._doubts: dict[Item, Cause] = {}
        self._task: asyncio.Task[None] | None = None

    def look(self, items: Iterable[Item]) -> None:
        """Start a check, if one is due and none is under way."""
        now, never = dt_util.utcnow(), dt_util.utc_from_timestamp(0)
        self._checked_at = {it: self._checked_at.get(it, never) for it in items}
        self._failures = Counter({it: self._failures[it] for it in self._checked_at})
        self._doubts = {
            it: why for it, why in self._doubts.items() if it in self._checked_at
        }
        due = [
            it for it, at in self._checked_at.items() if abs(now - at) >= CHECK_EVERY
        ]
        if not due or (self._task and not self._task.done()):
            return
        item, gateway = min(due, key=self._checked_at.__getitem__), self._gateway
        if gateway is None:
            self._give_up(item, Cause.REMOVED)
        elif gateway.schedule_cap.take(reserve=_FOR_BRIEFINGS):
            self._checked_at[item] = now
            self._task = self._hass.async_create_background_task(
                self._async_check(gateway, item),
                "kai watch in words",
                eager_start=False,
            )
        else:
            self._doubts |= dict.fromkeys(due, Cause.CAPPED)

    def end(self, item: Item) -> bool:
        """Report a watch whose last check told nothing, or return False."""
        if cause := self._doubts.get(item):
            self._give_up(item, cause)
        return cause is not None

    def stop(self) -> None:
        """Abandon the check that is under way."""
        if self._task is not None:
            self._task.cancel()

    async def _async_check(self, gateway: Gateway, item: Item) -> None:
        try:
            outcome = await gateway.async_run(
                async_watch_prompt(self._hass, item.message), _LIMIT_S
            )
            finding = read_finding(outcome.output)
        except HermesError as err:
            self._failures[item] += 1
            self._doubts[item] = err.cause
            if self._failures[item] >= FAILURES_TO_GIVE_UP:
                self._give_up(item, err.cause)
        else:
            self._failures[item] = 0
            self._doubts.pop(item, None)
            if finding.met:
                self._report(item, finding.why, None)

    def _give_up(self, item: Item, cause: Cause) -> None:
        words = async_get_words(self._hass)
        why = cause.say(words)
        self._report(
            item,
            words("watch.given_up", condition=clipped(item.message), why=why),
            cause.value,
        )
