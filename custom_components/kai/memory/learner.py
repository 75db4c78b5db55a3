"""When a conversation ends, has Hermes find the facts in the owner's own lines."""

import asyncio
from collections import deque
from datetime import timedelta
from functools import partial
import logging
from typing import Final

from homeassistant.core import CALLBACK_TYPE, HomeAssistant, callback
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers.event import async_call_later

from ..base.rate import HourlyCap
from ..hermes import Cause, Gateway, HermesError, async_learning_prompt, read_lesson
from .facts import Facts

_LOGGER = logging.getLogger(__name__)

CONVERSATION_ENDS_AFTER: Final = timedelta(seconds=60)
RUNS_AN_HOUR: Final = 12
_TRY_AGAIN_AFTER = timedelta(minutes=10)
_MOST_LINES = 50
_MOST_FACTS_SENT = 200
_LIMIT_S = 300
_WORTH_TRYING_AGAIN = (Cause.UNREACHABLE, Cause.LOST, Cause.TIMED_OUT)
# Where the owner has allowed it, Hermes may note things for itself. That reads nothing.
_HARMLESS_TOOLS = frozenset({"memory"})


class Learner:
    """Lines wait in memory alone. Those past the hourly cap go with a later run."""

    def __init__(self, hass: HomeAssistant, gateway: Gateway, facts: Facts) -> None:
        """Start with no lines."""
        self._hass = hass
        self._gateway = gateway
        self._facts = facts
        self._cap = HourlyCap(RUNS_AN_HOUR)
        self._lines: dict[str, deque[str]] = {}
        self._timers: dict[str, CALLBACK_TYPE] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._unsubscribe = facts.on_forget.async_add(self._drop)

    @callback
    def async_hear(self, owner: str, line: str) -> None:
        """Take something that the owner said."""
        self._lines.setdefault(owner, deque(maxlen=_MOST_LINES)).append(line)
        self._wait(owner, CONVERSATION_ENDS_AFTER)

    @callback
    def async_close(self) -> None:
        """Drop what has not been learnt."""
        self._unsubscribe()
        for owner in [*self._lines]:
            self._drop(owner)
        for task in self._tasks:
            task.cancel()

    def _drop(self, owner: str) -> None:
        """Let go of lines that may hold what is being forgotten."""
        self._lines.pop(owner, None)
        self._timers.pop(owner, lambda: None)()

    def _wait(self, owner: str, delay: timedelta) -> None:
        self._timers.pop(owner, lambda: None)()
        self._timers[owner] = async_call_later(
            self._hass, delay, partial(self._ended, owner)
        )

    @callback
    def _ended(self, owner: str, _now: object) -> None:
        if not self._cap.take():
            self._wait(owner, _TRY_AGAIN_AFTER)
            return
        task = self._hass.async_create_background_task(
            self._async_learn(owner, [*self._lines.pop(owner)]), "kai learning"
        )
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _async_learn(self, owner: str, lines: list[str]) -> None:
        facts, edition = self._facts, self._facts.edition(owner)
        known = [fact["text"] for fact in facts.of(owner)[:_MOST_FACTS_SENT]]
        prompt = async_learning_prompt(self._hass, lines, known, facts.brief(owner))
        try:
            outcome = await self._gateway.async_run(prompt, _LIMIT_S)
            # What a run has read on the web could have put words in the owner's mouth.
            if outcome.tools is not None and outcome.tools <= _HARMLESS_TOOLS:
                lesson = read_lesson(outcome.output)
                await facts.async_learn(
                    owner, edition, lines, lesson.facts, lesson.brief
                )
        except HermesError as err:
            _LOGGER.debug("Nothing was learnt: %s", err.cause)
            if err.cause in _WORTH_TRYING_AGAIN and edition == facts.edition(owner):
                self._lines[owner] = deque(
                    [*lines, *self._lines.get(owner, ())], _MOST_LINES
                )
                self._wait(owner, _TRY_AGAIN_AFTER)
        except HomeAssistantError:
            _LOGGER.warning("What was learnt could not be saved")
