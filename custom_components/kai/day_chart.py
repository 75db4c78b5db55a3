"""Today's tide, light and wind on one time axis, from what is already held."""

from datetime import UTC, datetime, timedelta

from homeassistant.util.json import JsonArrayType, JsonObjectType

from .outdoors.light import light_on
from .tools.setting import Setting
from .tools.today import shore_of
from .tools.tool import Caller

_STEP = timedelta(minutes=15)


def day_chart(caller: Caller) -> JsonObjectType:
    """Return the day at home's coast. Moments are Unix times, and units are HA's."""
    setting = shore_of(caller) or Setting.at_home(caller)
    place, units, today = setting.place, setting.units, setting.now.date()
    day = setting.days_from(today)
    start, end = day.start.astimezone(UTC), day.end.astimezone(UTC)
    light = light_on(today, place.latitude, place.longitude, day.start.tzinfo)
    forecast = caller.kit.outdoors.cached_forecast(place)
    return {
        "place": place.name,
        "zone": str(day.start.tzinfo),
        "start": start.timestamp(),
        "end": end.timestamp(),
        "sunrise": light.sunrise.timestamp() if light.sunrise else None,
        "sunset": light.sunset.timestamp() if light.sunset else None,
        "sun_is_up_at_noon": light.sun_is_up_at_noon,
        "golden_hours": [
            [it.start.timestamp(), it.end.timestamp()] for it in light.golden_hours
        ],
        "tide": _tide(caller, setting, start, end),
        "wind_unit": units.wind_unit,
        "temperature_unit": units.temperature_unit,
        "hours": [
            {
                "time": it.time.timestamp(),
                "wind": it.wind_speed and units.wind(it.wind_speed),
                "gust": it.wind_gust_speed and units.wind(it.wind_gust_speed),
                "bearing": it.wind_bearing,
                "temperature": None
                if it.temperature is None
                else units.temperature(it.temperature),
            }
            for it in (forecast.hours if forecast else ())
            if start <= it.time <= end
        ],
    }


def _tide(
    caller: Caller, setting: Setting, start: datetime, end: datetime
) -> JsonObjectType | None:
    if (tides := caller.kit.outdoors.cached_tides(setting.place, start, end)) is None:
        return None
    moments = (start + _STEP * step for step in range((end - start) // _STEP + 1))
    heights: JsonArrayType = [
        [moment.timestamp(), setting.units.height(height)]
        for moment in moments
        if (height := tides.height_at(moment)) is not None
    ]
    if not heights:
        return None
    return {
        "station": tides.station,
        "source": tides.source,
        "unit": setting.units.height_unit,
        "heights": heights,
        "turns": [
            {
                "time": it.time.timestamp(),
                "type": it.type,
                "height": setting.units.height(it.height),
            }
            for it in tides.events
            if start <= it.time < end
        ],
    }
