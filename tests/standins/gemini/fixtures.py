"""The stand-in as a pytest fixture, for a Home Assistant in the same process."""

import pytest

from .server import GeminiStandIn


@pytest.fixture
async def gemini(socket_enabled, tmp_path, monkeypatch):
    """Run the stand-in, and point every client built from now on at it."""
    async with GeminiStandIn(tmp_path / "gemini") as stand_in:
        for name, value in stand_in.env.items():
            monkeypatch.setenv(name, value)
        yield stand_in
