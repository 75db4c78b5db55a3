"""Serves the dashboard card, and has every browser load it."""

from collections.abc import Awaitable, Callable
from hashlib import sha256
from pathlib import Path

from homeassistant.components.frontend import add_extra_js_url
from homeassistant.components.http import StaticPathConfig
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers.dispatcher import async_dispatcher_send
from homeassistant.helpers.event import async_track_time_change

from .base.const import DOMAIN
from .tools.kit import Kit
from .voice.assistant import Assistant
from .voice.browsers import Browsers
from .websocket_api import DATA_BROWSERS, SIGNAL_CHANGED, async_setup_commands

_FOLDER = Path(__file__).with_name("frontend")


async def async_setup_dashboard(hass: HomeAssistant) -> None:
    """Register the card and its commands, which outlast a reload."""
    async_setup_commands(hass)
    # The version is in the folder's name, so that it holds for each import as well.
    url = f"/{DOMAIN}/card/{await hass.async_add_executor_job(_version)}"
    await hass.http.async_register_static_paths([StaticPathConfig(url, str(_FOLDER))])
    add_extra_js_url(hass, f"{url}/kai-card.js")


@callback
def async_open_dashboard(
    hass: HomeAssistant, kit: Kit, assistant: Assistant
) -> Callable[[], Awaitable[None]]:
    """Put a loaded Kai behind the cards, and return what takes it away."""

    @callback
    def changed(*_: object) -> None:
        async_dispatcher_send(hass, SIGNAL_CHANGED)

    browsers = hass.data[DATA_BROWSERS] = Browsers(hass, assistant)
    subscriptions = (
        kit.agenda.ledger.on_change.async_add(changed),
        kit.facts.kept.on_change.async_add(changed),
        async_track_time_change(hass, changed, hour=0, minute=0, second=0),
    )
    changed()

    async def async_close() -> None:
        del hass.data[DATA_BROWSERS]
        for unsubscribe in subscriptions:
            unsubscribe()
        changed()
        await browsers.async_stop()

    return async_close


def _version() -> str:
    """Return a digest of the card's files, which can change within a release."""
    digest = sha256()
    for path in sorted(filter(Path.is_file, _FOLDER.rglob("*"))):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:12]
