"""A turn's state machine. It is pure: a table and one function."""

from enum import Enum, auto


class Phase(Enum):
    """Where a turn stands."""

    LISTENING = auto()
    THINKING = auto()
    SPEAKING = auto()
    OVER = auto()


class Step(Enum):
    """What can move a turn on."""

    RELEASE = auto()
    SPEECH = auto()
    END = auto()


_NEXT = {
    (Phase.LISTENING, Step.RELEASE): Phase.THINKING,
    (Phase.LISTENING, Step.END): Phase.OVER,
    (Phase.THINKING, Step.SPEECH): Phase.SPEAKING,
    (Phase.THINKING, Step.END): Phase.OVER,
    (Phase.SPEAKING, Step.END): Phase.OVER,
}


def advance(phase: Phase, step: Step) -> Phase:
    """Return the phase after a step. A step that is out of place changes nothing."""
    return _NEXT.get((phase, step), phase)
