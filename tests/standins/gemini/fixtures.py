"""The stand-in as a pytest fixture, for a Home Assistant in the same process."""

import asyncio

import pytest
from websockets import ServerConnection

from .server import GeminiStandIn


@pytest.fixture
async def gemini(socket_enabled, tmp_path, monkeypatch):
    """Run the stand-in, and point every client built from now on at it."""
    loop = asyncio.get_running_loop()
    report = loop.call_exception_handler

    def report_unless_abandoned(context):
        # A loop in debug mode reports a client that leaves during the TLS handshake,
        # as an interrupted turn may, and HA's test harness fails on any report.
        if not isinstance(context.get("protocol"), ServerConnection):
            report(context)

    monkeypatch.setattr(loop, "call_exception_handler", report_unless_abandoned)
    async with GeminiStandIn(tmp_path / "gemini") as stand_in:
        for name, value in stand_in.env.items():
            monkeypatch.setenv(name, value)
        yield stand_in
