"""Kai as a conversation agent, so that Assist can type to it."""

from collections.abc import Callable
from typing import override

from homeassistant.components import conversation
from homeassistant.const import MATCH_ALL
from homeassistant.core import HomeAssistant
from homeassistant.exceptions import ServiceValidationError
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from . import KaiConfigEntry
from .entity import KaiEntity
from .hermes_agent import HermesAgent
from .options import hermes_subentry
from .streaming_agent import AnswerError, StreamingAgent
from .tools.toolbox import Toolbox
from .voice.brain import BrainError, PartialReply

PARALLEL_UPDATES = 0


async def async_setup_entry(
    hass: HomeAssistant,
    entry: KaiConfigEntry,
    async_add_entities: AddConfigEntryEntitiesCallback,
) -> None:
    """Add Kai's agent, and Hermes's if it is set up."""
    async_add_entities([KaiAgent(entry)])
    if (gateway := entry.runtime_data.kit.hermes) and (
        hermes := hermes_subentry(entry)
    ):
        agent = HermesAgent(entry, hermes.subentry_id, gateway)
        async_add_entities([agent], config_subentry_id=hermes.subentry_id)


class _TypedReply(PartialReply):
    """A reply of which only the text is wanted."""

    def __init__(self, write: Callable[[str], None]) -> None:
        self._write = write

    @override
    def add_caption(self, text: str) -> None:
        self._write(text)


class KaiAgent(KaiEntity, StreamingAgent):
    """Answers typed questions with the same brains and guard as a stick has."""

    _attr_supported_features = conversation.ConversationEntityFeature.CONTROL

    def __init__(self, entry: KaiConfigEntry) -> None:
        """Name the agent after its service device."""
        super().__init__(entry, "agent")
        self._entry = entry

    @override
    async def _async_answer(
        self,
        user_input: conversation.ConversationInput,
        chat_log: conversation.ChatLog,
        write: Callable[[str], None],
    ) -> None:
        toolbox = Toolbox(
            self.hass,
            device_id=user_input.device_id,
            context=user_input.context,
            language=None if user_input.language == MATCH_ALL else user_input.language,
        )
        try:
            # The client names both the device and the conversation.
            toolbox.caller = await toolbox.caller.async_confined(acts=False)
        except ServiceValidationError as err:
            raise AnswerError(str(err)) from err
        try:
            await self._entry.runtime_data.assistant.async_answer(
                f"{user_input.context.user_id}/{chat_log.conversation_id}",
                user_input.text,
                toolbox,
                _TypedReply(write),
                user_input.extra_system_prompt,
            )
        except BrainError as err:
            raise AnswerError(toolbox.words(f"problem.{err.problem}.speech")) from err
        toolbox.on_heard.notify()
