"""The tools of one turn."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from homeassistant.components import conversation
from homeassistant.core import Context, HomeAssistant, callback
from homeassistant.exceptions import HomeAssistantError, ServiceValidationError
from homeassistant.helpers import intent, llm
from homeassistant.helpers.json import json_bytes
from homeassistant.util.hass_dict import HassKey
from homeassistant.util.json import JsonObjectType, json_loads_object
import probatio

from ..base.card import Card, Icon
from ..base.const import DOMAIN
from ..base.listeners import Listeners
from ..base.wording import async_get_words
from ..when import Reason
from .kit import async_get_kit
from .tool import Caller, Result, Use

_DATA_IN_USE: HassKey[dict[str, Toolbox]] = HassKey(f"{DOMAIN}_toolboxes")
# The refusals that are questions, and the field that each one's answer fills.
_ASKS_FOR = {
    "unknown_place": "place",
    "unknown_position": "place",
    "which_item": "what",
    **{f"time_{reason}": "when" for reason in Reason},
}


class Toolbox:
    """Kai's tools and the home's, behind the guard, for one question."""

    def __init__(
        self,
        hass: HomeAssistant,
        *,
        device_id: str | None = None,
        context: Context | None = None,
        language: str | None = None,
        on_card: Callable[[Card], None] | None = None,
    ) -> None:
        """Act for a device, or for the user whose context this is."""
        self.device_id = device_id
        self.context = context or Context()
        self.language = language or hass.config.language
        self.words = async_get_words(hass, self.language)
        self.llm_context = llm.LLMContext(
            DOMAIN, self.context, self.language, conversation.DOMAIN, device_id
        )
        kit = async_get_kit(hass)
        owner = kit.settings.owner(device_id, self.context.user_id)
        self.caller = Caller(hass, kit, self.words, owner, device_id)
        self.has_acted = False
        self.has_used_tool = False
        self.last_use: Use | None = None
        self.on_heard = Listeners[[]]()
        self._hass = hass
        self._api: llm.APIInstance | None = None
        self._on_card = on_card

    @staticmethod
    @callback
    def async_find(hass: HomeAssistant, context: Context | None) -> Toolbox | None:
        """Return the toolbox of the turn that an LLM tool is called for, if any."""
        return hass.data.get(_DATA_IN_USE, {}).get(context.id) if context else None

    @contextmanager
    def in_use(self) -> Iterator[None]:
        """Let tools find this toolbox, whichever agent calls them."""
        toolboxes = self._hass.data.setdefault(_DATA_IN_USE, {})
        toolboxes[self.context.id] = self
        try:
            yield
        finally:
            toolboxes.pop(self.context.id, None)

    async def async_load(self) -> str:
        """Gather the tools for a model, and return the prompt that goes with them."""
        self._api = await llm.async_get_api(self._hass, DOMAIN, self.llm_context)
        return self._api.api_prompt

    @property
    def has_screen(self) -> bool:
        """Return whether a card would be seen."""
        return self._on_card is not None

    @property
    def tools(self) -> list[llm.Tool]:
        """Return the tools that were loaded. Until then a model can do nothing."""
        return self._api.tools if self._api else []

    @property
    def custom_serializer(self) -> Callable[[Any], Any] | None:
        """Return what turns HA's selectors into a schema."""
        return self._api.custom_serializer if self._api else None

    async def call(self, name: str, args: dict[str, Any]) -> JsonObjectType:
        """Run a model's call. The result is plain JSON; a failure is its `error`."""
        self.has_used_tool = True
        calling = self._async_call(llm.ToolInput(name, args))
        if any(t.name == name and not t.annotations.read_only for t in self.tools):
            self.has_acted = True
            # An interruption must not leave an action half done.
            return await asyncio.shield(
                self._hass.async_create_background_task(calling, "kai tool")
            )
        return await calling

    async def async_run(self, use: Use) -> Result:
        """Run one of Kai's own tools, and show its card."""
        self.has_used_tool = True
        self.last_use = None if use.tool.acts else use
        try:
            result = await use.tool.async_call(self.caller, use.args)
        except ServiceValidationError as err:
            if open_field := _ASKS_FOR.get(err.translation_key or ""):
                self.last_use = replace(use, open_field=open_field)
            raise
        if result.when_heard is not None:
            self.on_heard.async_add(result.when_heard)
        self.show(result.card)
        return result

    def show(self, card: Card) -> None:
        """Put a card on the screen, where there is one."""
        self.has_used_tool = True
        if self._on_card is not None:
            self._on_card(card)

    def show_outcome(self, response: intent.IntentResponse) -> None:
        """Show what an intent did to the home, if it did anything."""
        if response.response_type is not intent.IntentResponseType.ACTION_DONE:
            return
        lines = [
            self.words(key, name=target.name)
            for key, targets in (
                ("home.failed", response.failed_results),
                ("home.done", response.success_results),
            )
            for target in targets
            if target.type is intent.IntentResponseTargetType.ENTITY
        ]
        if lines:
            self.show(Card(self.words("home.title"), tuple(lines), Icon.HOME))

    async def _async_call(self, tool_input: llm.ToolInput) -> JsonObjectType:
        if self._api is None:
            return {"error": "There are no tools."}
        try:
            result = await self._api.async_call_tool(tool_input)
        except (HomeAssistantError, probatio.Invalid) as err:
            return {"error": str(err) or type(err).__name__}
        data = json_loads_object(json_bytes(result.data))
        return {"error": data} if result.error and "error" not in data else data
