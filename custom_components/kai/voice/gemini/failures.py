"""Why a socket failed, and whether another might do better."""

from ..brain import BrainError, Problem

_NO_CLOSE_FRAME = 1006
_INVALID_PAYLOAD = 1007

# One close code covers unrelated causes, so the reason decides. First match wins.
_REASONS = (
    ("api key", Problem.BAD_KEY, False),
    ("api_key", Problem.BAD_KEY, False),
    ("unregistered callers", Problem.BAD_KEY, False),
    ("is not found for api version", Problem.BAD_MODEL, False),
    ("not supported for bidi", Problem.BAD_MODEL, False),
    ("quota", Problem.QUOTA, False),
    ("has been exhausted", Problem.QUOTA, False),
    ("precondition check failed", Problem.GEMINI_FAILED, True),
    ("invalid argument", Problem.GEMINI_FAILED, False),
)
_HTTP_STATUSES = {401: Problem.BAD_KEY, 429: Problem.QUOTA}


class SocketError(BrainError):
    """A socket was refused or lost."""

    def __init__(self, problem: Problem, *, transient: bool = False) -> None:
        """Name the cause, and say if the same question may be sent again."""
        super().__init__(problem)
        self.transient = transient


def from_close(code: int, reason: str) -> SocketError:
    """Explain a socket that was open and has closed."""
    if code == _NO_CLOSE_FRAME:
        return SocketError(Problem.NO_NETWORK, transient=True)
    reason = reason.lower()
    for words, problem, transient in _REASONS:
        if words in reason:
            return SocketError(problem, transient=transient)
    return SocketError(Problem.GEMINI_FAILED, transient=code != _INVALID_PAYLOAD)


def from_status(status: int) -> SocketError:
    """Explain an HTTP refusal to open a socket."""
    problem = _HTTP_STATUSES.get(status, Problem.GEMINI_FAILED)
    return SocketError(problem, transient=status >= 500)
