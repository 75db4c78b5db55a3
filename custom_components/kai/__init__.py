"""Kai, a pocket voice assistant."""

from collections.abc import Mapping
from contextlib import AsyncExitStack
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

from homeassistant.config_entries import ConfigEntry
from homeassistant.const import CONF_API_KEY, CONF_HOST, CONF_PORT, Platform
from homeassistant.core import HomeAssistant
from homeassistant.helpers import config_validation as cv

# The name `llm` belongs to the platform beside this file.
from homeassistant.helpers.llm import async_register_api
from homeassistant.helpers.typing import ConfigType

from .agenda.agenda import Agenda
from .agenda.ledger import Ledger
from .agenda.phone import Phone
from .agenda.quiet import QuietHours
from .agenda.roster import Roster
from .agenda.watcher import Watcher
from .base.const import DOMAIN
from .base.repairs import Repair
from .base.settings import Settings
from .base.wording import async_load_words
from .coordinator import HomeCoordinator
from .memory.notes import Notes
from .options import (
    CONF_COAST,
    CONF_DAILY_TOKENS,
    CONF_DEFAULT_STICK,
    CONF_KNOTS,
    CONF_NOTIFY,
    CONF_OPEN_METEO_URL,
    CONF_PERSONA,
    CONF_PHOTON_URL,
    CONF_PIPELINE,
    CONF_QUIET_FROM,
    CONF_QUIET_UNTIL,
    DEFAULT_OPTIONS,
    gemini_settings,
)
from .outdoors import Outdoors, Place
from .services import async_setup_services
from .tools.briefing import async_prepare
from .tools.kit import DATA_KIT, Kit
from .tools.llm_tools import GuardedAssist
from .voice.assistant import Assistant
from .voice.budget import Budget
from .voice.gemini import async_create_brain
from .voice.pipeline import PipelineBrain
from .voice.sticks import Sticks

if TYPE_CHECKING:
    from .voice.gemini.brain import GeminiBrain

CONFIG_SCHEMA = cv.config_entry_only_config_schema(DOMAIN)
PLATFORMS = (
    Platform.ASSIST_SATELLITE,
    Platform.BINARY_SENSOR,
    Platform.CALENDAR,
    Platform.CONVERSATION,
    Platform.EVENT,
    Platform.NUMBER,
    Platform.SELECT,
    Platform.SENSOR,
    Platform.SWITCH,
    Platform.TODO,
)

type KaiConfigEntry = ConfigEntry[KaiData]


@dataclass(frozen=True, slots=True)
class KaiData:
    """What a loaded entry runs."""

    assistant: Assistant
    coordinator: HomeCoordinator
    kit: Kit
    sticks: Sticks


async def async_setup(hass: HomeAssistant, config: ConfigType) -> bool:
    """Load Kai's words and register its actions."""
    await async_load_words(hass)
    async_setup_services(hass)
    return True


async def async_setup_entry(hass: HomeAssistant, entry: KaiConfigEntry) -> bool:
    """Set up Kai. Nothing outside is waited for, so it starts without the internet."""
    options = {**DEFAULT_OPTIONS, **entry.options}
    # In order: turns end, then Gemini reports their tokens, then the count is saved.
    stack = AsyncExitStack()
    entry.async_on_unload(stack.aclose)
    kit = await _async_open_kit(hass, options, stack)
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
    address = options.get(CONF_HOST), options[CONF_PORT]
    sticks = Sticks(
        hass, entry, assistant, kit, address, options.get(CONF_DEFAULT_STICK)
    )
    await sticks.async_start()
    stack.push_async_callback(sticks.async_stop)
    kit.agenda.async_start(partial(async_prepare, hass, kit))
    stack.callback(kit.watcher.async_start())
    coordinator = HomeCoordinator(hass, entry, kit, sticks)
    entry.runtime_data = KaiData(assistant, coordinator, kit, sticks)
    await hass.config_entries.async_forward_entry_setups(entry, PLATFORMS)
    entry.async_create_background_task(hass, coordinator.async_refresh(), "kai warm-up")
    return True


async def async_unload_entry(hass: HomeAssistant, entry: KaiConfigEntry) -> bool:
    """Unload Kai, and withdraw repairs that new settings may have mended."""
    for repair in set(Repair) - {Repair.DAMAGED_FILE}:
        repair.async_set(hass, False)
    return await hass.config_entries.async_unload_platforms(entry, PLATFORMS)


async def async_remove_entry(hass: HomeAssistant, entry: KaiConfigEntry) -> None:
    """Delete what Kai stored."""
    await Budget.async_remove(hass)
    await Outdoors.async_remove(hass)
    await Notes(hass).store.async_remove()
    await Settings(hass).store.async_remove()
    await Ledger(hass).store.async_remove()
    await Roster(hass, Settings(hass)).store.async_remove()


async def _async_open_kit(
    hass: HomeAssistant, options: Mapping[str, Any], stack: AsyncExitStack
) -> Kit:
    addresses = (CONF_OPEN_METEO_URL, CONF_PHOTON_URL)
    coast = options.get(CONF_COAST)
    outdoors = Outdoors(hass, **{k: options[k] for k in addresses if k in options})
    settings = Settings(hass)
    quiet = QuietHours(
        *(cv.time(options[it]) for it in (CONF_QUIET_FROM, CONF_QUIET_UNTIL))
    )
    agenda = Agenda(hass, settings, Phone(hass, options.get(CONF_NOTIFY)), quiet)
    kit = Kit(
        outdoors=outdoors,
        agenda=agenda,
        watcher=Watcher(hass, agenda, outdoors),
        notes=Notes(hass),
        settings=settings,
        chosen_coast=Place(**coast) if coast else None,
        knots=options[CONF_KNOTS],
    )
    for part in (kit.outdoors, kit.notes, kit.settings, kit.agenda):
        await part.async_load()
    stack.push_async_callback(kit.outdoors.async_close)
    stack.push_async_callback(kit.notes.async_close)
    stack.push_async_callback(kit.agenda.async_close)
    hass.data[DATA_KIT] = kit
    stack.callback(hass.data.pop, DATA_KIT)
    return kit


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
