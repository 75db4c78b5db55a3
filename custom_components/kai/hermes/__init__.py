"""Hermes Agent, the slow brain: its client, its lock-down, and reading its results."""

from .client import HermesClient
from .errors import Cause, HermesError
from .follow import Observer, Outcome, async_follow
from .lockdown import Lockdown
from .messages import Approval
from .prompts import (
    Prompt,
    async_learning_prompt,
    async_situation,
    async_task_prompt,
    async_watch_prompt,
)
from .results import (
    Answer,
    Lesson,
    Verdict,
    read_answer,
    read_lesson,
    read_text,
    read_verdict,
)

__all__ = [
    "Answer",
    "Approval",
    "Cause",
    "HermesClient",
    "HermesError",
    "Lesson",
    "Lockdown",
    "Observer",
    "Outcome",
    "Prompt",
    "Verdict",
    "async_follow",
    "async_learning_prompt",
    "async_situation",
    "async_task_prompt",
    "async_watch_prompt",
    "read_answer",
    "read_lesson",
    "read_text",
    "read_verdict",
]
