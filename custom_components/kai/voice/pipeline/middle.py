"""From the words of a question to the words of its answer.

In order: the owner's sentence triggers, Kai's sentences, HA's intents behind the
guard, and the pipeline's agent.
"""

import asyncio
from collections.abc import Callable
from typing import Any

from hassil import RecognizeResult
from homeassistant.components import conversation
from homeassistant.components.assist_pipeline import Pipeline
from homeassistant.const import MATCH_ALL
from homeassistant.core import HomeAssistant
from homeassistant.exceptions import HomeAssistantError, ServiceValidationError
from homeassistant.helpers import intent

from ...tools import guard
from ...tools.sentences import async_match_sentence
from ..brain import BrainError, Problem, Request
from . import core_adapter
from .agents import async_find_model

# A local model on a small computer can think for a long time between two words.
AGENT_STALL_S = 120


async def async_respond(
    hass: HomeAssistant,
    pipeline: Pipeline,
    request: Request,
    text: str,
    say: Callable[[str], None],
) -> None:
    """Answer a question, saying each part of the answer as it comes."""
    language = pipeline.conversation_language
    if language == MATCH_ALL:
        language = pipeline.stt_language or pipeline.language
    user_input = conversation.ConversationInput(
        text=text,
        context=request.toolbox.context,
        conversation_id=request.conversation_id,
        device_id=request.toolbox.device_id,
        satellite_id=None,
        language=language,
        agent_id=pipeline.conversation_engine,
        extra_system_prompt=request.instructions,
    )
    try:
        async with asyncio.timeout(AGENT_STALL_S) as deadline:

            def say_in_time(part: str) -> None:
                if not deadline.expired():
                    deadline.reschedule(hass.loop.time() + AGENT_STALL_S)
                    say(part)

            await _Middle(hass, request, user_input, say_in_time).async_run()
    except TimeoutError as err:
        raise BrainError(Problem.AGENT_FAILED) from err


class _Middle:
    """Offers one question to each responder in turn."""

    def __init__(
        self,
        hass: HomeAssistant,
        request: Request,
        user_input: conversation.ConversationInput,
        say: Callable[[str], None],
    ) -> None:
        self._hass = hass
        self._history = request.history
        self._toolbox = request.toolbox
        self._input = user_input
        self._say = say
        self._role: str | None = None
        self._streamed = ""
        self._question_back: str | None = None

    async def async_run(self) -> None:
        with (
            core_adapter.async_get_chat_session(self._hass, self._input) as session,
            conversation.async_get_chat_log(
                self._hass, session, chat_log_delta_listener=self._on_delta
            ) as log,
        ):
            self._seed(log)
            try:
                speech = await self._async_try_without_model(log)
                if speech is None:
                    speech = await self._async_ask_agent()
            except guard.RefusedError as refusal:
                self._toolbox.show(refusal.card)
                speech = refusal.speech
        if not self._streamed.strip():
            self._say(speech.strip() or self._toolbox.words("done"))

    def _seed(self, log: conversation.ChatLog) -> None:
        """Give the agent Kai's history, which is bounded and has Gemini's turns."""
        del log.content[1:]
        for exchange in self._history:
            log.content += [
                conversation.UserContent(exchange.heard),
                conversation.AssistantContent(self._input.agent_id, exchange.said),
            ]
        log.async_add_user_content(conversation.UserContent(self._input.text))

    async def _async_try_without_model(self, log: conversation.ChatLog) -> str | None:
        hass, user_input = self._hass, self._input
        speech = await conversation.async_handle_sentence_triggers(
            hass, user_input, log
        )
        if speech is not None:
            return speech

        if match := await async_match_sentence(
            hass, user_input.text, self._toolbox.words
        ):
            try:
                return (await self._toolbox.async_run(*match)).speech
            except ServiceValidationError as err:
                # The sentence may only have looked like one of Kai's.
                self._question_back = str(err)
            except HomeAssistantError as err:
                return str(err)

        response = await conversation.async_handle_intents(
            hass, user_input, log, intent_filter=self._guard
        )
        return None if response is None else self._read(response)

    def _guard(self, result: RecognizeResult) -> bool:
        """Raise for an intent that the guard refuses, and filter out no other."""
        slots = {name: entity.value for name, entity in result.entities.items()}
        guard.async_check(self._hass, result.intent.name, slots, self._toolbox.words)
        return False

    async def _async_ask_agent(self) -> str:
        try:
            model = async_find_model(self._hass, self._input.agent_id)
        except BrainError as no_model:
            return await self._async_ask_built_in_agent(no_model)
        response = await self._async_converse(model)
        if response.error_code is not None:
            raise BrainError(Problem.AGENT_FAILED)
        return self._read(response)

    async def _async_ask_built_in_agent(self, no_model: BrainError) -> str:
        """Ask HA's own agent, which also knows looser wordings and "it"."""
        if self._question_back is not None:
            return self._question_back
        for name, slots in await core_adapter.async_foresee(self._hass, self._input):
            guard.async_check(self._hass, name, slots, self._toolbox.words)
        response = await self._async_converse(conversation.HOME_ASSISTANT_AGENT)
        if response.error_code is intent.IntentResponseErrorCode.NO_INTENT_MATCH:
            raise no_model
        return self._read(response)

    async def _async_converse(self, agent_id: str) -> intent.IntentResponse:
        user_input = self._input
        result = await conversation.async_converse(
            self._hass,
            user_input.text,
            user_input.conversation_id,
            user_input.context,
            user_input.language,
            agent_id,
            user_input.device_id,
            extra_system_prompt=user_input.extra_system_prompt,
        )
        return result.response

    def _read(self, response: intent.IntentResponse) -> str:
        self._toolbox.show_outcome(response)
        return str(response.speech.get("plain", {}).get("speech", ""))

    def _on_delta(self, _log: conversation.ChatLog, delta: dict[str, Any]) -> None:
        if role := delta.get("role"):
            self._role = role
        if self._role != "assistant":
            return
        # A second message, after a tool call, must not run into the first.
        gap = " " if role and self._streamed[-1:].strip() else ""
        if part := gap + (delta.get("content") or ""):
            self._streamed += part
            self._say(part)
