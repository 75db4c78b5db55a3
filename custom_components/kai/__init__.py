"""Kai, a pocket voice assistant."""

from contextlib import AsyncExitStack
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from homeassistant.config_entries import ConfigEntry
from homeassistant.const import CONF_API_KEY, CONF_HOST, CONF_PORT, Platform
from homeassistant.core import HomeAssistant
from homeassistant.helpers import config_validation as cv

# The name `llm` belongs to the platform beside this file.
from homeassistant.helpers.llm import async_register_api
from homeassistant.helpers.typing import ConfigType

from .base.const import DOMAIN
from .base.repairs import Repair
from .base.wording import async_load_words
from .options import (
    CONF_DAILY_TOKENS,
    CONF_PERSONA,
    CONF_PIPELINE,
    DEFAULT_OPTIONS,
    gemini_settings,
)
from .services import async_setup_services
from .tools.llm_tools import GuardedAssist
from .voice.assistant import Assistant
from .voice.budget import Budget
from .voice.gemini import async_create_brain
from .voice.pipeline import PipelineBrain
from .voice.sticks import Sticks

if TYPE_CHECKING:
    from .voice.gemini.brain import GeminiBrain

CONFIG_SCHEMA = cv.config_entry_only_config_schema(DOMAIN)
PLATFORMS = (Platform.ASSIST_SATELLITE, Platform.CONVERSATION)

type KaiConfigEntry = ConfigEntry[KaiData]


@dataclass(frozen=True, slots=True)
class KaiData:
    """What a loaded entry runs."""

    assistant: Assistant
    sticks: Sticks


async def async_setup(hass: HomeAssistant, config: ConfigType) -> bool:
    """Load Kai's words and register its actions."""
    await async_load_words(hass)
    async_setup_services(hass)
    return True


async def async_setup_entry(hass: HomeAssistant, entry: KaiConfigEntry) -> bool:
    """Set up Kai. Nothing outside is contacted, so it starts without the internet."""
    options = {**DEFAULT_OPTIONS, **entry.options}
    # In order: turns end, then Gemini reports their tokens, then the count is saved.
    stack = AsyncExitStack()
    entry.async_on_unload(stack.aclose)
    budget = Budget(hass, options[CONF_DAILY_TOKENS])
    await budget.async_load()
    stack.push_async_callback(budget.async_save)
    if gemini := await _async_create_gemini(hass, entry, budget):
        stack.push_async_callback(gemini.async_close)
    entry.async_on_unload(
        async_register_api(hass, GuardedAssist(hass=hass, id=DOMAIN, name="Kai"))
    )
    assistant = Assistant(
        hass,
        gemini=gemini,
        pipeline=PipelineBrain(hass, options.get(CONF_PIPELINE)),
        budget=budget,
        owners_words=options.get(CONF_PERSONA, ""),
        on_bad_key=partial(entry.async_start_reauth, hass),
    )
    sticks = Sticks(hass, entry, assistant, options.get(CONF_HOST), options[CONF_PORT])
    await sticks.async_start()
    stack.push_async_callback(sticks.async_stop)
    entry.runtime_data = KaiData(assistant, sticks)
    await hass.config_entries.async_forward_entry_setups(entry, PLATFORMS)
    return True


async def async_unload_entry(hass: HomeAssistant, entry: KaiConfigEntry) -> bool:
    """Unload Kai, and withdraw repairs that new settings may have mended."""
    for repair in Repair:
        repair.async_set(hass, False)
    return await hass.config_entries.async_unload_platforms(entry, PLATFORMS)


async def async_remove_entry(hass: HomeAssistant, entry: KaiConfigEntry) -> None:
    """Delete what Kai stored."""
    await Budget.async_remove(hass)


async def _async_create_gemini(
    hass: HomeAssistant, entry: KaiConfigEntry, budget: Budget
) -> GeminiBrain | None:
    if not (api_key := entry.data.get(CONF_API_KEY)):
        return None
    return await async_create_brain(
        hass,
        gemini_settings(api_key, entry.options),
        on_tokens=budget.async_spend,
        on_search=lambda works: Repair.SEARCH_QUOTA.async_set(hass, not works),
    )
