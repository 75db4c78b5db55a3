"""The stand-in as a pytest fixture, for a Home Assistant in the same process."""

import pytest

from custom_components.kai.hermes import follow

from .server import HermesStandIn


@pytest.fixture
async def hermes(socket_enabled, tmp_path, monkeypatch):
    """Run the stand-in, and have Kai poll it often, so that no test waits."""
    monkeypatch.setattr(follow, "POLL_S", 0.01)
    async with HermesStandIn(tmp_path / "hermes") as stand_in:
        yield stand_in
