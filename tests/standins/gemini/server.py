"""The stand-in's listener, and the handle that a test holds."""

import asyncio
from collections import deque
from http import HTTPStatus
import logging
import math
from pathlib import Path

from websockets.asyncio.server import serve

from .certificate import HOST, create_context
from .connection import Connection
from .models import Quirks
from .script import Answer

PATH = "ws/google.ai.generativelanguage.v1beta.GenerativeService.BidiGenerateContent"

# Frames are not logged, so that a key or transcript found in a log is the client's.
_LOGGER = logging.getLogger(__name__)
_LOGGER.setLevel(logging.WARNING)


class GeminiStandIn:
    """Serves Gemini Live on loopback for as long as it is entered.

    Speech is sent at `speed` times real time, and turnComplete is held until it
    would have been played. At the default speed nothing waits. Any attribute
    may be changed between questions.
    """

    def __init__(self, folder, *, setup_delay=0.0, answer_delay=0.0, speed=math.inf):
        self.setup_delay = setup_delay
        self.answer_delay = answer_delay
        self.speed = speed
        self.api_key = "stand-in-key-7f3a91"
        self.quirks = Quirks()
        self.search_quota = True
        self.idle_timeout = 150.0
        self.http_status = None
        """Refuse the upgrade with this status."""
        self.unscripted = Answer(heard="Hello?", said="Nothing was scripted.")

        self.env = {}
        self.sessions = []
        self.questions = []
        self.refusals = []
        """The reasons for which clients were refused, scripted faults aside."""
        self.answers = deque()
        self.setup_faults = deque()
        self._folder = Path(folder)

    def script(self, *answers):
        """Queue answers for the next questions."""
        self.answers.extend(answers)

    def fail_setup(self, *faults):
        """Queue a Close or a Fault for each of the next set-ups."""
        self.setup_faults.extend(faults)

    async def __aenter__(self):
        context, certificate = await asyncio.to_thread(create_context, self._folder)
        self._server = await serve(
            lambda socket: Connection(self, socket).serve(),
            HOST,
            0,
            ssl=context,
            process_request=self._check_request,
            ping_interval=None,
            close_timeout=1,
            logger=_LOGGER,
        )
        port = self._server.sockets[0].getsockname()[1]
        self.env = {
            "GOOGLE_GEMINI_BASE_URL": f"https://{HOST}:{port}",
            "SSL_CERT_FILE": str(certificate),
            "no_proxy": f"{HOST},localhost",
        }
        return self

    async def __aexit__(self, *_):
        await self.stop()

    async def stop(self):
        """Stop listening, as if the network had gone."""
        self._server.close()
        await self._server.wait_closed()

    def _check_request(self, socket, request):
        if request.path.lstrip("/") != PATH:
            return socket.respond(HTTPStatus.NOT_FOUND, "")
        return socket.respond(self.http_status, "") if self.http_status else None
