"""Opening a chat session, which differs between HA's versions."""

from contextlib import AbstractContextManager
import inspect

from homeassistant.components import conversation
from homeassistant.core import HomeAssistant
from homeassistant.helpers.chat_session import ChatSession, async_get_chat_session

# HA 2026.12 wants a context, and 2026.10 does not take one.
_TAKES_CONTEXT = "context" in inspect.signature(async_get_chat_session).parameters


def async_open_session(
    hass: HomeAssistant, user_input: conversation.ConversationInput
) -> AbstractContextManager[ChatSession]:
    """Open the chat session of a question."""
    extra = {"context": user_input.context} if _TAKES_CONTEXT else {}
    return async_get_chat_session(hass, user_input.conversation_id, **extra)
