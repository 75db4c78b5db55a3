"""One turn of one stick, from the press until its answer has been played."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from homeassistant.core import HomeAssistant

from ..base.card import Card, Icon
from ..base.wording import async_get_words
from ..link import wire
from ..link.connection import Connection
from ..link.downlink import Downlink
from ..link.opus import QuestionDecoder
from ..tools.toolbox import Toolbox
from .assistant import Assistant
from .brain import BrainError, Problem
from .phase import Phase, Step, advance
from .recording import Recording

HEARTBEAT_S = 5
# A stick sends audio several times a second while its button is down.
QUESTION_STALL_S = 10
PLAYBACK_SLACK_S = 15
# A tap only hushes, so a failure is not shown until the press has outlasted one.
_TAP_S = 0.5
_SILENT_PROBLEMS = {
    Problem.NOTHING_HEARD,
    Problem.NO_SPEECH_ENGINE,
    Problem.SPEECH_FAILED,
}


class Turn:
    """Carries the stick's question to the assistant, and is its `Reply`."""

    def __init__(
        self,
        hass: HomeAssistant,
        link: Connection,
        start: wire.Start,
        on_phase: Callable[[], None],
    ) -> None:
        """Start listening."""
        self.id = start.turn
        self.phase = Phase.LISTENING
        self._hass = hass
        self._link = link
        self._on_phase = on_phase
        self._decoder = QuestionDecoder()
        self._recording = Recording()
        self._downlink = Downlink(start.turn, start.credit, link.send)
        self._played = asyncio.Event()
        self._last_audio_at = hass.loop.time()
        self._heartbeat: asyncio.TimerHandle | None = None

    async def async_run(self, assistant: Assistant, device_id: str) -> None:
        """Run the turn. Cancelling this is how a turn is interrupted."""
        self._beat()
        try:
            outcome = await self._async_answer(assistant, device_id)
            async with asyncio.timeout(
                self._downlink.taken_ms / 1000 + PLAYBACK_SLACK_S
            ):
                await self._downlink.async_drain()
                self._stop_beating()
                self._link.send(wire.finish(self.id, outcome))
                await self._played.wait()
        except TimeoutError:
            self._link.close("the stick stopped playing")
        finally:
            self.end()

    def end(self) -> None:
        """Send nothing more."""
        self._stop_beating()
        self._downlink.close()
        self._step(Step.END)

    def receive(self, message: wire.Message) -> None:
        """Take one of the stick's messages for this turn."""
        match message, self.phase:
            case wire.Audio(packet=packet), Phase.LISTENING:
                self._last_audio_at = self._hass.loop.time()
                self._recording.add(self._decoder.decode(packet))
                if self._recording.is_full:
                    self._release()
            case wire.End(), Phase.LISTENING:
                self._release()
            case wire.Progress(credit=credit), _:
                self._downlink.grant(credit)
            case wire.Done(), _:
                self._played.set()

    def add_heard(self, text: str) -> None:
        """Show the question."""
        self._link.send(*wire.heard(self.id, text))

    def add_caption(self, text: str) -> None:
        """Show the answer."""
        self._downlink.add_caption(text)

    def add_speech(self, pcm: bytes) -> None:
        """Play the answer."""
        self._downlink.add_speech(pcm)
        self._step(Step.SPEECH)

    def flush_speech(self) -> None:
        """Send the speech that was held for a batch."""
        self._downlink.flush()

    async def _async_answer(self, assistant: Assistant, device_id: str) -> wire.Outcome:
        toolbox = Toolbox(self._hass, device_id=device_id, on_card=self._show)
        try:
            await assistant.async_answer(device_id, self._recording, toolbox, self)
        except BrainError as err:
            await self._async_explain(assistant, err.problem)
            return wire.Outcome.FAILED
        return wire.Outcome.ANSWERED

    async def _async_explain(self, assistant: Assistant, problem: Problem) -> None:
        """Show the cause, and say it too where there is a voice and the floor."""
        with suppress(TimeoutError):
            async with asyncio.timeout(_TAP_S):
                await self._recording.ended.wait()
        words = async_get_words(self._hass)
        key = f"problem.{problem}"
        self._show(Card(words(f"{key}.title"), (words(f"{key}.hint"),), Icon.ERROR))
        if self.phase is Phase.THINKING and problem not in _SILENT_PROBLEMS:
            with suppress(BrainError):
                await assistant.async_say(words(f"{key}.speech"), self)

    def _show(self, card: Card) -> None:
        self._link.send(wire.card(self.id, card))

    def _release(self) -> None:
        self._recording.end()
        # The brain was woken first, so telling HA's state machine does not delay it.
        self.phase = advance(self.phase, Step.RELEASE)
        self._hass.loop.call_soon(self._on_phase)

    def _step(self, step: Step) -> None:
        if (phase := advance(self.phase, step)) is not self.phase:
            self.phase = phase
            self._on_phase()

    def _beat(self) -> None:
        quiet_s = self._hass.loop.time() - self._last_audio_at
        if self.phase is Phase.LISTENING and quiet_s >= QUESTION_STALL_S:
            self._link.close("the question stopped arriving")
            return
        self._link.send(wire.working(self.id))
        self._heartbeat = self._hass.loop.call_later(HEARTBEAT_S, self._beat)

    def _stop_beating(self) -> None:
        if self._heartbeat is not None:
            self._heartbeat.cancel()
