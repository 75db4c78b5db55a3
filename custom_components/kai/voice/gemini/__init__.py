"""The Gemini Live brain.

google-genai takes 55 MB and most of a second to import. A home with no key must
not pay for that, so only the functions here load the modules that use it.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING

from homeassistant.core import HomeAssistant
from homeassistant.helpers.importlib import async_import_module

from .settings import DEFAULT_MODEL, DEFAULT_VOICE, MODELS, VOICES, GeminiSettings

if TYPE_CHECKING:
    from .brain import GeminiBrain

__all__ = [
    "DEFAULT_MODEL",
    "DEFAULT_VOICE",
    "MODELS",
    "VOICES",
    "GeminiSettings",
    "async_check",
    "async_create_brain",
]


async def async_create_brain(
    hass: HomeAssistant,
    settings: GeminiSettings,
    *,
    on_tokens: Callable[[int], None],
    on_search: Callable[[bool], None],
) -> GeminiBrain:
    """Build the brain, without touching the network.

    `on_tokens` learns what each turn used. `on_search` learns whether a turn
    that wanted Search was answered with it, or had to go on without.
    """
    module = await async_import_module(hass, f"{__name__}.brain")
    brain: GeminiBrain = await hass.async_add_executor_job(
        module.GeminiBrain, hass, settings, on_tokens, on_search
    )
    return brain


async def async_check(hass: HomeAssistant, settings: GeminiSettings) -> None:
    """Raise BrainError unless Gemini accepts a set-up with these settings."""
    settings.validate()
    module = await async_import_module(hass, f"{__name__}.client")
    client = await hass.async_add_executor_job(module.LiveClient, settings)
    try:
        await client.async_check()
    finally:
        await hass.async_add_executor_job(client.close)
