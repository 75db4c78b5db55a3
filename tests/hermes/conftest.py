"""A client of the stand-in."""

import pytest

from custom_components.kai.hermes import HermesClient


@pytest.fixture
async def client(hass, hermes):
    return HermesClient(hass, hermes.url, hermes.key)
