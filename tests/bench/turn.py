"""What Kai adds to the standard turn: delay, CPU and bytes."""

import asyncio
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
import os
from pathlib import Path
from statistics import median
from subprocess import PIPE

from tests.rig import audio
from tests.rig.command import progress
from tests.rig.hass import PYTHON
from tests.rig.process import RigError, tied
from tests.standins.gemini import Answer

from .figures import Figure
from .meters import OpusClock, cpu_seconds, payload_bytes
from .scene import adopt_awake_stick, require, run_online_home, speak

ROUNDS = 20
CONDITIONS = f"medians of {ROUNDS} turns on battery, with stand-ins for the services"

QUESTION = "When is the best light for photographs at the beach this evening?"
QUESTION_SECONDS = 3
ANSWER = (
    "The golden hour starts a little after four this afternoon, "
    "and the sun goes down about an hour later."
)
ANSWER_SECONDS = 5
_LINES_ON_TODAY = "Today's high is", "the tide right now is"
# Long enough for a socket to close, so that a turn pays for its own cleaning up.
_SETTLE_SECONDS = 0.2


@dataclass(frozen=True)
class _Cost:
    """One turn. The bare client has only the first two."""

    packet_ms: float
    cpu_ms: float
    speaker_ms: float = 0
    opus_ms: float = 0
    link_kb: float = 0


def _medians(costs):
    return _Cost(*map(median, zip(*(vars(it).values() for it in costs), strict=True)))


def _has_dozed(stick, since):
    return any(event[1:] == ("radio", "modem") for event in stick.trace[since:])


@asynccontextmanager
async def run_floor(folder, gemini, question):
    """Yield a function that has the bare client take a turn."""
    recording = folder / "question.pcm"
    recording.write_bytes(question)
    script = Path(__file__).with_name("bare_client.py")
    client = await asyncio.create_subprocess_exec(
        *tied(PYTHON, "-P", script, gemini.sessions[-1].model, recording),
        env=os.environ | gemini.env | {"GOOGLE_API_KEY": gemini.api_key},
        stdin=PIPE,
        stdout=PIPE,
    )

    async def take_turn():
        cpu = cpu_seconds(client.pid)
        client.stdin.write(b"\n")
        if not (seconds := await client.stdout.readline()):
            raise RigError("The bare client failed")
        await asyncio.sleep(_SETTLE_SECONDS)
        return _Cost(float(seconds) * 1000, (cpu_seconds(client.pid) - cpu) * 1000)

    try:
        yield take_turn
    finally:
        client.stdin.close()
        await client.wait()


class _Kai:
    """Takes turns through the firmware and Home Assistant."""

    def __init__(self, home, gemini, opus_clock, question):
        self._home = home
        self._gemini = gemini
        self._opus_clock = opus_clock
        self._question = question

    async def adopt_stick(self):
        """Return a new stick, kept awake on battery, and the bytes of linking it."""
        others = payload_bytes(self._home.link_port)
        adopted = await adopt_awake_stick(self._home)
        links = payload_bytes(self._home.link_port)
        (peer,) = links.keys() - others.keys()
        return adopted, links[peer]

    async def take_first_turn(self):
        """Take a new conversation's turn. Only a new stick starts one at will."""
        adopted, handshake = await self.adopt_stick()
        cost = await self.take_turn(adopted.stick, handshake, continued=False)
        await self._home.delete(adopted)
        await adopted.stick.stop()
        return cost

    async def take_turn(self, stick, handshake, *, continued, card=False):
        start, before = len(stick.trace), self._read_meters()
        turn = await stick.ask(self._question)
        await asyncio.sleep(_SETTLE_SECONDS)
        cpu, opus, payload = (
            now - then for now, then in zip(self._read_meters(), before, strict=True)
        )
        asked = self._gemini.questions[-1]
        require(
            (turn.said.strip() == ANSWER, "the captions were the answer"),
            (bool(asked.history) == continued, "context was right"),
            (
                all(line in asked.instructions for line in _LINES_ON_TODAY),
                "the prompt had today's weather and tides",
            ),
            (turn.card or not card, "there was a card"),
            (opus > 0, "libopus was timed"),
            (_has_dozed(stick, start), "the stick's radio was in modem sleep"),
        )
        return _Cost(
            packet_ms=(turn.first_packet_at - turn.released_at) * 1000,
            speaker_ms=(turn.first_sample_at - turn.released_at) * 1000,
            cpu_ms=(cpu - opus) * 1000,
            opus_ms=opus * 1000,
            link_kb=(handshake + payload) / 1000,
        )

    def _read_meters(self):
        payload = sum(payload_bytes(self._home.link_port).values())
        return cpu_seconds(self._home.hass.pid), self._opus_clock.seconds(), payload


async def measure(folder, speech):
    question = await speak(speech, QUESTION, QUESTION_SECONDS, audio.QUESTION_RATE)
    reply = await speak(speech, ANSWER, ANSWER_SECONDS, audio.ANSWER_RATE)
    answer = Answer(heard=QUESTION, said=ANSWER, speech=reply)
    opus_clock = OpusClock(folder)

    async with (
        run_online_home(folder, speech, env=opus_clock.env) as (home, gemini),
        run_floor(folder, gemini, question) as take_floor_turn,
    ):
        gemini.unscripted = answer
        kai = _Kai(home, gemini, opus_clock, question)
        regular, handshake = await kai.adopt_stick()

        # These two warm both sides up. A card needs a tool call, which the standard
        # turn lacks, so this is also where a card's bytes are counted.
        await take_floor_turn()
        gemini.script(replace(answer, calls=[("kai__get_light", {})]))
        carded = await kai.take_turn(
            regular.stick, handshake, continued=False, card=True
        )

        rounds = []
        for number in range(1, ROUNDS + 1):
            progress(f"Round {number} of {ROUNDS}")
            new = await kai.take_first_turn()
            floor = await take_floor_turn()
            continued = await kai.take_turn(regular.stick, handshake, continued=True)
            rounds.append((floor, new, continued))

    return _figures(*map(_medians, zip(*rounds, strict=True)), carded)


def _figures(floor, new, continued, carded):
    def worse(key, measure, at_most=None):
        return Figure(key, max(measure(new), measure(continued)), at_most)

    figures = [
        worse("added_ms", lambda it: it.packet_ms - floor.packet_ms, 5),
        worse("to_speaker_ms", lambda it: it.speaker_ms - floor.packet_ms, 60),
        worse("cpu_ratio", lambda it: it.cpu_ms / floor.cpu_ms, 1.25),
        worse("link_kb", lambda it: max(it.link_kb, carded.link_kb), 28),
        worse("opus_ms", lambda it: it.opus_ms),
        Figure("floor_packet_ms", floor.packet_ms),
        Figure("floor_cpu_ms", floor.cpu_ms),
    ]
    for name, cost in ("new", new), ("continued", continued):
        figures += (Figure(f"{name}_{key}", it) for key, it in vars(cost).items())
    return figures
