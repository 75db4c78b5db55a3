"""Kai's use of google-genai: a socket's set-up, and its errors in Kai's terms."""

import asyncio
from collections.abc import AsyncGenerator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
import logging
import re

from google import genai
from google.genai import errors, types
from google.genai.live import AsyncSession
from websockets import ConnectionClosed, InvalidStatus, WebSocketException

from ..brain import BrainError, Problem
from .failures import SocketError, from_close, from_status
from .settings import GeminiSettings
from .shortcut import ShortcutConnection

_LOGGER = logging.getLogger(__name__)

# At DEBUG, websockets logs the key and every frame. Given a logger with a level
# of its own, it does not, whatever is turned on above it.
_SOCKET_LOGGER = logging.getLogger(f"{__name__}.socket")
_SOCKET_LOGGER.setLevel(logging.INFO)

# Set-up takes about half a second, and a pipeline is waiting to take over.
SETUP_SECONDS = 4.0

# What is known of Live is known of this version. Newer SDKs default to v1.
_API_VERSION = "v1beta"

_SOCKET_OPTIONS = {
    "logger": _SOCKET_LOGGER,
    "create_connection": ShortcutConnection,
    # Deflating audio costs more CPU than anything else here, and saves little.
    "compression": None,
    # A full queue would stop pongs and the close frame from being read.
    "max_queue": None,
    "max_size": 8 * 2**20,
    # Above any question. On a dead network, a full buffer would hold up the ping
    # that finds that out, and the close, neither of which has a deadline for it.
    "write_limit": 16 * 2**20,
    "ping_interval": 5,
    "ping_timeout": 5,
    "close_timeout": 1,
}
_KEY_LIKE = re.compile(r"(api_key:|AIza)\S*")

# pydantic builds each of these on first use, which would stall the first turn.
_WIRE_TYPES = (
    types.ActivityEnd,
    types.ActivityStart,
    types.Blob,
    types.Content,
    types.FunctionCall,
    types.FunctionDeclaration,
    types.FunctionResponse,
    types.GoogleSearch,
    types.HistoryConfig,
    types.LiveClientContent,
    types.LiveClientToolResponse,
    types.LiveConnectConfig,
    types.LiveConnectParameters,
    types.LiveSendRealtimeInputParameters,
    types.LiveServerContent,
    types.LiveServerMessage,
    types.LiveServerSetupComplete,
    types.LiveServerToolCall,
    types.Part,
    types.Tool,
    types.Transcription,
    types.UsageMetadata,
    types.UserContent,
)


class LiveClient:
    """Opens sockets to Gemini Live."""

    def __init__(self, settings: GeminiSettings) -> None:
        """Build the SDK's client. This reads files, so call it in an executor."""
        self._settings = settings
        self._client = genai.Client(
            api_key=settings.api_key,
            vertexai=False,
            http_options=types.HttpOptions(
                api_version=_API_VERSION, async_client_args=_SOCKET_OPTIONS
            ),
        )
        self._live = self._client.aio.live
        for wire_type in _WIRE_TYPES:
            wire_type.model_rebuild()
        self._config = _base_config(settings)

    def configure(
        self,
        instructions: str,
        functions: Sequence[types.FunctionDeclaration],
        *,
        search: bool,
        history: bool,
    ) -> types.LiveConnectConfig:
        """Return the set-up for one turn."""
        config = self._config.model_copy()
        config.system_instruction = instructions or None
        config.tools = []
        if functions:
            config.tools.append(types.Tool(function_declarations=list(functions)))
        if search:
            config.tools.append(types.Tool(google_search=types.GoogleSearch()))
        # Announcing history and sending none would swallow a typed question.
        if history and self._settings.takes_history_config:
            config.history_config = types.HistoryConfig(
                initial_history_in_client_content=True
            )
        return config

    @asynccontextmanager
    async def connect(
        self, config: types.LiveConnectConfig
    ) -> AsyncGenerator[AsyncSession]:
        """Hold a socket that is set up, or raise BrainError."""
        self._settings.validate()
        async with AsyncExitStack() as stack:
            # The causes are dropped, because their text can hold the key.
            try:
                async with asyncio.timeout(SETUP_SECONDS):
                    session = await stack.enter_async_context(
                        self._live.connect(model=self._settings.model, config=config)
                    )
            except errors.APIError as err:
                raise self._refused(err.code, str(err.details)) from None
            except InvalidStatus as err:
                raise from_status(err.response.status_code) from None
            except ConnectionClosed:
                raise SocketError(Problem.NO_NETWORK, transient=True) from None
            except (OSError, WebSocketException) as err:
                _LOGGER.debug("Gemini cannot be reached: %s", type(err).__name__)
                raise SocketError(Problem.NO_NETWORK) from None
            except ValueError:
                raise SocketError(Problem.GEMINI_FAILED, transient=True) from None
            if session.setup_complete is None:
                raise SocketError(Problem.GEMINI_FAILED, transient=True)
            yield session

    def _refused(self, code: int, reason: str) -> BrainError:
        """Log why a set-up failed. No question was sent, so none can be quoted."""
        error = from_close(code, reason)
        unexplained = error.problem is Problem.GEMINI_FAILED and not error.transient
        _LOGGER.log(
            logging.WARNING if unexplained else logging.DEBUG,
            "Gemini refused the set-up with %s: %s",
            code,
            _KEY_LIKE.sub("***", reason.replace(self._settings.api_key.strip(), "***")),
        )
        return error

    async def async_check(self) -> None:
        """Set up a socket and close it. Search is left out, as Kai can do without."""
        async with self.connect(self.configure("", (), search=False, history=False)):
            pass

    def close(self) -> None:
        """Release the SDK's HTTP clients. That imports modules: use an executor."""
        # No request was ever made, so they are not bound to HA's loop.
        asyncio.run(self._client.aio.aclose())
        self._client.close()


async def receive(session: AsyncSession) -> AsyncGenerator[types.LiveServerMessage]:
    """Yield a socket's messages until it fails, and then raise SocketError."""
    while True:
        try:
            # The SDK's iterator ends with each of the model's turns.
            async for message in session.receive():
                yield message
        except TypeError:
            # This is how the SDK reports a kind of message that is newer than it.
            _LOGGER.debug("Skipped a message of an unknown kind")
        except errors.APIError as err:
            error = from_close(err.code, str(err.details))
            _LOGGER.debug("The socket closed with %s: %s", err.code, error.problem)
            raise error from None
        except ValueError:
            _LOGGER.debug("Gemini sent a message that cannot be read")
            raise SocketError(Problem.GEMINI_FAILED, transient=True) from None


def _base_config(settings: GeminiSettings) -> types.LiveConnectConfig:
    config = types.LiveConnectConfig(
        response_modalities=[types.Modality.AUDIO],
        speech_config=types.SpeechConfig(
            voice_config=types.VoiceConfig(
                prebuilt_voice_config=types.PrebuiltVoiceConfig(
                    voice_name=settings.voice
                )
            )
        ),
        input_audio_transcription=types.AudioTranscriptionConfig(),
        output_audio_transcription=types.AudioTranscriptionConfig(),
        # The button says when a question ends; a pause must not.
        realtime_input_config=types.RealtimeInputConfig(
            automatic_activity_detection=types.AutomaticActivityDetection(disabled=True)
        ),
    )
    if settings.thinks_aloud:
        config.thinking_config = types.ThinkingConfig(
            thinking_level=types.ThinkingLevel.LOW
        )
    return config
