"""Keeps home's tides and weather warm, for the sensors and the sticks' almanac."""

from dataclasses import dataclass
from datetime import datetime, timedelta
import logging
from typing import override

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers.dispatcher import async_dispatcher_send
from homeassistant.helpers.update_coordinator import DataUpdateCoordinator
from homeassistant.util import dt as dt_util
from homeassistant.util.signal_type import SignalType

from .base.const import DOMAIN
from .base.wording import async_get_words
from .outdoors import Tides
from .tools.almanac import dated_cards
from .tools.kit import Kit
from .tools.tides import NEAR_DAYS
from .tools.tool import Caller
from .voice.sticks import Sticks

_LOGGER = logging.getLogger(__name__)

SIGNAL_OUTDOORS: SignalType[()] = SignalType(f"{DOMAIN}_outdoors")
_INTERVAL = timedelta(minutes=15)


@dataclass(frozen=True, slots=True)
class Today:
    """What comes next at home."""

    golden_hour: datetime | None
    is_inland: bool = False
    high_tide: datetime | None = None
    low_tide: datetime | None = None
    tide_height_m: float | None = None
    tides: Tides | None = None


class HomeCoordinator(DataUpdateCoordinator[Today]):
    """Updates each quarter of an hour, and when what came next has come."""

    def __init__(
        self, hass: HomeAssistant, entry: ConfigEntry, kit: Kit, sticks: Sticks
    ) -> None:
        """Start with what needs no network."""
        super().__init__(
            hass, _LOGGER, config_entry=entry, name=DOMAIN, update_interval=_INTERVAL
        )
        self._kit = kit
        self._sticks = sticks
        self.data = Today(kit.next_golden_hour(dt_util.now()))

    @override
    async def _async_update_data(self) -> Today:
        outdoors, coast = self._kit.outdoors, self._kit.coast
        await outdoors.async_keep_warm({outdoors.home, coast})
        household = Caller(self.hass, self._kit, async_get_words(self.hass), None)
        self._sticks.async_set_almanac(dated_cards(household))
        now = dt_util.now()
        golden_hour = self._kit.next_golden_hour(now)
        try:
            tides = await outdoors.async_tides(coast, now, now + timedelta(NEAR_DAYS))
        except HomeAssistantError:
            today = Today(golden_hour)
        else:
            today = _with_tides(golden_hour, tides, now)
        moments = filter(None, (today.golden_hour, today.high_tide, today.low_tide))
        waits = (dt_util.as_utc(it) - now + timedelta(seconds=2) for it in moments)
        self.update_interval = min([_INTERVAL, *waits])
        async_dispatcher_send(self.hass, SIGNAL_OUTDOORS)
        return today


def _with_tides(
    golden_hour: datetime | None, tides: Tides | None, now: datetime
) -> Today:
    if tides is None:
        return Today(golden_hour, is_inland=True)
    ahead = {tide.type: tide.time for tide in reversed(tides.events) if tide.time > now}
    return Today(
        golden_hour,
        high_tide=ahead.get("high"),
        low_tide=ahead.get("low"),
        tide_height_m=tides.height_at(now),
        tides=tides,
    )
