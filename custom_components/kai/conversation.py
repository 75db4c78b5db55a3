"""Kai as a conversation agent, so that Assist can type to it."""

from collections.abc import AsyncIterator
from typing import Literal, override

from homeassistant.components import conversation
from homeassistant.const import MATCH_ALL
from homeassistant.core import HomeAssistant
from homeassistant.helpers import intent
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from . import KaiConfigEntry
from .entity import KaiEntity
from .tools.toolbox import Toolbox
from .voice.brain import BrainError, PartialReply, Problem
from .voice.text_stream import TextStream

PARALLEL_UPDATES = 0


async def async_setup_entry(
    hass: HomeAssistant,
    entry: KaiConfigEntry,
    async_add_entities: AddConfigEntryEntitiesCallback,
) -> None:
    """Add the agent."""
    async_add_entities([KaiAgent(entry)])


class _TypedReply(TextStream, PartialReply):
    """A reply of which only the text is wanted."""

    @override
    def add_caption(self, text: str) -> None:
        self.write(text)

    async def deltas(self) -> AsyncIterator[conversation.AssistantContentDeltaDict]:
        yield {"role": "assistant"}
        async for text in self.read():
            yield {"content": text}


class KaiAgent(KaiEntity, conversation.ConversationEntity):
    """Answers typed questions with the same brains and guard as a stick has."""

    _attr_name = None
    _attr_supported_features = conversation.ConversationEntityFeature.CONTROL
    _attr_supports_streaming = True

    def __init__(self, entry: KaiConfigEntry) -> None:
        """Name the agent after its service device."""
        super().__init__(entry, "agent")
        self._entry = entry

    @property
    @override
    def supported_languages(self) -> Literal["*"]:
        """Return every language, since the brain decides."""
        return MATCH_ALL

    @override
    async def _async_handle_message(
        self, user_input: conversation.ConversationInput, chat_log: conversation.ChatLog
    ) -> conversation.ConversationResult:
        """Stream the answer into the chat log."""
        toolbox = Toolbox(
            self.hass,
            device_id=user_input.device_id,
            context=user_input.context,
            language=None if user_input.language == MATCH_ALL else user_input.language,
        )
        reply = _TypedReply()
        answering = self._entry.async_create_background_task(
            self.hass,
            self._entry.runtime_data.assistant.async_answer(
                chat_log.conversation_id,
                user_input.text,
                toolbox,
                reply,
                user_input.extra_system_prompt,
            ),
            "kai typed turn",
        )
        answering.add_done_callback(lambda _: reply.end())
        try:
            async for _ in chat_log.async_add_delta_content_stream(
                self.entity_id, reply.deltas()
            ):
                pass
            if answering.cancelled():
                raise BrainError(Problem.RESTARTED)  # noqa: TRY301
            answering.result()
        except BrainError as err:
            response = intent.IntentResponse(user_input.language)
            response.async_set_error(
                intent.IntentResponseErrorCode.FAILED_TO_HANDLE,
                toolbox.words(f"problem.{err.problem}.speech"),
            )
            return conversation.ConversationResult(response, chat_log.conversation_id)
        finally:
            answering.cancel()
        toolbox.on_heard.notify()
        return conversation.async_get_result_from_chat_log(user_input, chat_log)
