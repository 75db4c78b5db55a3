"""Hermes as a conversation agent, so that it can be a pipeline's brain."""

from collections.abc import Callable
from typing import override

from homeassistant.components import conversation
from homeassistant.helpers import device_registry as dr

from . import KaiConfigEntry
from .agenda.tasks import say_failure
from .base.card import Card, Icon
from .base.const import DOMAIN
from .base.plain import plain, split_sentences
from .base.wording import async_get_words
from .hermes import (
    Gateway,
    HermesError,
    Observer,
    async_chat_prompt,
    read_text,
)
from .streaming_agent import AnswerError, StreamingAgent
from .tools.toolbox import Toolbox
from .voice.pipeline.agents import HERMES_AGENT_SUFFIX

_LIMIT_S = 180
_MOST_SPOKEN = 3000


class _Sentences:
    """Passes a model's text on a sentence at a time, without its markup."""

    def __init__(self, write: Callable[[str], None]) -> None:
        self.has_begun = False
        self._write = write
        self._pending = ""
        self._room = _MOST_SPOKEN

    def add(self, delta: str) -> None:
        if self._room > 0:
            *whole, self._pending = split_sentences(
                (self._pending + delta)[:_MOST_SPOKEN]
            ) or [""]
            for sentence in whole:
                self._say(sentence)

    def flush(self) -> None:
        sentence, self._pending = self._pending, ""
        self._say(sentence)

    def _say(self, sentence: str) -> None:
        try:
            text = plain(read_text(sentence), _MOST_SPOKEN)
        except HermesError:
            return
        if text:
            self._write(" " * self.has_begun + text)
            self.has_begun, self._room = True, self._room - len(text)


class HermesAgent(StreamingAgent):
    """Has the web and Kai's outdoor tools, and no control of the home."""

    _attr_has_entity_name = True

    def __init__(
        self, entry: KaiConfigEntry, subentry_id: str, gateway: Gateway
    ) -> None:
        """Name the agent after a service device of its own."""
        self._entry = entry
        self._gateway = gateway
        self._attr_unique_id = f"{entry.entry_id}{HERMES_AGENT_SUFFIX}"
        self._attr_device_info = dr.DeviceInfo(
            identifiers={(DOMAIN, subentry_id)},
            name="Hermes",
            entry_type=dr.DeviceEntryType.SERVICE,
        )

    @override
    async def _async_answer(
        self,
        user_input: conversation.ConversationInput,
        chat_log: conversation.ChatLog,
        write: Callable[[str], None],
    ) -> None:
        words, text = async_get_words(self.hass), _Sentences(write)
        toolbox = Toolbox.async_find(self.hass, user_input.context)

        def show_progress(tool: str) -> None:
            text.flush()
            if toolbox is not None:
                labels = words.entry("hermes.progress")
                label = next(
                    (it for name, it in labels.items() if name in tool), labels["other"]
                )
                toolbox.show_progress(
                    Card(words("hermes.card.notice"), (label,), Icon.MAIL)
                )

        history: list[tuple[str, str]] = [
            (it.role, it.content)
            for it in chat_log.content[:-1]
            if isinstance(it, conversation.UserContent | conversation.AssistantContent)
            and it.content
        ]
        prompt = async_chat_prompt(
            self.hass, user_input.text, history, user_input.extra_system_prompt or ""
        )
        try:
            outcome = await self._gateway.async_run(
                prompt, _LIMIT_S, Observer(on_text=text.add, on_tool=show_progress)
            )
            answer = read_text(outcome.output)
        except HermesError as err:
            raise AnswerError(say_failure(words, err.cause)) from err
        text.flush()
        # With a broken stream, part of the answer or all of it is still unsaid.
        if outcome.tools is None or not text.has_begun:
            text.add(answer)
            text.flush()
        if toolbox is not None and outcome.tools:
            toolbox.show_progress(
                Card(words("hermes.card.notice"), (plain(answer, 250),), Icon.MAIL)
            )
