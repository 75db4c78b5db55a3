"""What Hermes says about a run, read from its JSON."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ..base.plain import mend
from .errors import Cause

_ENDINGS = {
    "completed": None,
    "failed": Cause.FAILED,
    "cancelled": Cause.STOPPED,
    "interrupted": Cause.LOST,
}


@dataclass(frozen=True, slots=True)
class Ending:
    """How a run ended. Its output can be rubbish even with no failure."""

    output: str
    failure: Cause | None


@dataclass(frozen=True, slots=True)
class Text:
    """The next piece of what the model writes."""

    delta: str


@dataclass(frozen=True, slots=True)
class ToolStart:
    """A tool that has begun to run."""

    name: str


@dataclass(frozen=True, slots=True)
class Approval:
    """Something that Hermes asks leave to do."""

    command: str
    description: str
    # Empty before Hermes 0.21.
    request_id: str = ""


type Event = Text | ToolStart | Approval | Ending


def read_ending(status: str, message: Mapping[str, Any]) -> Ending | None:
    """Return the ending that a status stands for, or None if the run goes on."""
    if status not in _ENDINGS:
        return None
    return Ending(_text(message, "output"), _ENDINGS[status])


def read_event(message: Mapping[str, Any]) -> Event | None:
    """Return an event of the stream, or None if Kai has no use for it."""
    match _text(message, "event").split("."):
        case ["message", "delta"]:
            return Text(_text(message, "delta"))
        case ["tool", "started"]:
            return ToolStart(_text(message, "tool"))
        case ["approval", "request"]:
            fields = ("command", "description", "request_id")
            return Approval(*(_text(message, field) for field in fields))
        case ["run", status]:
            return read_ending(status, message)
    return None


def _text(message: Mapping[str, Any], key: str) -> str:
    return mend(value) if isinstance(value := message.get(key), str) else ""
