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

_SUBJECTS = ("sunrise", "sunset", "golden_hour", "blue_hour", "moon")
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
    speech = _say(words, about, light, day, now)
    if "day" not in call.args and _is_over(about, light, now):
        tomorrow = day + timedelta(1)
        speech += " " + _say(words, about, light_at_home(tomorrow), tomorrow, now)
    return Result(
        {"place": config.location_name, "date": day.isoformat(), **_data(light)},
        speech,
        _card(words, light, words.day_label(day, now.date())),
    )


def _is_over(about: str | None, light: Light, now: datetime) -> bool:
    """Return whether what was asked about has already happened today."""
    last = {
        "sunrise": light.sunrise,
        "sunset": light.sunset,
        "golden_hour": max((span.end for span in light.golden_hours), default=None),
        "blue_hour": max((span.end for span in light.blue_hours), default=None),
    }.get(about or "")
    return last is not None and last < now


def _say(
    words: Words, about: str | None, light: Light, day: date, now: datetime
) -> str:
    when = words.day(day, now.date())
    tense = "was" if _is_over(about or "sunset", light, now) else "is"
    if about == "moon":
        phase = words(f"light.phase.{light.moon_phase}")
        return words("light.moon", day=when, phase=phase, lit=light.moon_lit_percent)
    if about in ("golden_hour", "blue_hour"):
        spans = light.golden_hours if about == "golden_hour" else light.blue_hours
        if not spans:
            return words(f"light.{about}.none", day=when)
        ahead = [span for span in spans if span.end >= now] or spans
        return words(
            f"light.{about}.{tense}",
            day=when,
            spans=words.join([_span(words, "light.span", span) for span in ahead]),
        )
    if light.sunrise is None and light.sunset is None:
        polar = "polar_day" if light.sun_is_up_at_noon else "polar_night"
        return words(f"light.{polar}", day=when)
    if about is None:
        events = ("sunrise", "sunset")
        return " ".join(_say(words, event, light, day, now) for event in events)
    if (moment := light.sunrise if about == "sunrise" else light.sunset) is None:
        return words(f"light.{about}.none", day=when)
    return words(f"light.{about}.{tense}", day=when, time=words.clock(moment))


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
        "sunrise": light.sunrise.isoformat() if light.sunrise else None,
        "sunset": light.sunset.isoformat() if light.sunset else None,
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
