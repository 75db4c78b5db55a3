"""The `get_light` tool."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta

from homeassistant.exceptions import ServiceValidationError
from homeassistant.helpers import config_validation as cv
from homeassistant.util import dt as dt_util
from homeassistant.util.json import JsonObjectType, JsonValueType
import probatio

from ..base.card import Card, Icon
from ..base.const import DOMAIN
from ..base.wording import Words
from ..outdoors.light import Light, Span, light_on
from ..when.days import read_day
from .tool import Call, Result, Tool

_MOMENTS = ("first_light", "sunrise", "sunset", "last_light")
_SPANS = ("golden_hour", "blue_hour")
_SUBJECTS = (*_MOMENTS, *_SPANS, "moon")
_YEARS = range(1900, 2101)


async def _async_get_light(call: Call) -> Result:
    config, words = call.hass.config, call.words
    now = dt_util.now()
    day = read_day(call.args.get("day", "today"), now.date())
    if day is None or day.year not in _YEARS:
        raise ServiceValidationError(
            translation_domain=DOMAIN,
            translation_key="unknown_day",
            translation_placeholders={"day": call.args["day"]},
        )

    def light_at_home(day: date) -> Light:
        zone = dt_util.get_default_time_zone()
        return light_on(day, config.latitude, config.longitude, zone)

    light = light_at_home(day)
    about = call.args.get("about")
    data = {"place": config.location_name, "date": day.isoformat(), **_data(light)}
    speech = _say(words, about, light, day, now)
    if "day" not in call.args and _is_over(about, light, now):
        day += timedelta(1)
        light = light_at_home(day)
        speech += " " + _say(words, about, light, day, now)
    return Result(data, speech, _card(words, light, words.day_label(day, now.date())))


def _is_over(about: str | None, light: Light, now: datetime) -> bool:
    """Return whether what was asked about has already happened on that day."""
    if about in _SPANS:
        spans = getattr(light, f"{about}s")
        return bool(spans) and spans[-1].end < now
    return about in _MOMENTS and (getattr(light, about) or now) < now


def _say(
    words: Words, about: str | None, light: Light, day: date, now: datetime
) -> str:
    when = words.day(day, now.date())
    tense = "was" if _is_over(about, light, now) else "is"
    if about == "moon":
        phase = words(f"light.phase.{light.moon_phase}")
        return words("light.moon", day=when, phase=phase, lit=light.moon_lit_percent)
    if about in (None, "sunrise", "sunset") and not (light.sunrise or light.sunset):
        polar = "polar_day" if light.sun_is_up_at_noon else "polar_night"
        return words(f"light.{polar}", day=when)
    if about is None:
        events = ("sunrise", "sunset")
        return " ".join(_say(words, event, light, day, now) for event in events)

    name = words(f"light.name.{about}")
    if about in _SPANS and (spans := getattr(light, f"{about}s")):
        ahead = [span for span in spans if span.end >= now] or spans
        time = words.join([_span(words, "light.span", span) for span in ahead])
    elif about in _MOMENTS and (moment := getattr(light, about)):
        key = "light.after_midnight" if moment.date() > day else "light.at"
        time = words(key, time=words.clock(moment))
    else:
        return words("light.none", name=name.lower(), day=when)
    return words(f"light.{tense}", name=name, day=when, time=time)


def _span(words: Words, key: str, span: Span) -> str:
    return words(key, start=words.clock(span.start), end=words.clock(span.end))


def _card(words: Words, light: Light, title: str) -> Card:
    lines = [
        words(f"light.card.{name}", time=words.clock(moment))
        if moment
        else words(f"light.card.no_{name}")
        for name, moment in (("sunrise", light.sunrise), ("sunset", light.sunset))
    ]
    lines += [_span(words, "light.card.golden", span) for span in light.golden_hours]
    lines.append(words("light.card.moon", lit=light.moon_lit_percent))
    return Card(title, tuple(lines), Icon.SUN)


def _data(light: Light) -> JsonObjectType:
    def spans(spans: Sequence[Span]) -> JsonValueType:
        return [{"start": s.start.isoformat(), "end": s.end.isoformat()} for s in spans]

    return {
        **{
            name: moment.isoformat() if (moment := getattr(light, name)) else None
            for name in _MOMENTS
        },
        "golden_hours": spans(light.golden_hours),
        "blue_hours": spans(light.blue_hours),
        "moon": {"phase": light.moon_phase, "illumination": light.moon_lit_percent},
    }


GET_LIGHT = Tool(
    name="get_light",
    description="Sunrise, sunset, golden hours, blue hours and the moon at home.",
    schema=probatio.Schema(
        {
            probatio.Optional(
                "day",
                description="As it was said, in English: 'tomorrow', 'Saturday'."
                " Leave it out if no day was named.",
            ): cv.string,
            probatio.Optional(
                "about", description="What was asked about, if it was one thing."
            ): probatio.In(_SUBJECTS),
        }
    ),
    acts=False,
    run=_async_get_light,
)
