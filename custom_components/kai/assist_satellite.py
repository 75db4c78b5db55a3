"""Each stick as an Assist satellite."""

from typing import override

from homeassistant.components.assist_pipeline import PipelineEvent
from homeassistant.components.assist_satellite import (
    AssistSatelliteConfiguration,
    AssistSatelliteEntity,
)
from homeassistant.components.assist_satellite.entity import AssistSatelliteState
from homeassistant.core import HomeAssistant, callback
from homeassistant.exceptions import ServiceValidationError
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from . import KaiConfigEntry
from .base.const import DOMAIN
from .entity import StickEntity
from .voice.phase import Phase

PARALLEL_UPDATES = 0

_STATES = {
    Phase.LISTENING: AssistSatelliteState.LISTENING,
    Phase.THINKING: AssistSatelliteState.PROCESSING,
    Phase.SPEAKING: AssistSatelliteState.RESPONDING,
    Phase.OVER: AssistSatelliteState.IDLE,
}


async def async_setup_entry(
    hass: HomeAssistant,
    entry: KaiConfigEntry,
    async_add_entities: AddConfigEntryEntitiesCallback,
) -> None:
    """Add a satellite for each stick."""
    entry.runtime_data.sticks.async_for_each(
        lambda stick: async_add_entities([KaiSatellite(hass, stick, "satellite")])
    )


class KaiSatellite(StickEntity, AssistSatelliteEntity):
    """Follows a stick's turn."""

    @override
    async def async_added_to_hass(self) -> None:
        """Start following the stick."""
        await super().async_added_to_hass()
        self.async_on_remove(self._stick.async_subscribe(self._follow))

    @property
    @override
    def available(self) -> bool:
        """Return whether the stick has a link."""
        return self._stick.is_linked

    @callback
    def _follow(self) -> None:
        # HA has no public way to set a satellite's state outside a pipeline run.
        self._set_state(_STATES[self._stick.phase])

    @callback
    @override
    def async_get_configuration(self) -> AssistSatelliteConfiguration:
        """Return no wake words, as a stick has a button."""
        return AssistSatelliteConfiguration([], [], max_active_wake_words=0)

    @override
    async def async_set_configuration(
        self, config: AssistSatelliteConfiguration
    ) -> None:
        """Refuse a wake word."""
        if config.active_wake_words:
            raise ServiceValidationError(
                translation_domain=DOMAIN, translation_key="no_wake_word"
            )

    @override
    def on_pipeline_event(self, event: PipelineEvent) -> None:
        """Do nothing, since Kai runs its turns itself."""
