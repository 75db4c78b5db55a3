"""The throwaway home in which cases are asked. Only Gemini is outside it."""

from contextlib import AsyncExitStack, asynccontextmanager
from datetime import datetime
from unittest.mock import patch

from aiohttp import ThreadedResolver
from homeassistant import loader
from homeassistant.components import http, network
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import aiohttp_client, frame
import probatio
from pytest_homeassistant_custom_component.common import async_test_home_assistant

from custom_components.kai.link import listener
from custom_components.kai.outdoors import noaa
from tests.household import Household
from tests.rig.process import HOST
from tests.standins.clock import Clock
from tests.standins.hermes import HermesStandIn
from tests.standins.outdoors import OutdoorsStandIn

from .cases import CaseError

# Midweek and mid-morning, so that "at 3" and "Saturday" each mean one thing.
NOW = datetime.fromisoformat("2027-01-06T18:00Z")


class Home:
    def __init__(self, household, stick, hermes, outdoors):
        self.hass = household.hass
        self.device_id = stick.device_id
        self._household = household
        self._hermes = hermes
        self._outdoors = outdoors

    @asynccontextmanager
    async def new_kai(self, case=None):
        """Run a Kai that holds what a case gives it, and nothing of any other's."""
        household = self._household
        await household.start_kai(
            hermes=self._hermes,
            port=0,
            open_meteo_url=self._outdoors.open_meteo_url,
            photon_url=self._outdoors.photon_url,
        )
        try:
            await household.warm_up()
            if case:
                await self._prepare(case)
            yield
        finally:
            await self.hass.config_entries.async_remove(household.entry.entry_id)
            self._hermes.restart()

    async def _prepare(self, case):
        facts = [("remember", {"fact": fact}) for fact in case.facts]
        for action, fields in (*facts, *case.setup):
            try:
                await self._household.act(
                    action, **fields | {"device_id": self.device_id}
                )
            except (HomeAssistantError, probatio.Invalid) as err:
                raise CaseError(f"case {case.id}: {action} failed: {err}") from err


@asynccontextmanager
async def open_home(folder):
    """Run Home Assistant in this process, with its files in a folder."""
    async with AsyncExitStack() as stack:
        outdoors = await stack.enter_async_context(OutdoorsStandIn())
        hermes = await stack.enter_async_context(HermesStandIn(folder))
        stack.enter_context(patch.object(noaa, "NOAA_URL", outdoors.noaa_url))
        hass = await stack.enter_async_context(
            async_test_home_assistant(config_dir=str(folder))
        )
        for patcher in (*_keep_off_the_network(), *_stop_the_clock(hass)):
            stack.enter_context(patcher)
        stack.push_async_callback(hass.async_stop, force=True)
        frame.async_setup(hass)
        del hass.data[loader.DATA_CUSTOM_COMPONENTS]
        household = Household(hass)
        await household.furnish()
        household.add_ways_in()
        yield Home(household, await household.adopt(), hermes, outdoors)


def _keep_off_the_network():
    """Ports would be opened to the network, and mDNS started, beside a real home."""
    resolver = ThreadedResolver()
    resolver.real_close = resolver.close
    return (
        patch.object(listener, "_EVERY_ADDRESS", HOST),
        patch.object(http.HomeAssistantHTTP, "async_bind"),
        patch.object(http.HomeAssistantHTTP, "start"),
        patch.object(network.util, "async_get_source_ip", return_value=HOST),
        patch.object(aiohttp_client, "_async_make_resolver", return_value=resolver),
    )


def _stop_the_clock(hass):
    clock = Clock(hass)
    clock.moment = NOW
    return (clock.installed(),)
