"""A home with a stick in it, as the tests use it."""

from contextlib import asynccontextmanager, contextmanager
import re

import pytest

from tests.rig.home import NO_QUIET_HOURS, run_home
from tests.rig.process import PATIENCE, RigError, until

from .truth import run_outdoors

_RECORD = re.compile(r"^(?=\d{4}-\d\d-\d\d )", re.MULTILINE)
# Home Assistant says this of every custom integration.
_UNTESTED = "has not been tested by Home Assistant"


class Household:
    """Asks questions, and holds Home Assistant's log to account for them."""

    def __init__(self, home, adopted, speech, api_key):
        self.home = home
        self.hass = home.hass
        self.adopted = adopted
        self.stick = adopted.stick
        self.speech = speech
        self._private = {api_key} if api_key else set()
        self._checked = 0
        self._refusals = []
        self._states = {}

    async def ask(self, question, stick=None):
        """Ask in text, which Piper speaks, or in samples."""
        if isinstance(question, str):
            question = await self.speech.question(question)
        turn = await (stick or self.stick).ask(question, on_cue=True)
        self._private |= {words.strip() for words in (turn.heard, turn.said)} - {""}
        return turn

    def keep_private(self, *secrets):
        """Have the log searched for these too."""
        self._private.update(secrets)

    async def start_asking(self, text):
        """Ask, and return with the button still down."""
        question = await self.speech.question(text)
        await self.stick.press()
        await self.stick.say(question)

    async def tell(self, action, adopted=None, **fields):
        """Call an action of a stick's satellite, and return its response."""
        fields["entity_id"] = (adopted or self.adopted).satellite
        async with self.hass.connect() as connection:
            return await connection.call(
                f"assist_satellite.{action}", fields, respond=action == "ask_question"
            )

    @contextmanager
    def refusal(self, reason):
        """Expect an action to fail, which the WebSocket API also logs as an error."""
        with pytest.raises(RigError, match=reason):
            yield
        self._refusals.append(rf".* \[homeassistant.components.websocket_api.*{reason}")

    async def changes(self):
        """Return the devices whose state has changed in this test."""
        return dict((await self.home.device_states()).items() - self._states.items())

    async def wait_for_satellite(self, state):
        async def is_reached():
            return await self.hass.state(self.adopted.satellite) == state

        await until(is_reached, f"the satellite to be {state}")

    @asynccontextmanager
    async def watched(self):
        """Start a test from the same state as any other, and then check the log."""
        self._refusals.clear()
        await self.home.reset_devices()
        self._states = await self.home.device_states()
        await self.stick.wait_linked(PATIENCE)
        yield
        log = self.hass.log.read_text()
        fresh, self._checked = log[self._checked :], len(log)
        complaints = filter(_is_complaint, _RECORD.split(fresh))
        assert [it for it in complaints if not self._is_refusal(it)] == []
        assert [words for words in self._private if words in fresh] == []

    def _is_refusal(self, record):
        return any(re.match(pattern, record) for pattern in self._refusals)


def _is_complaint(record):
    heading = record.partition("\n")[0]
    is_serious = re.search(r" (ERROR|CRITICAL) |blocking call", heading)
    is_about_kai = re.search(r"\bkai\b", record)
    return is_serious or (
        " WARNING " in heading and is_about_kai and _UNTESTED not in heading
    )


@asynccontextmanager
async def run_household(folder, speech, gemini=None):
    # The most talkative level, so that the search for keys and transcripts means more.
    env = {"KAI_LOG_LEVEL": "debug"} | (gemini.env if gemini else {})
    api_key = gemini and gemini.api_key
    async with (
        run_outdoors() as outdoors,
        run_home(
            folder,
            speech,
            api_key=api_key,
            env=env,
            outdoors=outdoors,
            **NO_QUIET_HOURS,
        ) as home,
    ):
        yield Household(home, await home.adopt_stick(), speech, api_key)
