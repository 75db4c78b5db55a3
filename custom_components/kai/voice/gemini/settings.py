"""What the owner chooses about Gemini, and what follows from the model."""

from dataclasses import dataclass, field
import re

from ..brain import BrainError, Problem

DEFAULT_MODEL = "gemini-3.8-live"
DEFAULT_VOICE = "Kore"

# Suggestions only: Google adds models and voices faster than Kai is released.
MODELS = (
    DEFAULT_MODEL,
    "gemini-3.8-live-extended-thinking",
    "gemini-4-live",
    "gemini-3.1-flash-live-preview",
)
VOICES = ("Aoede", "Charon", "Fenrir", "Kore", "Leda", "Orus", "Puck", "Zephyr")

_KEY = re.compile(r"\s*[!-~]+\s*")
_MODEL = re.compile(r"[\w-]+([./][\w-]+)*")


@dataclass(frozen=True, slots=True)
class GeminiSettings:
    """How Gemini is to be reached, and how it is to sound."""

    api_key: str = field(repr=False)
    model: str = DEFAULT_MODEL
    voice: str = DEFAULT_VOICE
    search: bool = True

    def validate(self) -> None:
        """Raise BrainError for a key or a model that cannot even be sent."""
        if not _KEY.fullmatch(self.api_key):
            raise BrainError(Problem.BAD_KEY)
        if not _MODEL.fullmatch(self.model):
            raise BrainError(Problem.BAD_MODEL)

    @property
    def thinks_aloud(self) -> bool:
        """Whether the model needs a thinking level, and cannot wait for a tool."""
        return "extended-thinking" in self.model

    @property
    def takes_history_config(self) -> bool:
        """Whether the model is recent enough to be told that history is coming."""
        return "gemini-2." not in self.model
