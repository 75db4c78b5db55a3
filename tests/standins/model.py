"""A scripted language model behind OpenAI's chat API, for a real Hermes to call."""

import asyncio
from dataclasses import dataclass, field
import json
import time
from uuid import uuid4

from aiohttp import web

from tests.rig.process import HOST, PATIENCE

NAME = "scripted"
KEY = "key-of-the-scripted-model"


@dataclass(frozen=True)
class Call:
    """A step that calls a tool, by the name that the model is offered."""

    tool: str
    args: dict = field(default_factory=dict)


@dataclass(frozen=True)
class Refuse:
    """A reply that is an HTTP error."""

    status: int
    message: str = "refused"


class Gate:
    """A step that holds the reply from when it is `reached` until it is opened."""

    def __init__(self):
        self.reached = asyncio.Event()
        self._opened = asyncio.Event()

    def open(self):
        self._opened.set()

    async def until_reached(self):
        async with asyncio.timeout(PATIENCE):
            await self.reached.wait()

    async def wait(self):
        self.reached.set()
        await self._opened.wait()


@dataclass
class Request:
    body: dict
    key: str
    finished: float | None = None
    """When the reply's last byte was written, by `time.monotonic`."""

    @property
    def tools(self):
        return {tool["function"]["name"] for tool in self.body.get("tools", ())}

    @property
    def input(self):
        return self.texts("user")[-1]

    def texts(self, role):
        return [it["content"] for it in self.body["messages"] if it["role"] == role]


class ScriptedModel:
    """Serves at `url` inside `async with`. With no reply left, it refuses."""

    def __init__(self):
        self.requests = []
        self._replies = []

    async def __aenter__(self):
        app = web.Application()
        app.router.add_post("/v1/chat/completions", self._complete)
        self._runner = web.AppRunner(
            app, access_log=None, handler_cancellation=True, shutdown_timeout=0.1
        )
        await self._runner.setup()
        await web.TCPSite(self._runner, HOST, 0).start()
        self.url = f"http://{HOST}:{self._runner.addresses[0][1]}/v1"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    def reply(self, *steps, to=""):
        """Queue a reply: text, seconds to wait, `Call`s and `Gate`s, or a `Refuse`.

        With `to`, it is kept for a run whose input begins with that.
        """
        self._replies.append((to, steps))

    def asked(self, opening):
        """Return the requests of the runs whose input begins with this."""
        return [it for it in self.requests if it.input.startswith(opening)]

    def clear(self):
        self.requests.clear()
        self._replies.clear()

    def _take_reply(self, request):
        for index, (opening, _) in enumerate(self._replies):
            if request.input.startswith(opening):
                return self._replies.pop(index)[1]
        return [Refuse(400, "no script")]

    async def _complete(self, http):
        key = http.headers.get("Authorization", "").removeprefix("Bearer ")
        request = Request(await http.json(), key)
        self.requests.append(request)
        steps = self._take_reply(request)
        match steps:
            case [Refuse(status, message)]:
                return web.json_response({"error": {"message": message}}, status=status)

        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        await response.prepare(http)

        async def send(delta, finish_reason=None):
            choice = {"index": 0, "delta": delta, "finish_reason": finish_reason}
            chunk = {"object": "chat.completion.chunk", "model": NAME, "id": "reply"}
            data = json.dumps(chunk | {"choices": [choice]})
            await response.write(f"data: {data}\n\n".encode())

        await send({"role": "assistant"})
        for index, step in enumerate(steps):
            match step:
                case str():
                    await send({"content": step})
                case Call(tool, args):
                    function = {"name": tool, "arguments": json.dumps(args)}
                    call = {"index": index, "id": uuid4().hex, "type": "function"}
                    await send({"tool_calls": [call | {"function": function}]})
                case Gate():
                    await step.wait()
                case seconds:
                    await asyncio.sleep(seconds)
        has_calls = any(isinstance(step, Call) for step in steps)
        await send({}, "tool_calls" if has_calls else "stop")
        await response.write_eof(b"data: [DONE]\n\n")
        request.finished = time.monotonic()
        return response
