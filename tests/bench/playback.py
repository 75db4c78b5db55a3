"""Answers from Kai's downlink to the firmware's player, in simulated time."""

import asyncio
from collections import deque
import math
import random
import re
import selectors

from custom_components.kai.link import opus, wire
from custom_components.kai.link.downlink import Downlink

from .firmware import FIRMWARE, load_parts
from .scene import SPEED, require

_PARTS = "loudness", "player", "power_policy", "speech_queue"
_PLAYED, _STUCK = 2, 3
# ESPHome's 16 ms between passes, and as long again for drawing a frame in every one.
_PASS_MS = 32
_BEACON_SECONDS = 0.1024
_CHUNK_MS = 40
_FINISH = wire.finish(1, wire.Outcome.ANSWERED)


class _Clock(selectors.DefaultSelector):
    """Skips the time that an event loop would wait."""

    now = 0.0

    def select(self, timeout=None):
        # A real clock moves on even in a pass that does not wait.
        self.now += max(timeout, 1e-6)
        return []


class _SimulatedLoop(asyncio.SelectorEventLoop):
    def __init__(self):
        self._clock = _Clock()
        super().__init__(self._clock)

    def time(self):
        return self._clock.now


class _Lane:
    """One direction of a TCP connection: each send is late, and none overtakes."""

    def __init__(self, chance, jitter_ms):
        self._delay = lambda: chance.uniform(0, jitter_ms / 1000)
        self._time = asyncio.get_running_loop().time
        self._under_way = deque()

    def send(self, *messages):
        arrives = self._time() + self._delay()
        self._under_way += ((arrives, message) for message in messages)

    def receive(self, until):
        while self._under_way and self._under_way[0][0] <= until:
            yield self._under_way.popleft()[1]


def build_player(folder):
    """Return the firmware's player as a library, with the queue size of a stick."""
    player = load_parts(folder, "simulated_player", _PARTS)
    size = re.search(
        r"SPEECH_SIZE = ([\d *]+);", (FIRMWARE / "dialogue.cpp").read_text()
    )
    require((player.set_up(math.prod(map(int, size[1].split("*")))), "Opus started"))
    return player


async def _speak(downlink, pcm, lane):
    size = _CHUNK_MS * opus.ANSWER_BYTES_PER_MS
    for start in range(0, len(pcm), size):
        downlink.add_speech(pcm[start : start + size])
        await asyncio.sleep(_CHUNK_MS / 1000 / SPEED)
    downlink.flush()
    # Gemini ends its turn only when the speech would have been played.
    await asyncio.sleep(len(pcm) / opus.ANSWER_BYTES_PER_MS / 1000 * (1 - 1 / SPEED))
    await downlink.async_drain()
    lane.send(_FINISH)


async def _play(player, pcm, chance, jitter_ms):
    """Return the gaps in one answer. Silence added to the speech is one more."""
    down, up = _Lane(chance, jitter_ms), _Lane(chance, jitter_ms)
    player.begin_answer()
    downlink = Downlink(1, player.credit(), down.send)
    speaking = asyncio.create_task(_speak(downlink, pcm, down))
    while (status := player.run_pass(_PASS_MS)) != _PLAYED:
        require((status != _STUCK, "the speaker kept playing"))
        if player.renew_credit():
            up.send(player.credit())
        await asyncio.sleep(_PASS_MS / 1000)
        now = asyncio.get_running_loop().time()
        for credit in up.receive(now):
            downlink.grant(credit)
        last_beacon = now - now % _BEACON_SECONDS
        for message in down.receive(last_beacon if player.is_dozing() else now):
            if message == _FINISH:
                player.finish_answer()
            else:
                packet = message[wire.MESSAGE_HEADER.size :]
                require((player.add_packet(packet, len(packet)), "all speech fitted"))
    await speaking
    downlink.close()
    extra_ms = player.sounded_ms() - len(pcm) // opus.ANSWER_BYTES_PER_MS
    require((extra_ms >= 0, "all of each answer was played"))
    # Only the last packet may be filled up.
    return player.underruns() + (extra_ms >= opus.SHORTEST_PACKET_MS)


def count_underruns(player, speech, lengths_ms, jitter_ms):
    """Play answers of these lengths, made of `speech`. Call with no loop running."""
    chance = random.Random(0)

    async def play_all():
        total = 0
        for length in lengths_ms:
            size = length * opus.ANSWER_BYTES_PER_MS
            pcm = (speech * math.ceil(size / len(speech)))[:size]
            total += await _play(player, pcm, chance, jitter_ms)
        return total

    return asyncio.run(play_all(), loop_factory=_SimulatedLoop)
