"""Chromium on the dashboard, with a recording for a microphone."""

from base64 import b64decode
from contextlib import asynccontextmanager
import json
from pathlib import Path
import shutil

from playwright.async_api import async_playwright

from . import audio
from .dashboard import URL_PATH
from .hass import USERNAME
from .process import HOST, PATIENCE, RigError

# Browsers trust loopback as they do https. By this name, the same HA is plain http.
INSECURE_HOST = "homeassistant.test"


class Tab:
    """A page with the card, and what a probe in it has seen."""

    def __init__(self, page):
        self.page = page
        self.card = page.locator("kai-card").first
        self.button = self.card.locator("button.talk")
        self.errors = []
        self.requests = []
        page.on(
            "pageerror", lambda error: self.errors.append(error.stack or str(error))
        )
        page.on("request", lambda request: self.requests.append(request.url))

    async def reaches(self, phase):
        await self.card.locator(f".screen[data-phase={phase}]").wait_for()

    async def press(self):
        """Hold the button, which plays the recording from its start."""
        await self.button.hover()
        await self.page.mouse.down()
        await self.reaches("listening")

    async def release(self):
        await self.page.mouse.up()

    async def has_sent(self, seconds):
        """Wait until so much of the question has left the page."""
        size = len(audio.silence(seconds))
        await self.page.wait_for_function(f"probe.sentBytes >= {size}")

    async def type(self, text):
        field = self.card.get_by_role("textbox", name="Type a question")
        await field.fill(text)
        await field.press("Enter")

    async def open(self, name):
        """Open one of the card's tabs, and return its panel."""
        await self.card.get_by_role("tab", name=name).click()
        return self.card.get_by_role("tabpanel")

    async def probe(self, expression):
        return await self.page.evaluate(f"probe.{expression}")

    async def played(self):
        """Return the speech that has been played to its end since the last call."""
        return b64decode(await self.probe("takePlayed()"))


class Browser:
    def __init__(self, browser, hass, recording):
        self._browser = browser
        self._hass = hass
        self._recording = recording

    def load_microphone(self, pcm):
        """Have the microphone hear these samples, each time that it is opened."""
        audio.write_wav(self._recording, pcm, audio.QUESTION_RATE)

    @asynccontextmanager
    async def tab(self, host=HOST, **options):
        """Yield the dashboard, logged in and with the card ready."""
        url = self._hass.url.replace(HOST, host)
        options = {"locale": "en-US", "service_workers": "block"} | options
        async with await self._browser.new_context(**options) as context:
            context.set_default_timeout(PATIENCE * 1000)
            tokens = json.dumps(json.dumps(await self._log_in(url)))
            await context.add_init_script(f"localStorage.hassTokens ??= {tokens}")
            await context.add_init_script(path=Path(__file__).with_name("probe.js"))
            tab = Tab(await context.new_page())
            await tab.page.goto(url)
            await tab.page.wait_for_url(f"**/{URL_PATH}/*")
            await tab.card.locator(".controls:enabled").wait_for()
            yield tab

    async def _log_in(self, url):
        hass, client = self._hass, {"client_id": f"{url}/"}
        opening = {"redirect_uri": f"{url}/", "handler": ["homeassistant", None]}
        form = await hass.request("POST", "/auth/login_flow", json=client | opening)
        step = await hass.request(
            "POST",
            f"/auth/login_flow/{form['flow_id']}",
            json=client | {"username": USERNAME, "password": hass.password},
        )
        grant = {"grant_type": "authorization_code", "code": step["result"]}
        tokens = await hass.request("POST", "/auth/token", data=client | grant)
        return tokens | {"hassUrl": url, "clientId": f"{url}/", "expires": 0}


@asynccontextmanager
async def run_browser(folder, hass):
    if (program := shutil.which("chromium") or shutil.which("google-chrome")) is None:
        raise RigError("Chromium is not installed. Run scripts/setup browser")
    recording = folder / "microphone.wav"
    arguments = [
        "--use-fake-ui-for-media-stream",
        "--use-fake-device-for-media-stream",
        f"--use-file-for-fake-audio-capture={recording}%noloop",
        f"--host-resolver-rules=MAP {INSECURE_HOST} {HOST}",
        "--no-proxy-server",
        "--disable-gpu",
    ]
    async with (
        async_playwright() as playwright,
        await playwright.chromium.launch(
            executable_path=program, args=arguments
        ) as browser,
    ):
        yield Browser(browser, hass, recording)
