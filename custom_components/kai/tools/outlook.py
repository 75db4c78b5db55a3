"""A stretch of a forecast, summed up in words and on a card."""

import cmath
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby
import math
from statistics import fmean

from ..base.card import Card, Icon
from ..base.wording import sentences
from ..outdoors import Hour, Sea
from .setting import Setting

_ICONS = {
    "clear-night": Icon.MOON,
    "sunny": Icon.SUN,
    "partlycloudy": Icon.PARTLY_CLOUDY,
    "fog": Icon.FOG,
    "rainy": Icon.RAIN,
    "pouring": Icon.RAIN,
    "snowy": Icon.SNOW,
    "snowy-rainy": Icon.SNOW,
    "hail": Icon.STORM,
    "lightning": Icon.STORM,
    "lightning-rainy": Icon.STORM,
}
_WET_ICONS = (Icon.RAIN, Icon.SNOW, Icon.STORM)
_LIKELY_PERCENT = 50
_POSSIBLE_PERCENT = 20
_WET_MM = 0.1
# Less than this is within a forecast's own error, so the wind is called steady.
_WIND_CHANGE_M_S = 1.5


def _known(rows: Iterable[Hour | Sea], name: str) -> list[float]:
    return [value for row in rows if (value := getattr(row, name)) is not None]


def _is_wet(hour: Hour) -> bool:
    if (chance := hour.precipitation_probability) is not None:
        return chance >= _LIKELY_PERCENT
    return (hour.precipitation or 0) >= _WET_MM


