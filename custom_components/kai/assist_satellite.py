"""Each stick as an Assist satellite."""

import asyncio
from contextlib import suppress
from typing import Any, override

from homeassistant.components.assist_pipeline import PipelineEvent
from homeassistant.components.assist_satellite import (
    AssistSatelliteAnswer,
    AssistSatelliteConfiguration,
    AssistSatelliteEntity,
    AssistSatelliteEntityDescription,
    AssistSatelliteEntityFeature,
)
from homeassistant.components.assist_satellite.connection_test import (
    CONNECTION_TEST_URL_BASE,
)
from homeassistant.components.assist_satellite.const import (
    CONNECTION_TEST_DATA,
    PREANNOUNCE_URL,
)
from homeassistant.components.assist_satellite.entity import AssistSatelliteState
from homeassistant.components.assist_satellite.websocket_api import (
    CONNECTION_TEST_TIMEOUT,
)
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from . import KaiConfigEntry
from .base.errors import refusal
from .entity import StickEntity, async_add_for_sticks
from .voice.announcement import Announcement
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
    description = AssistSatelliteEntityDescription(key="satellite")
    async_add_for_sticks(entry, async_add_entities, KaiSatellite, [description])


def _announcement(
    text: str | None, media_id: str | None, chime: bool, chime_media_id: str
) -> Announcement:
    """Return an announcement. In place of HA's own chime, it has Kai's."""
    return Announcement(
        text=(text or "").strip(),
        media_id=media_id,
        chime=chime,
        chime_media_id=None if chime_media_id == PREANNOUNCE_URL else chime_media_id,
    )


class KaiSatellite(StickEntity, AssistSatelliteEntity):
    """Follows a stick's turn.

    This is the one place that uses the base class's internal names. Its public
    hooks come too late: it first insists on a pipeline with a voice and an agent,
    which a home with only a Gemini key does not have.
    """

    _attr_supported_features = (
        AssistSatelliteEntityFeature.ANNOUNCE
        | AssistSatelliteEntityFeature.START_CONVERSATION
    )

    @override
    async def async_added_to_hass(self) -> None:
        """Start following the stick."""
        await super().async_added_to_hass()
        self.async_on_remove(self._stick.on_phase.async_add(self._follow))

    @override
    async def async_internal_announce(
        self,
        message: str | None = None,
        media_id: str | None = None,
        preannounce: bool = True,
        preannounce_media_id: str = PREANNOUNCE_URL,
    ) -> None:
        """Play an announcement, or leave it in the inbox."""
        base, _, test_id = (media_id or "").rpartition("/")
        if base == CONNECTION_TEST_URL_BASE:
            await self._async_test_connection(test_id)
            return
        await self._stick.announcer.async_announce(
            _announcement(message, media_id, preannounce, preannounce_media_id)
        )

    @override
    async def async_internal_start_conversation(
        self,
        start_message: str | None = None,
        start_media_id: str | None = None,
        extra_system_prompt: str | None = None,
        preannounce: bool = True,
        preannounce_media_id: str = PREANNOUNCE_URL,
    ) -> None:
        """Say the first line of a conversation, which the next press goes on with."""
        opening = _announcement(
            start_message, start_media_id, preannounce, preannounce_media_id
        )
        await self._stick.announcer.async_open(opening, extra_system_prompt)

    @override
    async def async_internal_ask_question(
        self,
        question: str | None = None,
        question_media_id: str | None = None,
        preannounce: bool = True,
        preannounce_media_id: str = PREANNOUNCE_URL,
        answers: list[dict[str, Any]] | None = None,
    ) -> AssistSatelliteAnswer:
        """Ask a question, and match the owner's words to the answers."""
        heard = await self._stick.announcer.async_ask(
            _announcement(
                question, question_media_id, preannounce, preannounce_media_id
            )
        )
        if not answers:
            return AssistSatelliteAnswer(id=None, sentence=heard)
        return self._question_response_to_answer(heard, answers)

    async def _async_test_connection(self, test_id: str) -> None:
        """Pass the test of HA's set-up wizard once the stick has a link.

        The wizard opens on adoption, before the stick has dialled. It tests whether a
        device can fetch a sound from HA's address, which a stick never does.
        """
        seen = asyncio.Event()
        unsubscribe = self._stick.on_status.async_add(seen.set)
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(CONNECTION_TEST_TIMEOUT):
                    if self._stick.link is None:
                        await seen.wait()
                if passed := self.hass.data[CONNECTION_TEST_DATA].get(test_id):
                    passed.set()
        finally:
            unsubscribe()

    @callback
    def _follow(self) -> None:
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
            raise refusal("no_wake_word")

    @override
    def on_pipeline_event(self, event: PipelineEvent) -> None:
        """Do nothing, since Kai runs its turns itself."""
