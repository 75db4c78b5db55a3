"""The ways in which Hermes can let Kai down."""

from enum import StrEnum

from homeassistant.exceptions import HomeAssistantError

from ..base.errors import failure
from ..base.wording import Words


class Cause(StrEnum):
    """Why there is no result."""

    BAD_ADDRESS = "bad_address"
    UNREACHABLE = "unreachable"
    BAD_CERTIFICATE = "bad_certificate"
    BAD_KEY = "bad_key"
    NOT_HERMES = "not_hermes"
    BUSY = "busy"
    # Hermes shut down or restarted during the run, or has forgotten it.
    LOST = "lost"
    # Someone asked for that.
    STOPPED = "stopped"
    FAILED = "failed"
    RUBBISH = "rubbish"
    UNLOCKED = "unlocked"
    TIMED_OUT = "timed_out"
    # Kai has started as many runs as it may in an hour.
    CAPPED = "capped"
    # The owner has deleted it from Kai.
    REMOVED = "removed"
    # Nobody waits for the result any longer, and it will come through the inbox.
    HANDED_ON = "handed_on"

    def say(self, words: Words) -> str:
        """Say why there is no result. Hermes's own words for that are never spoken."""
        causes = words.entry("hermes.cause")
        return str(causes.get(self, causes[Cause.FAILED]))

    def as_failure(self, words: Words) -> HomeAssistantError:
        """Return the error that an action raises for it."""
        return failure("hermes_failed", why=self.say(words))

    @property
    def at_set_up(self) -> Cause:
        """Return the cause as a form explains it."""
        is_explained = self.startswith("bad_") or self is Cause.UNREACHABLE
        return self if is_explained else Cause.NOT_HERMES


class HermesError(Exception):
    """A failure that is safe to log, as its text is only its cause.

    Hermes's own error text can quote a prompt or a provider's key.
    """

    def __init__(self, cause: Cause, *, tool: str | None = None) -> None:
        """Name the cause, and the tool that set off the tripwire if one did."""
        super().__init__(cause.value)
        self.cause = cause
        self.tool = tool
