"""What HA's own agent would do with a text, found out without doing it.

The agent takes no filter for its looser matcher, which only a private name reaches.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from homeassistant.components import conversation
from homeassistant.components.conversation.agent_manager import get_agent_manager
from homeassistant.core import HomeAssistant
from homeassistant.helpers import area_registry as ar, llm

from ..base.const import DOMAIN


@dataclass(frozen=True, slots=True)
class Reading:
    """An intent that the agent reads in a text."""

    intent_type: str
    # None when the text was only half understood, so that the intent will not run.
    slots: Mapping[str, Any] | None
    # What it passed over in choosing a whole area: "garden" in "the garden light".
    ignored_words: tuple[str, ...] = ()


async def async_foresee(
    hass: HomeAssistant, user_input: conversation.ConversationInput
) -> list[Reading]:
    """Return the agent's readings of a text."""
    agent = get_agent_manager(hass).default_agent
    assert agent is not None
    readings = []

    found = await agent.async_debug_recognize(user_input)
    if found and "intent" in found:
        name = found["intent"]["name"]
        if found["match"]:
            slots = {slot: each["value"] for slot, each in found["details"].items()}
            return [Reading(name, slots)]
        readings.append(Reading(name, None))

    gazetteer = agent._gazetteer  # noqa: SLF001
    if not gazetteer.supports(user_input.language):
        return readings
    llm_context = user_input.as_llm_context(DOMAIN)
    area_id = llm.async_get_match_preferences(hass, llm_context).area_id
    _, loose = await gazetteer.async_interpret(
        user_input.text,
        user_input.conversation_id or "",
        ar.async_get(hass).async_get_area(area_id or ""),
    )
    for frame in loose.frames if loose.accepted else ():
        ignored = () if "name" in frame.slots else frame.unexplained_tokens
        words = tuple(loose.tokens[index].text for index in ignored)
        readings.append(Reading(frame.intent, frame.slots, words))
    return readings
