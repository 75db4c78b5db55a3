"""How the latest answers went."""

from collections import deque
from datetime import datetime

from homeassistant.util import dt as dt_util

from ..base.listeners import Listeners
from .brain import Problem

_PROBLEMS_KEPT = 20


class Vitals:
    """What the latency sensor and diagnostics show. It holds no words."""

    def __init__(self) -> None:
        """Start with no answer."""
        self.latency_s: float | None = None
        self.problems = deque[tuple[datetime, Problem]](maxlen=_PROBLEMS_KEPT)
        self.on_latency = Listeners[[]]()

    def note_latency(self, latency_s: float | None) -> None:
        """Take the wait for an answer's first speech, if it had any."""
        if latency_s is not None:
            self.latency_s = latency_s
            self.on_latency.notify()

    def note_problem(self, problem: Problem) -> None:
        """Take what kept a brain from answering."""
        self.problems.append((dt_util.utcnow(), problem))
