"""Hermes Agent, the slow brain: its client, its lock-down, and reading its results."""

from .client import HermesClient
from .errors import Cause, HermesError
from .follow import Observer, Outcome, async_follow
from .gateway import RUN_TIMEOUT_S, Gateway
from .lockdown import Lockdown
from .messages import Approval
from .prompts import (
    Prompt,
    async_chat_prompt,
    async_learning_prompt,
    async_situation,
    async_task_prompt,
    async_watch_prompt,
)
from .results import (
    MAX_SPEECH,
    Answer,
    Finding,
    Lesson,
    read_answer,
    read_finding,
    read_lesson,
    read_text,
)

__all__ = [
    "MAX_SPEECH",
    "RUN_TIMEOUT_S",
    "Answer",
    "Approval",
    "Cause",
    "Finding",
    "Gateway",
    "HermesClient",
    "HermesError",
    "Lesson",
    "Lockdown",
    "Observer",
    "Outcome",
    "Prompt",
    "async_chat_prompt",
    "async_follow",
    "async_learning_prompt",
    "async_situation",
    "async_task_prompt",
    "async_watch_prompt",
    "read_answer",
    "read_finding",
    "read_lesson",
    "read_text",
]