class Outlook:
    """Some hours at one place. A figure that the forecast lacks is left unsaid."""

    def __init__(self, setting: Setting, hours: Sequence[Hour]) -> None:
        """Take at least one hour."""
        self.hours = hours
        self._setting = setting
        self._words = setting.words
        self._units = units = setting.units
        # The day on which the clocks go back has 25 hours.
        self.is_several_days = len(hours) > 25
        self._seas = [hour.sea for hour in hours if hour.sea]
        self._winds = _known(hours, "wind_speed")
        temperatures = _known(hours, "temperature")
        gusts = _known(hours, "wind_gust_speed")
        self.high = units.temperature(max(temperatures)) if temperatures else None
        self.low = units.temperature(min(temperatures)) if temperatures else None
        self.max_wind = units.wind(max(self._winds)) if self._winds else None
        self.max_gust = units.wind(max(gusts)) if gusts else None

    @property
    def condition(self) -> str | None:
        """Return the sky that sums the hours up. Wet weather counts for three."""
        counts: Counter[str] = Counter()
        for hour in self.hours:
            if hour.condition:
                counts[hour.condition] += 1 + 2 * (
                    _ICONS.get(hour.condition) in _WET_ICONS
                )
        if counts["sunny"]:
            counts["sunny"] += counts.pop("clear-night", 0)
        return next((name for name, _ in counts.most_common(1)), None)

    @property
    def sea(self) -> Sea | None:
        """Return the sea when its waves are highest."""
        return max(self._seas, key=lambda sea: sea.wave_height or 0, default=None)

    def by_day(self) -> list[Outlook]:
        """Return an outlook for each local day."""
        days = groupby(self.hours, lambda hour: self._setting.local(hour.time).date())
        return [Outlook(self._setting, list(hours)) for _, hours in days]

    def say(self, about: str | None, when: str) -> str:
        """Tell of one subject, or of them all."""
        words = self._words
        if about == "wind":
            told = self._say_wind(when)
        elif about == "rain":
            told = self.say_rain(when) or words("weather.dry", when=when)
        elif about == "sea":
            told = self._say_sea(when) or words("weather.no_sea", when=when)
        elif about == "temperature":
            told = self._say_sky(when)
        else:
            told = sentences(self._say_sky(when), self.say_rain(""), self._say_wind(""))
        return told or words("weather.unknown", when=when)

    def card(self, label: str, warning: str) -> Card:
        """Return the card: the figures of one day, or a line for each of several."""
        if self.is_several_days:
            weekdays = self._words.entry("weekdays")
            lines = [
                self._words(
                    "weather.card.day",
                    weekday=weekdays[self._setting.local(day.hours[0].time).weekday()],
                    sky=day.sky_line(),
                )
                for day in self.by_day()
            ]
        else:
            lines = [label, self.sky_line(), *self._detail_lines()]
        icon = _ICONS.get(self.condition or "", Icon.CLOUD)
        return Card(
            self._setting.place.name, tuple(filter(None, (warning, *lines))), icon
        )

    def _say_sky(self, when: str) -> str:
        if self.low is None or self.high is None:
            return ""
        low, high = (self._words.number(it, 0) for it in (self.low, self.high))
        key = "weather.sky" if low == high else "weather.sky_range"
        return self._words(key, when=when, sky=self._sky, low=low, high=high)

    def say_rain(self, when: str) -> str:
        """Tell of rain or snow, if any is to be expected."""
        words, setting = self._words, self._setting
        chance = round(max(_known(self.hours, "precipitation_probability"), default=0))
        is_snow = any(hour.condition == "snowy" for hour in self.hours)
        what = words("weather.snow" if is_snow else "weather.rain")
        if not (wet := [hour for hour in self.hours if _is_wet(hour)]):
            if chance < _POSSIBLE_PERCENT:
                return ""
            return words("weather.possible", what=what, when=when, chance=chance)
        if self.is_several_days:
            days = list(dict.fromkeys(setting.day(hour.time) for hour in wet))
            return words("weather.wet_days", what=what, days=words.join(days[:4]))
        if wet[0] is not self.hours[0]:
            key, change = "weather.wet_from", wet[0]
        elif dry := [hour for hour in self.hours if not _is_wet(hour)]:
            key, change = "weather.wet_until", dry[0]
        else:
            return words("weather.wet", what=what, when=when)
        time, day = setting.clock(change.time), setting.day(change.time)
        return words(key, what=what, time=time, day=day)

    def _wind_trend(self) -> tuple[str, float, float]:
        """Return what the wind does, and from what speed to what."""
        winds = self._winds
        third = max(1, len(winds) // 3)
        first, last = fmean(winds[:third]), fmean(winds[-third:])
        if self.is_several_days or max(winds) - max(first, last) > 2 * _WIND_CHANGE_M_S:
            return "peaks", min(winds), max(winds)
        if abs(last - first) < _WIND_CHANGE_M_S:
            return "steady", fmean(winds), fmean(winds)
        return "drops" if last < first else "builds", first, last

    def _say_wind(self, when: str) -> str:
        if not self._winds:
            return ""
        words, units = self._words, self._units
        trend, first, last = self._wind_trend()
        told = words(
            f"weather.wind.{trend}",
            when=when,
            direction=words.bearing(self._bearing) if self._bearing is not None else "",
            first=words.number(units.wind(first), 0),
            last=words.amount(units.wind(last), units.wind_unit, 0),
        )
        if self.max_gust is None:
            return words("weather.wind.plain", wind=told)
        gust = words.number(self.max_gust, 0)
        return words("weather.wind.gusting", wind=told, gust=gust)

    def _say_sea(self, when: str) -> str:
        if (sea := self.sea) is None:
            return ""
        words, units, parts = self._words, self._units, []
        for name in ("wave", "swell"):
            if (metres := getattr(sea, f"{name}_height")) is not None:
                period = getattr(sea, f"{name}_period")
                told = words(
                    f"weather.{name}",
                    when=when,
                    height=words.amount(units.height(metres), units.height_unit),
                )
                key = "weather.no_period" if period is None else "weather.period"
                parts.append(words(key, sea=told, period=round(period or 0)))
        if sea.water_temperature is not None:
            degrees = words.number(units.temperature(sea.water_temperature), 0)
            parts.append(words("weather.water", degrees=degrees))
        return sentences(*parts)

    def sky_line(self) -> str:
        """Return the temperature and the sky, for a card."""
        if self.low is None or self.high is None:
            return self._sky
        low, high = (self._words.number(it, 0) for it in (self.low, self.high))
        return self._words(
            "weather.card.sky" if low == high else "weather.card.sky_range",
            low=low,
            high=high,
            unit=self._units.temperature_unit,
            sky=self._sky,
        )

    def _detail_lines(self) -> Iterable[str]:
        words, units = self._words, self._units
        if self._winds:
            trend, first, last = self._wind_trend()
            bearing = self._bearing
            yield words(
                f"weather.card.wind.{trend}",
                first=round(units.wind(first)),
                last=round(units.wind(last)),
                unit=units.wind_unit,
                direction="" if bearing is None else words.bearing(bearing, short=True),
            )
        chance = max(_known(self.hours, "precipitation_probability"), default=None)
        figures = (("gusts", self.max_gust), ("rain", chance))
        yield words.label(
            ", ".join(
                words(f"weather.card.{name}", value=round(value))
                for name, value in figures
                if value
            )
        )
        if (sea := self.sea) and sea.wave_height is not None:
            height = words.number(units.height(sea.wave_height))
            yield words("weather.card.waves", height=height, unit=units.height_unit)

    @property
    def _sky(self) -> str:
        return self._words(f"weather.condition.{self.condition or 'unknown'}")

    @property
    def _bearing(self) -> float | None:
        """Return where most of the wind comes from."""
        pulls = [
            cmath.rect(hour.wind_speed, math.radians(hour.wind_bearing))
            for hour in self.hours
            if hour.wind_speed and hour.wind_bearing is not None
        ]
        return math.degrees(cmath.phase(sum(pulls))) if pulls else None
