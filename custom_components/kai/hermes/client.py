"""Hermes's HTTP API. It keeps to `/v1`, which is all that the add-on forwards."""

from collections.abc import AsyncGenerator, AsyncIterator, Mapping
from contextlib import asynccontextmanager
from http import HTTPStatus
import json
import logging
import re
from typing import Any

from aiohttp import (
    ClientConnectorCertificateError,
    ClientError,
    ClientResponse,
    ClientTimeout,
    hdrs,
)
from homeassistant.core import HomeAssistant
from homeassistant.helpers.aiohttp_client import async_get_clientsession
from homeassistant.util.ulid import ulid_now

from .address import parse_address
from .errors import Cause, HermesError
from .messages import Approval, Ending, Event, read_ending, read_event
from .prompts import Prompt

_LOGGER = logging.getLogger(__name__)

# Hermes answers nothing while it builds its first agent, which is slow on a small host.
_TIMEOUT = ClientTimeout(total=30, connect=10)
# Hermes writes to an idle stream every 30 s.
_STREAM_TIMEOUT = ClientTimeout(connect=10, sock_read=75)
_MAX_REPLY_BYTES = 1 << 20
_MAX_STREAM_BYTES = 16 << 20
_RUN_ID = re.compile(r"[\w-]{1,100}", re.ASCII)
# What a proxy answers when there is no Hermes behind it.
_PROXY_ERRORS = (
    HTTPStatus.BAD_GATEWAY,
    HTTPStatus.SERVICE_UNAVAILABLE,
    HTTPStatus.GATEWAY_TIMEOUT,
)


