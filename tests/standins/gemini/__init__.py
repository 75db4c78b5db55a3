"""A local server that plays Gemini Live, for the real google-genai to talk to.

It follows Google's documentation and public reports; it was not compared with
the real service. Where those disagree, `Quirks` has a switch.
"""

from .faults import Close, Fault, Moment
from .models import Quirks
from .script import Answer, Question, Session, tone
from .server import GeminiStandIn

__all__ = [
    "Answer",
    "Close",
    "Fault",
    "GeminiStandIn",
    "Moment",
    "Question",
    "Quirks",
    "Session",
    "tone",
]
