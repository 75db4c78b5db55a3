"""One run of the stand-in. It goes on until the test ends it."""

import asyncio
from collections import deque
import json
import time
from uuid import uuid4

_OVER = ("completed", "failed", "cancelled", "interrupted")


class Run:
    def __init__(self, body, idempotency_key):
        self.id = f"run_{uuid4().hex}"
        self.body = body
        self.input = body["input"]
        self.instructions = body.get("instructions", "")
        self.history = body.get("conversation_history", [])
        self.session_id = body.get("session_id", self.id)
        self.idempotency_key = idempotency_key
        self.status = "running"
        self.result = {}
        self.events = asyncio.Queue()
        """What nobody has read yet. None once a reader has come and gone."""
        self.followed = asyncio.Event()
        """Set when a client opens the stream."""
        self.approvals = deque()

    @property
    def is_over(self):
        return self.status in _OVER

    def stream(self, *deltas):
        for delta in deltas:
            self._emit("message.delta", delta=delta)

    def use_tool(self, name):
        self._emit("tool.started", tool=name, preview=None)
        self._emit("tool.completed", tool=name, duration=0.1, error=False)

    def ask_approval(self, command, description="dangerous command"):
        """Return a future of the client's choice."""
        choice = asyncio.get_running_loop().create_future()
        self.approvals.append(choice)
        self.status = "waiting_for_approval"
        self._emit("approval.request", command=command, description=description)
        return choice

    def expire_approval(self):
        """Stop waiting for the oldest request. Hermes tells the client nothing."""
        self.approvals.popleft().cancel()

    def finish(self, output=None, **fields):
        """Complete with a text, or with the fields as a JSON object."""
        self.end("completed", output=json.dumps(fields) if output is None else output)

    def fail(self, error="HTTP 500: the model's provider is down"):
        self.end("failed", error=error)

    def end(self, status, **result):
        if self.is_over:
            return
        self._emit(f"run.{status}", **result)
        self.status, self.result = status, result
        self.approvals.clear()
        if self.events:
            self.events.put_nowait(None)

    def cut_stream(self):
        """Break the stream for good, and carry on."""
        if self.events:
            self.events.put_nowait(ConnectionResetError())
        self.events = None

    def resolve_approval(self, choice):
        self.approvals.popleft().set_result(choice)
        self.status = "running"
        self._emit("approval.responded", choice=choice, resolved=1)

    def _emit(self, event, **fields):
        if self.events and not self.is_over:
            envelope = {"event": event, "run_id": self.id, "timestamp": time.time()}
            self.events.put_nowait(envelope | fields)
