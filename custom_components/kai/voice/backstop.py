"""The card for a question that a model answered without calling the tool."""

import asyncio
from contextlib import suppress
import re

from homeassistant.core import HomeAssistant
from homeassistant.exceptions import HomeAssistantError

from ..base.wording import Words
from ..tools.place_and_day import is_a_day
from ..tools.registry import TOOLS
from ..tools.sentences import async_match_sentence
from ..tools.tool import Use
from ..tools.toolbox import Toolbox

# The turn's end waits for the card, so a slow service loses it.
TIMEOUT_S = 3
_LONGEST_DAY_WORDS = 5


class Backstop:
    """Shows the card that the tool would have. It only reads, and says nothing."""

    def __init__(
        self, hass: HomeAssistant, toolbox: Toolbox, previous: Use | None
    ) -> None:
        """Stand behind one turn."""
        self._hass = hass
        self._toolbox = toolbox
        self._previous = previous
        self._task: asyncio.Task[None] | None = None

    def start(self, heard: str) -> None:
        """Look for a card, now that the model has answered."""
        toolbox = self._toolbox
        if heard and toolbox.has_screen and not (self._task or toolbox.has_used_tool):
            self._task = self._hass.async_create_background_task(
                self._async_supply(heard), "kai backstop", eager_start=False
            )

    async def async_finish(self, heard: str) -> None:
        """Wait for the card, which must arrive before the turn ends."""
        self.start(heard)
        if self._task is not None:
            await self._task

    def cancel(self) -> None:
        """Make sure that no card lands on the next question."""
        if self._task is not None:
            self._task.cancel()

    async def _async_supply(self, heard: str) -> None:
        toolbox, words = self._toolbox, self._toolbox.words
        subject = next((name for name, it in words.subjects if it.search(heard)), None)
        if subject is None and self._previous is None:
            return
        use = await async_match_sentence(self._hass, heard, words, self._previous)
        if use is None and subject is not None:
            use = _guess(subject, heard, words)
        if use is None or use.tool.acts:
            return
        with suppress(HomeAssistantError, TimeoutError):
            async with asyncio.timeout(TIMEOUT_S):
                result = await use.tool.async_call(toolbox.caller, use.args)
            if not toolbox.has_used_tool:
                toolbox.last_use = use
                toolbox.show(result.card)


def _guess(subject: str, heard: str, words: Words) -> Use | None:
    """Read a looser question, unless it may be about another place."""
    tokens = re.findall(r"[\w']+", heard)
    day = next(
        (
            piece
            for length in range(_LONGEST_DAY_WORDS, 0, -1)
            for start in range(len(tokens) - length + 1)
            if is_a_day(piece := " ".join(tokens[start : start + length]))
        ),
        "",
    )
    if words.not_here.search(" ".join(tokens).replace(day, "")):
        return None
    return Use(TOOLS[subject], {"day": day})
