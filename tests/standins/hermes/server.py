"""The part of Hermes's API that Kai uses, as 0.19.0 answers it."""

import asyncio
import json

from aiohttp import web

from tests.rig.process import HOST
from tests.standins.gemini.certificate import create_context

from .run import Run

TOOLSETS = {
    "web": ["web_extract", "web_search"],
    "terminal": ["process", "terminal"],
    "file": ["patch", "read_file", "search_files", "write_file"],
    "code_execution": ["execute_code"],
    "memory": ["memory"],
    "session_search": ["session_search"],
}
_PATIENCE = 10


def _error(status, code, headers=None):
    error = {"message": f"Hermes says {code}", "type": "error", "code": code}
    return web.json_response({"error": error}, status=status, headers=headers)


class HermesStandIn:
    """Serves at `url` inside `async with`, and takes `key`."""

    def __init__(self, folder):
        self.key = "key-of-the-hermes-stand-in"
        self.enabled = {"web"}
        self.max_runs = 3
        self.is_durable = False
        """Whether to keep runs by their Idempotency-Key, as 0.21 does."""
        self.is_down = False
        """Whether new requests are dropped, or behind the add-on, answered with 502."""
        self.on_run = None
        """Called with each new run, to play it without waiting for it."""
        self.override = None
        """A handler that answers every request in Hermes's place."""
        self.runs = []
        self.requests = []
        self._folder = folder
        self._known = {}
        self._arrivals = asyncio.Queue()

    async def __aenter__(self):
        app = web.Application(middlewares=[self._admit])
        app.router.add_get("/v1/capabilities", self._capabilities)
        app.router.add_get("/v1/toolsets", self._toolsets)
        app.router.add_post("/v1/runs", self._start)
        app.router.add_get("/v1/runs/{id}", self._status)
        app.router.add_get("/v1/runs/{id}/events", self._events)
        app.router.add_post("/v1/runs/{id}/stop", self._stop)
        app.router.add_post("/v1/runs/{id}/approval", self._approval)
        self._runner = web.AppRunner(app, access_log=None, handler_cancellation=True)
        await self._runner.setup()
        self.url = await self._listen("http")
        return self

    async def __aexit__(self, *_):
        self.go_down()
        await self._runner.cleanup()

    async def use_add_on(self):
        """Move `url` behind the add-on's proxy, with its self-signed certificate."""
        context, _ = await asyncio.to_thread(create_context, self._folder)
        self.url = await self._listen("https", context)

    async def next_run(self):
        """Return the oldest run that this has not yet returned."""
        async with asyncio.timeout(_PATIENCE):
            return await self._arrivals.get()

    def go_down(self):
        """Be out of reach until `come_back`. Runs go on, without their streams."""
        self.is_down = True
        for run in self.runs:
            if run.followed.is_set():
                run.cut_stream()

    def come_back(self):
        self.is_down = False

    def shut_down(self):
        """End in good order, as 0.19 does: runs are cancelled, and then forgotten."""
        for run in self.runs:
            run.end("cancelled")
        self._known.clear()
        self.is_down = True

    def restart(self):
        """Be killed, and be back at once."""
        for run in self.runs:
            run.cut_stream()
            run.end("interrupted", error="The gateway restarted.")
            if not (self.is_durable and run.idempotency_key):
                self._known.pop(run.id, None)
        self.come_back()

    async def _listen(self, scheme, context=None):
        await web.TCPSite(self._runner, HOST, 0, ssl_context=context).start()
        return f"{scheme}://{HOST}:{self._runner.addresses[-1][1]}"

    @web.middleware
    async def _admit(self, request, handler):
        self.requests.append(request)
        if self.override:
            return await self.override(request)
        if self.is_down:
            if not request.secure:
                request.transport.abort()
            return web.Response(status=502, text="<html>502 Bad Gateway</html>")
        if request.match_info.http_exception:
            return await handler(request)
        if request.headers.get("Authorization") != f"Bearer {self.key}":
            return _error(401, "invalid_api_key")
        if (run_id := request.match_info.get("id")) and run_id not in self._known:
            return _error(404, "run_not_found")
        return await handler(request)

    def _run(self, request):
        return self._known[request.match_info["id"]]

    async def _capabilities(self, _):
        features = ("run_submission", "run_status", "run_events_sse", "run_stop")
        return web.json_response(
            {"platform": "hermes-agent", "features": dict.fromkeys(features, True)}
        )

    async def _toolsets(self, _):
        rows = [
            {"name": name, "enabled": name in self.enabled, "tools": tools}
            for name, tools in (dict.fromkeys(self.enabled, ()) | TOOLSETS).items()
        ]
        return web.json_response({"object": "list", "data": rows})

    async def _start(self, request):
        body, key = await request.json(), request.headers.get("Idempotency-Key")
        for run in self._known.values() if self.is_durable and key else ():
            if run.idempotency_key == key:
                if run.body != body:
                    return _error(409, "idempotency_key_conflict")
                replay = {"run_id": run.id, "status": run.status, "replayed": True}
                return web.json_response(replay, status=202)
        if sum(not run.is_over for run in self.runs) >= self.max_runs:
            return _error(429, "rate_limit_exceeded", {"Retry-After": "1"})
        if not body.get("input"):
            return _error(400, None)
        run = Run(body, key)
        self.runs.append(run)
        self._known[run.id] = run
        self._arrivals.put_nowait(run)
        if self.on_run:
            self.on_run(run)
        return web.json_response({"run_id": run.id, "status": "started"}, status=202)

    async def _status(self, request):
        run = self._run(request)
        return web.json_response({"run_id": run.id, "status": run.status} | run.result)

    async def _events(self, request):
        """Hand each event to one reader. When any reader leaves, the stream is gone."""
        run = self._run(request)
        if (events := run.events) is None:
            return _error(404, "run_not_found")
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        try:
            await response.prepare(request)
            run.followed.set()
            await response.write(b": keepalive\n\n")
            while event := await events.get():
                if isinstance(event, Exception):
                    raise event
                await response.write(f"data: {json.dumps(event)}\n\n".encode())
            await response.write(b": stream closed\n\n")
        except ConnectionError:
            if request.transport:
                request.transport.abort()
        finally:
            run.events = None
        return response

    async def _stop(self, request):
        if (run := self._run(request)).is_over:
            return _error(404, "run_not_found")
        run.end("cancelled")
        return web.json_response({"run_id": run.id, "status": "stopping"})

    async def _approval(self, request):
        run, choice = self._run(request), (await request.json()).get("choice")
        if choice not in ("once", "session", "always", "deny"):
            return _error(400, "invalid_approval_choice")
        if not run.approvals:
            state = "active" if run.is_over else "pending"
            return _error(409, f"approval_not_{state}")
        run.resolve_approval(choice)
        return web.json_response({"run_id": run.id, "choice": choice, "resolved": 1})
