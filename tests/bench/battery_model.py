"""The charge that a stick's trace stands for. Every current is an estimate.

They are the original Kai's, so that both are judged alike. docs/benchmarks.md has them
as a table.
"""

from collections import Counter
from itertools import pairwise

QUESTIONS_A_DAY = 20
PARTS = "wake", "listening", "thinking", "speaking", "quiet"

_BATTERY_AS = 0.225 * 3600
_DAY_SECONDS = 24 * 3600
_WAKE_AS = 0.5
_ASLEEP_MA = 0.15
_QUIET_MA = 28
_BUSY_MA = {"listening": 153, "thinking": 137, "speaking": 238}
_MODEM_SAVES_MA = {"listening": 85, "thinking": 70, "speaking": 70, "quiet": 70}
_CPU_SAVES_MA = {240: 0, 160: 7, 80: 15}
_SCREEN_SAVES_MA = {"lit": 0, "dim": 6, "off": 10}
_BURST_SECONDS = 0.05
# The share of the CPU that Opus takes at 240 MHz, by the original's measurements.
_CODEC_LOAD = {"listening": 6.4 / 20, "thinking": 0, "speaking": 3.9 / 20}
# Until a trace says otherwise, everything is as costly as it can be.
_AT_BOOT = {
    "state": "idle",
    "radio": "awake",
    "screen": "lit",
    "cpu": 240,
    "audio": "off",
}

ORIGINAL = [
    (0, "life", "boot"),
    (0, "state", "listening"),
    (6, "state", "thinking"),
    (9, "state", "speaking"),
    (19, "state", "idle"),
    (19, "radio", "modem"),
    (19 + 65, "life", "sleep"),
]
"""A question to the original Kai, which rests its radio only in the 65 s after it."""


def _milliamps(now):
    screen = _SCREEN_SAVES_MA[now["screen"]]
    is_dozing = now["radio"] == "modem"
    if now["state"] == "idle" and is_dozing and now["audio"] == "off":
        return _QUIET_MA - screen
    # Idle with the radio or the audio on is not quiet, and costs what thinking does.
    state = "thinking" if now["state"] == "idle" else now["state"]
    keeps_up = 2 * _CODEC_LOAD[state] * 240 / now["cpu"] <= 1
    cpu = _CPU_SAVES_MA[now["cpu"]] if keeps_up else 0
    return _BUSY_MA[state] - is_dozing * _MODEM_SAVES_MA[state] - cpu - screen


class Life:
    """The seconds and the ampere-seconds of each part, from one boot to its sleep."""

    def __init__(self, trace):
        self.seconds = Counter()
        self.charge = Counter(wake=_WAKE_AS)
        self.bursts = 0
        now = dict(_AT_BOOT)
        events = sorted(trace, key=lambda event: event[0])
        for (at, key, value), (until, _, _) in pairwise(events):
            now[key] = value
            part = "quiet" if now["state"] == "idle" else now["state"]
            self.seconds[part] += until - at
            self.charge[part] += _milliamps(now) / 1000 * (until - at)
            if key == "burst" and now["radio"] == "modem":
                self.bursts += 1
                self.charge[part] += _MODEM_SAVES_MA[part] / 1000 * _BURST_SECONDS

    @property
    def asleep_as(self):
        """The charge of the sleep that follows, until the day's next question."""
        seconds = _DAY_SECONDS / QUESTIONS_A_DAY - self.seconds.total()
        return _ASLEEP_MA / 1000 * seconds

    @property
    def days(self):
        """How long the battery lasts if every question is like this one."""
        return self.days_with(())

    def days_with(self, lives):
        """Return the same for days that also have these other lives."""
        day_as = QUESTIONS_A_DAY * (self.charge.total() + self.asleep_as)
        for life in lives:
            day_as += life.charge.total() - _ASLEEP_MA / 1000 * life.seconds.total()
        return _BATTERY_AS / day_as
