"""What Kai's two conversation agents share."""

from abc import abstractmethod
from collections.abc import AsyncIterator, Callable
from typing import Literal, override

from homeassistant.components import conversation
from homeassistant.const import MATCH_ALL
from homeassistant.helpers import intent

from . import KaiConfigEntry
from .base.wording import async_get_words
from .voice.brain import Problem
from .voice.text_stream import TextStream


class AnswerError(Exception):
    """There is no answer. The message is what to say instead."""


async def _deltas(
    text: TextStream,
) -> AsyncIterator[conversation.AssistantContentDeltaDict]:
    yield {"role": "assistant"}
    async for part in text.read():
        yield {"content": part}


class StreamingAgent(conversation.ConversationEntity):
    """Streams an answer that is written in parts into the chat log."""

    _attr_name = None
    _attr_supports_streaming = True
    _entry: KaiConfigEntry

    @property
    @override
    def supported_languages(self) -> Literal["*"]:
        """Return every language, since the brain decides."""
        return MATCH_ALL

    @abstractmethod
    async def _async_answer(
        self,
        user_input: conversation.ConversationInput,
        chat_log: conversation.ChatLog,
        write: Callable[[str], None],
    ) -> None:
        """Write the answer, or raise AnswerError."""

    @override
    async def _async_handle_message(
        self, user_input: conversation.ConversationInput, chat_log: conversation.ChatLog
    ) -> conversation.ConversationResult:
        text = TextStream()
        answering = self._entry.async_create_background_task(
            self.hass,
            self._async_answer(user_input, chat_log, text.write),
            "kai typed turn",
        )
        answering.add_done_callback(lambda _: text.end())
        try:
            async for _ in chat_log.async_add_delta_content_stream(
                self.entity_id, _deltas(text)
            ):
                pass
            if answering.cancelled():
                speech = async_get_words(self.hass)(
                    f"problem.{Problem.RESTARTED}.speech"
                )
                raise AnswerError(speech)  # noqa: TRY301
            answering.result()
        except AnswerError as err:
            response = intent.IntentResponse(user_input.language)
            response.async_set_error(
                intent.IntentResponseErrorCode.FAILED_TO_HANDLE, str(err)
            )
            return conversation.ConversationResult(response, chat_log.conversation_id)
        finally:
            answering.cancel()
        return conversation.async_get_result_from_chat_log(user_input, chat_log)