class HermesClient:
    """One Hermes gateway. Every failure is a `HermesError`."""

    def __init__(
        self, hass: HomeAssistant, address: str, key: str, *, verify_ssl: bool = True
    ) -> None:
        """Check the form of the address and the key. Nothing is sent yet."""
        self.url = parse_address(address)
        if not key.strip().isprintable():
            raise HermesError(Cause.BAD_KEY)
        self._headers: dict[str, str] = {hdrs.AUTHORIZATION: f"Bearer {key.strip()}"}
        self._session = async_get_clientsession(hass, verify_ssl)

    async def async_check(self) -> None:
        """Check that this is a Hermes that takes the key, and takes runs."""
        match await self._async_call(hdrs.METH_GET, "capabilities"):
            case {"platform": "hermes-agent", "features": {"run_submission": True}}:
                return
        raise HermesError(Cause.NOT_HERMES)

    async def async_toolsets(self) -> dict[str, frozenset[str]]:
        """Return the tools of each enabled toolset. MCP servers are not among them."""
        reply = await self._async_call(hdrs.METH_GET, "toolsets")
        try:
            return {
                str(row["name"]): frozenset(map(str, row["tools"]))
                for row in reply["data"]
                if row["enabled"]
            }
        except KeyError, TypeError:
            raise HermesError(Cause.NOT_HERMES) from None

    async def async_start(self, prompt: Prompt, attempt_id: str | None = None) -> str:
        """Start a run, and return its id.

        From 0.21, Hermes answers a repeated attempt with the run that it has already
        started, and refuses one whose prompt has changed.
        """
        attempt_id = attempt_id or ulid_now()
        body: dict[str, Any] = {
            "input": prompt.input,
            # From 0.21, a run is given the earlier turns of its session.
            "session_id": f"kai-{attempt_id}",
        }
        if prompt.instructions:
            body["instructions"] = prompt.instructions
        if prompt.history:
            body["conversation_history"] = [
                {"role": role, "content": text} for role, text in prompt.history
            ]
        # Only a run with this header keeps its status over a restart.
        headers = {"Idempotency-Key": attempt_id}
        match await self._async_call(hdrs.METH_POST, "runs", body, headers):
            case {"run_id": str(run_id)} if _RUN_ID.fullmatch(run_id):
                return run_id
        raise HermesError(Cause.NOT_HERMES)

    async def async_status(self, run_id: str) -> Ending | None:
        """Return how a run ended, or None while it goes on."""
        match reply := await self._async_call(hdrs.METH_GET, f"runs/{run_id}"):
            case {"status": str(status)}:
                return read_ending(status, reply)
        raise HermesError(Cause.NOT_HERMES)

    async def async_stop(self, run_id: str) -> None:
        """Ask for a run to stop, unless it is over."""
        try:
            await self._async_call(hdrs.METH_POST, f"runs/{run_id}/stop")
        except HermesError as err:
            if err.cause is not Cause.LOST:
                raise

    async def async_answer(
        self, run_id: str, approval: Approval, *, allow: bool
    ) -> None:
        """Allow a request this once, or deny it. It fails if Hermes no longer waits."""
        body = {"choice": "once" if allow else "deny"}
        if approval.request_id:
            body["request_id"] = approval.request_id
        await self._async_call(hdrs.METH_POST, f"runs/{run_id}/approval", body)

    async def async_events(self, run_id: str) -> AsyncGenerator[Event]:
        """Yield a run's events from its start. Hermes hands each out only once."""
        async with self._request(
            hdrs.METH_GET, f"runs/{run_id}/events", self._headers, _STREAM_TIMEOUT
        ) as response:
            pending = bytearray()
            async for chunk in _chunks(response, _MAX_STREAM_BYTES):
                pending += chunk
                if b"\n" not in chunk:
                    continue
                *lines, pending = pending.split(b"\n")
                for line in lines:
                    field, _, value = line.partition(b":")
                    if field == b"data" and (event := read_event(_parse(value))):
                        yield event

    async def _async_call(
        self,
        method: str,
        path: str,
        body: Mapping[str, Any] | None = None,
        headers: Mapping[str, str] | None = None,
    ) -> dict[str, Any]:
        headers = {**self._headers, **(headers or {})}
        async with self._request(method, path, headers, _TIMEOUT, body) as response:
            return await _async_read(response)

    @asynccontextmanager
    async def _request(
        self,
        method: str,
        path: str,
        headers: Mapping[str, str],
        limits: ClientTimeout,
        body: Mapping[str, Any] | None = None,
    ) -> AsyncIterator[ClientResponse]:
        try:
            async with self._session.request(
                method,
                self.url / "v1" / path,
                json=body,
                headers=headers,
                timeout=limits,
                allow_redirects=False,
            ) as response:
                if response.status not in (HTTPStatus.OK, HTTPStatus.ACCEPTED):
                    _LOGGER.debug("%s %s: HTTP %s", method, path, response.status)
                    raise HermesError(await _async_cause(response))
                yield response
        except ClientConnectorCertificateError:
            raise HermesError(Cause.BAD_CERTIFICATE) from None
        except (ClientError, TimeoutError) as err:
            # The error itself is dropped because it can hold the request's headers.
            _LOGGER.debug("%s %s: %s", method, path, type(err).__name__)
            raise HermesError(Cause.UNREACHABLE) from None


async def _async_cause(response: ClientResponse) -> Cause:
    """Explain a refusal. A proxy's own 401 or 404 says nothing of a key or a run."""
    if response.status in _PROXY_ERRORS:
        return Cause.UNREACHABLE
    match response.status, (await _async_read(response)).get("error"):
        case HTTPStatus.UNAUTHORIZED, dict():
            return Cause.BAD_KEY
        case HTTPStatus.TOO_MANY_REQUESTS, dict():
            return Cause.BUSY
        case HTTPStatus.NOT_FOUND, {"code": "run_not_found"}:
            return Cause.LOST
        case status, dict() if status != HTTPStatus.NOT_FOUND:
            return Cause.FAILED
    return Cause.NOT_HERMES


async def _async_read(response: ClientResponse) -> dict[str, Any]:
    return _parse(b"".join([it async for it in _chunks(response, _MAX_REPLY_BYTES)]))


async def _chunks(response: ClientResponse, max_bytes: int) -> AsyncIterator[bytes]:
    async for chunk in response.content.iter_any():
        if (max_bytes := max_bytes - len(chunk)) < 0:
            raise HermesError(Cause.RUBBISH)
        yield chunk


def _parse(data: bytes | bytearray) -> dict[str, Any]:
    try:
        # HA's parser refuses half an emoji, which a model's text can hold.
        message = json.loads(data)
    except ValueError, RecursionError:
        raise HermesError(Cause.NOT_HERMES) from None
    if not isinstance(message, dict):
        raise HermesError(Cause.NOT_HERMES)
    return message
