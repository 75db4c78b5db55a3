"""Sound that no brain makes: the chime, and media."""

import asyncio
from functools import cache
import math
import struct

from homeassistant.components import ffmpeg, media_source
from homeassistant.components.media_player import async_process_play_media_url
from homeassistant.core import HomeAssistant

from ..base.errors import failure
from ..link.downlink import MAX_ANSWER_MS
from ..link.opus import ANSWER_RATE
from .brain import Reply

MEDIA_STALL_S = 20
_NOTES_HZ = (784, 1175)
_NOTE_SAMPLES = ANSWER_RATE // 6
_CHIME_PEAK = 9000


@cache
def chime() -> bytes:
    """Return two rising notes that each die away."""
    samples = [
        round(
            _CHIME_PEAK
            * math.sin(math.tau * hertz * n / ANSWER_RATE)
            * (1 - n / _NOTE_SAMPLES) ** 2
        )
        for hertz in _NOTES_HZ
        for n in range(_NOTE_SAMPLES)
    ]
    return struct.pack(f"<{len(samples)}h", *samples)


async def async_play_media(hass: HomeAssistant, media_id: str, reply: Reply) -> None:
    """Decode a media source or an address into a reply, or raise."""
    if media_source.is_media_source_id(media_id):
        media_id = (await media_source.async_resolve_media(hass, media_id, None)).url
    process = await asyncio.create_subprocess_exec(
        ffmpeg.get_ffmpeg_manager(hass).binary,
        # An address must not be able to name a file on this machine.
        *("-protocol_whitelist", "http,https,tcp,tls"),
        *("-i", async_process_play_media_url(hass, media_id)),
        *("-t", str(MAX_ANSWER_MS // 1000), "-ar", str(ANSWER_RATE), "-ac", "1"),
        *("-f", "s16le", "pipe:1"),
        stdin=asyncio.subprocess.DEVNULL,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.DEVNULL,
    )
    assert process.stdout is not None
    bad_media = failure("bad_media")
    try:
        while pcm := await asyncio.wait_for(process.stdout.read(2**16), MEDIA_STALL_S):
            reply.add_speech(pcm)
        if await process.wait():
            raise bad_media
    except TimeoutError as err:
        raise bad_media from err
    finally:
        if process.returncode is None:
            process.kill()
            await process.communicate()
