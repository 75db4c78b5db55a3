"""What every stand-in can do: record, dawdle and fail."""

import asyncio
from dataclasses import dataclass
from enum import Enum, auto

from aiohttp import web


class Fault(Enum):
    DOWN = auto()  # HTTP 503
    BUSY = auto()  # HTTP 429
    HANG = auto()  # No answer until recover()
    DROP = auto()  # The connection closes
    ERROR_IN_200 = auto()
    ERROR_IN_400 = auto()
    NOT_JSON = auto()
    EMPTY = auto()  # An object with no keys
    HUGE = auto()


class RefusedError(Exception):
    """The request is one that the real service would refuse."""

    def __init__(self, reason, status=400):
        super().__init__(reason)
        self.status = status


@dataclass(frozen=True)
class Request:
    path: str
    query: object
    headers: object
    # On the event loop's clock, for telling parallel requests from a series.
    arrived: float


class Endpoint:
    """One service. Subclasses give `routes` and `error`."""

    def __init__(self):
        self.requests = []
        self.delay = 0.0
        self.retry_after = None
        self._fault = None
        self._recovered = asyncio.Event()

    @property
    def count(self):
        return len(self.requests)

    def fail(self, fault=Fault.DOWN):
        self.recover()
        self._fault = fault
        self._recovered = asyncio.Event()

    def recover(self):
        self._fault = None
        self._recovered.set()

    def serve(self, answer):
        async def handle(request):
            arrived = asyncio.get_running_loop().time()
            self.requests.append(
                Request(request.path, request.query, request.headers, arrived)
            )
            await asyncio.sleep(self.delay)
            if self._fault is Fault.HANG:
                await self._recovered.wait()
            elif self._fault:
                return self._failure(request)
            try:
                return web.json_response(answer(request.query))
            except RefusedError as refusal:
                return self._refusal(str(refusal), refusal.status)

        return handle

    def _refusal(self, reason, status):
        return web.json_response(self.error(reason), status=status)

    def _failure(self, request):
        match self._fault:
            case Fault.BUSY:
                response = self._refusal("Request limit exceeded", 429)
                if self.retry_after is not None:
                    response.headers["Retry-After"] = str(self.retry_after)
                return response
            case Fault.ERROR_IN_200:
                return self._refusal("No data was found", 200)
            case Fault.ERROR_IN_400:
                return self._refusal("No data was found", 400)
            case Fault.NOT_JSON:
                return web.Response(text='{"latitude":nan,"longitude":nan}')
            case Fault.EMPTY:
                return web.json_response({})
            case Fault.HUGE:
                return web.Response(body=b" " * (9 << 20))
            case Fault.DROP:
                request.transport.abort()
        return web.Response(status=503, text="<html>Service Unavailable</html>")


def check_keys(query, required, optional=()):
    if missing := set(required) - set(query):
        raise RefusedError(f"Missing parameters: {sorted(missing)}")
    if unknown := set(query) - {*required, *optional}:
        raise RefusedError(f"Unknown parameters: {sorted(unknown)}")


def number(query, key, low, high, default=None):
    try:
        value = float(query.get(key, default))
    except TypeError, ValueError:
        raise RefusedError(f"Invalid {key}") from None
    if not low <= value <= high:
        raise RefusedError(f"{key} must be from {low} to {high}")
    return value


def choice(query, key, allowed, default=None):
    if (value := query.get(key, default)) not in allowed:
        raise RefusedError(f"Invalid {key}")
    return value
