"""Today at home, for a model's prompt. The commonest questions then need no tool."""

from homeassistant.util import dt as dt_util

from . import light, tides, weather
from .setting import Setting, default_place
from .tool import Caller


def shore_of(caller: Caller) -> Setting | None:
    """Return the setting of home's tides, if its time zone is already known."""
    outdoors, coast = caller.kit.outdoors, caller.kit.coast
    if coast == outdoors.home:
        return Setting.of(caller, coast, dt_util.get_default_time_zone())
    forecast = outdoors.cached_forecast(coast)
    return Setting.of(caller, coast, forecast.zone) if forecast else None


def describe_today(caller: Caller) -> str:
    """Return a few lines from what is already held. Nothing is fetched."""
    outdoors = caller.kit.outdoors
    if default_place(caller) != outdoors.home:
        return "The owner is away. Tools that are given no place use where they are."
    home = Setting.at_home(caller)
    forecast = outdoors.cached_forecast(home.place)
    lines = [light.summarise(home, forecast)]
    if forecast is not None:
        lines.append(weather.summarise(home, forecast))
    if (shore := shore_of(caller)) is not None:
        days = shore.days_from(shore.now.date(), tides.NEAR_DAYS)
        if near := outdoors.cached_tides(shore.place, days.start, days.end):
            lines.append(tides.summarise(shore, near))
    return "\n".join(
        ["Answer from these lines, with no tool, when they hold the answer:", *lines]
    )
