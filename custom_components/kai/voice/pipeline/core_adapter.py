"""The parts of HA's conversation code that are private, or differ by version."""

from contextlib import AbstractContextManager
import inspect
from typing import Any

from homeassistant.components import conversation
from homeassistant.components.conversation.agent_manager import get_agent_manager
from homeassistant.core import HomeAssistant
from homeassistant.helpers import area_registry as ar, chat_session, llm

from ...base.const import DOMAIN

# HA 2026.12 wants a context here, and 2026.10 does not take one.
_SESSION_TAKES_CONTEXT = (
    "context" in inspect.signature(chat_session.async_get_chat_session).parameters
)


def async_get_chat_session(
    hass: HomeAssistant, user_input: conversation.ConversationInput
) -> AbstractContextManager[chat_session.ChatSession]:
    """Open the chat session of a question."""
    extra = {"context": user_input.context} if _SESSION_TAKES_CONTEXT else {}
    return chat_session.async_get_chat_session(
        hass, user_input.conversation_id, **extra
    )


async def async_foresee(
    hass: HomeAssistant, user_input: conversation.ConversationInput
) -> list[tuple[str, dict[str, Any] | None]]:
    """Return each intent, with its slots, that HA's own agent might run for a text.

    The agent takes no filter for its looser matchers, so they are run here first.
    An intent that was only half understood, and so will not run, has None for slots.
    """
    agent = get_agent_manager(hass).default_agent
    assert agent is not None
    assert user_input.conversation_id is not None
    intents = []

    found = await agent.async_debug_recognize(user_input)
    if found and "intent" in found:
        slots = {name: slot["value"] for name, slot in found["details"].items()}
        intents.append((found["intent"]["name"], slots if found["match"] else None))

    gazetteer = agent._gazetteer  # noqa: SLF001
    if gazetteer.supports(user_input.language):
        area_id = llm.async_get_match_preferences(
            hass, user_input.as_llm_context(DOMAIN)
        ).area_id
        _, reading = await gazetteer.async_interpret(
            user_input.text,
            user_input.conversation_id,
            ar.async_get(hass).async_get_area(area_id or ""),
        )
        if reading.accepted:
            intents += [(frame.intent, dict(frame.slots)) for frame in reading.frames]
    return intents
