"""When a sleeping stick chimes, by the firmware's own planning in simulated time."""

from ctypes import c_int64
from dataclasses import dataclass
import math
import random
from statistics import mean

from .figures import Figure
from .firmware import load_parts
from .scene import require

REMINDERS = 1000
MAX_ERROR = 0.05
JOIN_MS = 3000

_PARTS = "agenda", "notices", "power_policy", "ringer", "wake_timer", "wall_clock"
_AWAKE, _CHIMES, _SLEEPS = range(3)
_SOONEST_S, _LATEST_S = 60, 7 * 86400
# From the timer to the firmware's first pass, which only the sleep clock measures.
_BOOT_MS = 300
_PASS_MS = 32
_BEACON_MS = 102
_STEADY_ERROR = 0.03
# The meter must notice a clock that is worse than the firmware allows for.
_BAD_ERROR = 0.08


@dataclass
class _Wait:
    """One reminder, from being set to its chime."""

    ahead_s: int
    late_s: float = 0
    wakes: int = 0
    awake_s: float = 0
    # How long before the time the link was up, and so ready for the announcement.
    linked_s: float = -math.inf


class _World:
    """One stick for all reminders, so that what it learns can also mislead it."""

    def __init__(self, stick, draw_error, *, reachable):
        self._stick, self._draw_error, self._reachable = stick, draw_error, reachable
        self._chance = random.Random(0)
        self._now_ms = 1_800_000_000_000
        stick.power_on()
        stick.wake(c_int64(0))

    def wait_for(self, key, ahead_s):
        """Set a reminder on the linked stick, and go on until it has chimed."""
        wait = _Wait(ahead_s)
        due_s = self._now_ms // 1000 + ahead_s
        self._welcome()
        self._stick.hold(key, due_s)
        self._stick.nothing_more()
        outcome = self._run(math.inf)
        while outcome == _SLEEPS:
            if not (timer_s := self._stick.timer_s()):
                return _Wait(ahead_s, late_s=math.inf)
            self._sleep(1000 * timer_s)
            woke_ms = self._now_ms - _BOOT_MS
            outcome = self._run(JOIN_MS if self._reachable else math.inf)
            if outcome == _AWAKE:
                wait.linked_s = due_s - self._now_ms / 1000
                self._welcome()
                # The stick's status, and the plan that answers it.
                outcome = self._run(2 * _BEACON_MS)
                self._stick.nothing_more()
            outcome = outcome or self._run(math.inf)
            wait.wakes += 1
            wait.awake_s += (self._now_ms - woke_ms) / 1000
        wait.late_s = self._now_ms / 1000 - due_s
        return wait

    def _welcome(self):
        self._stick.welcome(c_int64(self._now_ms - self._chance.randint(0, _BEACON_MS)))

    def _run(self, limit_ms):
        end_ms, outcome = self._now_ms + limit_ms, _AWAKE
        while outcome == _AWAKE and self._now_ms < end_ms:
            self._now_ms += _PASS_MS
            outcome = self._stick.run_pass(_PASS_MS)
        return outcome

    def _sleep(self, timer_ms):
        speed = 1 + self._draw_error(self._chance)
        self._now_ms += round(timer_ms / speed) + _BOOT_MS
        self._stick.wake(c_int64(timer_ms + round(_BOOT_MS * speed)))


def _run(stick, draw_error, *, reachable=True):
    chance = random.Random(0)
    # Half are spread evenly, and so days ahead, and half evenly over the magnitudes.
    aheads = [_SOONEST_S, _LATEST_S]
    while len(aheads) < REMINDERS:
        aheads.append(chance.randint(_SOONEST_S, _LATEST_S))
        aheads.append(round(_SOONEST_S * (_LATEST_S / _SOONEST_S) ** chance.random()))
    world = _World(stick, draw_error, reachable=reachable)
    return [world.wait_for(key, ahead_s) for key, ahead_s in enumerate(aheads, 1)]


def _load(folder):
    return load_parts(folder, "simulated_sleeper", _PARTS)


def _any_error(chance):
    return chance.uniform(-MAX_ERROR, MAX_ERROR)


def most_wakes(folder, ahead_s):
    """Return the most wakes that a reminder so far ahead takes, its own included."""
    world = _World(_load(folder), _any_error, reachable=True)
    return max(world.wait_for(key + 1, ahead_s).wakes for key in range(REMINDERS))


def measure(folder):
    stick = _load(folder)
    wandering = _run(stick, _any_error)
    both = wandering + _run(stick, lambda it: it.choice((-MAX_ERROR, MAX_ERROR)))
    steady = _run(stick, lambda _: _STEADY_ERROR)
    offline = _run(stick, _any_error, reachable=False)
    control = max(wait.late_s for wait in _run(stick, lambda _: -_BAD_ERROR))
    require((control > 2, "a late chime is noticed"))
    every = both + steady
    return [
        Figure("worst_late_s", max(wait.late_s for wait in every), 2),
        Figure("earliest_s", min(wait.late_s for wait in every), at_least=0),
        Figure("linked_before_s", min(wait.linked_s for wait in every), at_least=0),
        Figure("most_wakes", max(wait.wakes for wait in every), 6),
        Figure("most_awake_s", max(wait.awake_s for wait in every), 30),
        Figure("mean_wakes", mean(wait.wakes for wait in wandering)),
        Figure("mean_awake_s", mean(wait.awake_s for wait in wandering)),
        Figure("steady_clock_mean_wakes", mean(wait.wakes for wait in steady)),
        Figure("offline_worst_error_s", max(abs(wait.late_s) for wait in offline)),
        Figure(
            "offline_worst_error_pct",
            max(100 * abs(wait.late_s) / wait.ahead_s for wait in offline),
        ),
        Figure("offline_most_wakes", max(wait.wakes for wait in offline)),
        Figure("offline_most_awake_s", max(wait.awake_s for wait in offline)),
    ]
