"""Plain sentences that reach a tool with no model."""

from typing import Any

from hassil import recognize_best
from homeassistant.core import HomeAssistant

from ..base.wording import Words
from .registry import TOOLS
from .tool import Tool

# Matching slows with length, and no sentence of Kai's is this long.
_MAX_CHARACTERS = 500


async def async_match_sentence(
    hass: HomeAssistant, text: str, words: Words
) -> tuple[Tool, dict[str, Any]] | None:
    """Return the tool that a sentence asks for, and its arguments."""
    if len(text) > _MAX_CHARACTERS:
        return None
    result = await hass.async_add_executor_job(recognize_best, text, words.sentences)
    if result is None:
        return None
    args = {name: entity.value for name, entity in result.entities.items()}
    return TOOLS[result.intent.name], args
