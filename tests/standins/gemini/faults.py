"""The ways in which Gemini Live is known to fail."""

from enum import Enum, auto


class Close(Enum):
    """A close frame: its code, and its reason as users have reported it."""

    BAD_KEY = 1007, "API key not valid. Please pass a valid API key."
    NO_KEY = (
        1008,
        (
            "Method doesn't allow unregistered callers (callers without established "
            "identity). Please use API Key or other form of API consumer identity to "
            "call this API."
        ),
    )
    BAD_MODEL = (
        1008,
        (
            "models/gemini-0-live is not found for API version v1beta, or is not "
            "supported for bidiGenerateContent. Call ListModels to see the list of "
            "available models."
        ),
    )
    QUOTA = (
        1011,
        (
            "You exceeded your current quota, please check your plan and billing "
            "details. For more information on this error, head to the rate limits page."
        ),
    )
    UNKNOWN_NAME = 1007, 'Invalid JSON payload received. Unknown name "x".'
    PRECONDITION = 1007, "Precondition check failed."
    INVALID_ARGUMENT = 1007, "Request contains an invalid argument."
    STALE_HANDLE = 1008, "BidiGenerateContent session not found"
    IDLE = 1008, "The operation was aborted."
    GO_AWAY = (
        1008,
        (
            "Connection aborted because the client failed to close the connection after"
            " receiving a GoAway signal once the session duration limit was reached."
        ),
    )
    NOT_IMPLEMENTED = 1008, "Operation is not implemented, or supported, or enabled."
    INTERNAL = 1011, "Internal error encountered."
    UNAVAILABLE = 1011, "The service is currently unavailable."
    DEADLINE = 1011, "Deadline expired before operation could complete."
    NORMAL = 1000, ""


class Fault(Enum):
    """A failure that comes with no close frame."""

    DROP = auto()
    """The TCP connection is cut."""
    HANG = auto()
    """The socket stays open, and nothing more is said."""
    CLOG = auto()
    """The socket stays open, and nothing more is read."""
    GARBLE = auto()
    """A frame that is not JSON is sent."""


class Moment(Enum):
    """When in a turn a fault strikes."""

    LISTENING = auto()
    """At the question's first audio."""
    HEARD = auto()
    """After the question and its transcript."""
    CALLED = auto()
    """After the tool calls went out."""
    ANSWERED = auto()
    """After the tool results came in."""
    SPEAKING = auto()
    """After the first chunk of speech."""
    GENERATED = auto()
    """Between generationComplete and turnComplete."""


class RefusalError(Exception):
    """The client broke the protocol, and its socket is to be closed."""

    def __init__(self, code, reason):
        super().__init__(reason)
        self.code = code
        self.reason = reason
