"""The stand-ins as a pytest fixture, for a Home Assistant in the same process."""

import pytest

from custom_components.kai.outdoors import DEFAULT_OPEN_METEO_URL, DEFAULT_PHOTON_URL
from custom_components.kai.outdoors.noaa import NOAA_URL
from custom_components.kai.outdoors.open_meteo import PUBLIC_MARINE_URL
from custom_components.kai.outdoors.service import Service

from .server import OutdoorsStandIn


@pytest.fixture
async def outdoors(socket_enabled, monkeypatch):
    """Run the stand-ins, and send them what is meant for the public services."""
    async with OutdoorsStandIn() as stand_in:
        local = {
            NOAA_URL: stand_in.noaa_url,
            DEFAULT_OPEN_METEO_URL: stand_in.open_meteo_url,
            PUBLIC_MARINE_URL: stand_in.open_meteo_url,
            DEFAULT_PHOTON_URL: stand_in.photon_url,
        }
        build = Service.__init__

        def build_local(service, hass, name, url, **options):
            build(service, hass, name, local.get(url.rstrip("/"), url), **options)

        monkeypatch.setattr(Service, "__init__", build_local)
        yield stand_in
