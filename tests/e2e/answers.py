"""The right speech and card for five questions, at any time that they are asked."""

from calendar import SATURDAY
from datetime import datetime, timedelta
import re

import pytest

from . import truth

_CLOCK = re.compile(r"\b(\d\d?)(?::(\d\d))? ([AP])M\b")
_HEIGHT = re.compile(r"(minus |-)?([\d.]+) (?:feet|foot|ft)\b")
# Heights are told to a tenth, after being rounded to a hundredth.
_FEET_TOLERANCE = 0.06


def _minutes(text):
    return [
        (int(hour) % 12 + 12 * (half == "P")) * 60 + int(minute or 0)
        for hour, minute, half in _CLOCK.findall(text)
    ]


def _check(text, form, times=(), feet=(), tolerance=timedelta()):
    """Compare a text with a form that has TIME and HEIGHT in place of those figures."""
    assert _HEIGHT.sub("HEIGHT", _CLOCK.sub("TIME", text)) == form
    assert _minutes(text) == pytest.approx(
        [at.hour * 60 + at.minute + at.second / 60 for at in times],
        abs=tolerance / timedelta(minutes=1),
    )
    told = [-float(it) if minus else float(it) for minus, it in _HEIGHT.findall(text)]
    assert told == pytest.approx(list(feet), abs=_FEET_TOLERANCE)


def _text(card):
    return " | ".join([card["title"], *card["lines"]])


def low_tide(now, speech, card):
    ahead = (SATURDAY - now.weekday()) % 7
    tides = truth.tides(now.date() + timedelta(ahead))
    day = {0: "today", 1: "tomorrow"}.get(ahead, "on Saturday")
    station = "Pillar Point Harbor"
    if speech is not None:
        times, _, feet = zip(*(it for it in tides if it[1] == "low"), strict=True)
        each = " and ".join(["at TIME (HEIGHT)"] * len(times))
        _check(speech, f"At {station}, low tide {day} is {each}.", times, feet)
    times, kinds, feet = zip(*tides, strict=True)
    rows = [f"{kind.title()} TIME  HEIGHT" for kind in kinds]
    form = " | ".join([station, day.removeprefix("on ").title(), *rows])
    _check(_text(card), form, times, feet)
    assert card["icon"] == "wave"
    marks = card["curve"]["marks"]
    _check(" ".join(it for _, it in marks), " ".join(["TIME"] * len(times)), times)
    drawn = [card["curve"]["points"][point] for point, _ in marks]
    assert drawn[feet.index(min(feet))] < drawn[feet.index(max(feet))]


def wind(now, speech, card):
    early, late, gust = truth.winds(now.date() + timedelta(1))
    if speech is not None:
        assert speech == (
            f"At home, the northwest wind tomorrow morning drops from {early} to "
            f"{late} miles an hour, with gusts to {gust}."
        )
    assert (card["title"], card["icon"]) == ("Home", "partly_cloudy")
    assert card["lines"][0] == "Tomorrow morning"
    assert f"Wind NW {early} → {late} mph" in card["lines"]
    assert f"Gusts {gust}, rain 5%" in card["lines"]


def golden_hour(now, speech, card):
    cloud = f", with {truth.CLOUD_PERCENT} percent cloud."
    both = "from TIME to TIME and from TIME to TIME"
    shown = truth.golden_hours(now.date())
    if told := [hour for hour in shown if hour[1] >= now]:
        label = "Today"
        spans = " and ".join(["from TIME to TIME"] * len(told))
        form = f"At home, golden hour today is {spans}{cloud}"
    else:
        label, told = "Tomorrow", shown
        shown = truth.golden_hours(now.date() + timedelta(1))
        told += shown
        form = (
            f"At home, golden hour today was {both}. "
            f"Golden hour tomorrow is {both}{cloud}"
        )
    if speech is not None:
        _check_hours(speech, form, told)
    assert (card["title"], card["icon"]) == (f"{label}: Home", "sun")
    gold = " | ".join(line for line in card["lines"] if line.startswith("Gold"))
    _check_hours(gold, "Gold TIME\N{EN DASH}TIME | Gold TIME\N{EN DASH}TIME", shown)


def _check_hours(text, form, hours):
    times = [edge for hour in hours for edge in hour]
    _check(text, form, times, tolerance=truth.SUN_TOLERANCE)


def parking(_now, speech, card):
    # The lot is 100 m north of home and 53 m west.
    assert speech == (
        "At home, the nearest parking I can find is Main Street Lot, "
        "370 feet northwest, about 2 minutes on foot."
    )
    assert (card["title"], card["icon"]) == ("Parking", "pin")
    assert card["lines"][:3] == [
        "Main Street Lot",
        "370 ft NW, 2 min walk",
        "930 ft SW: Kelly Avenue",
    ]


def check(answer, asked_at, speech, card):
    """Hold a turn to an answer. With no speech, only the card is Kai's."""
    # Midnight or a golden hour's end can pass during a turn, and then either is right.
    try:
        answer(asked_at - truth.SUN_TOLERANCE, speech, card)
    except AssertionError:
        answer(datetime.now(truth.ZONE) + truth.SUN_TOLERANCE, speech, card)
