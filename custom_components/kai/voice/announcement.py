"""What HA has a stick say unasked."""

from dataclasses import dataclass

from homeassistant.core import HomeAssistant

from . import sounds
from .assistant import Assistant
from .brain import Reply


@dataclass(frozen=True, slots=True, kw_only=True)
class Announcement:
    """Text to say, or media to play with the text as its caption."""

    text: str
    media_id: str | None = None
    chime: bool = True
    chime_media_id: str | None = None

    async def async_play(
        self, hass: HomeAssistant, assistant: Assistant, reply: Reply
    ) -> None:
        """Write it to a reply."""
        reply.add_caption(self.text)
        if self.chime and self.chime_media_id:
            await sounds.async_play_media(hass, self.chime_media_id, reply)
        elif self.chime:
            reply.add_speech(sounds.chime())
        reply.flush_speech()
        if self.media_id:
            await sounds.async_play_media(hass, self.media_id, reply)
        elif self.text:
            await assistant.async_read_aloud(self.text, reply)
