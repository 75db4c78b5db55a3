"""Real replies, which are not ours to ship: KAI_SHARED names a folder that has them."""

from datetime import UTC, datetime, timedelta
from itertools import groupby, pairwise
import json
import os
from pathlib import Path
from statistics import fmean
from zoneinfo import ZoneInfo

import pytest

from custom_components.kai.outdoors import Place, Tide
from custom_components.kai.outdoors.curve import Curve, HourlyCurve
from custom_components.kai.outdoors.noaa import parse_stations, parse_table
from custom_components.kai.outdoors.open_meteo import parse_marine, parse_weather
from custom_components.kai.outdoors.photon import parse_features
from custom_components.kai.outdoors.place import Position
from custom_components.kai.outdoors.service import MALFORMED

pytestmark = pytest.mark.skipif(
    "KAI_SHARED" not in os.environ, reason="KAI_SHARED is not set"
)


def recorded(name):
    return json.loads(Path(os.environ["KAI_SHARED"], "recorded", name).read_bytes())


@pytest.fixture(scope="module")
def pillar_point():
    """Return ten days of six-minute heights, and their true highs and lows."""
    zone = ZoneInfo("America/Los_Angeles")
    reply = recorded("noaa/6min_9414131_lst_ldt_20270101_20270110.json")
    samples = [
        (
            datetime.fromisoformat(row["t"]).replace(tzinfo=zone).astimezone(UTC),
            float(row["v"]) * 0.3048,
        )
        for row in reply["predictions"]
    ]
    runs = [list(run) for _, run in groupby(samples, key=lambda sample: sample[1])]
    events = [
        Tide(
            start + (run[-1][0] - start) / 2, "high" if level > before else "low", level
        )
        for ((_, before), *_), run, ((_, after), *_) in zip(
            runs, runs[1:], runs[2:], strict=False
        )
        for start, level in run[:1]
        if (level - before) * (level - after) > 0
    ]
    return [s for s in samples if events[0].time <= s[0] <= events[-1].time], events


def errors(label, values):
    values = [abs(value) for value in values]
    print(
        f"{label}: mean {fmean(values):.3f}, worst {max(values):.3f} of {len(values)}"
    )
    return max(values)


def test_the_curve_through_highs_and_lows_follows_the_real_one(pillar_point):
    samples, events = pillar_point
    curve = Curve(events, events[0].time, events[-1].time)
    assert errors("Table, m", (curve.height_at(t) - h for t, h in samples)) < 0.1


def test_hourly_centimetres_give_back_the_real_highs_and_lows(pillar_point):
    samples, events = pillar_point
    hourly = samples[::10]
    curve = HourlyCurve(hourly[0][0], [round(height, 2) for _, height in hourly])
    pairs = list(zip(curve.events, events[1:-1], strict=True))
    assert all(found.type == true.type for found, true in pairs)
    minutes = ((a.time - b.time) / timedelta(minutes=1) for a, b in pairs)
    assert errors("Peaks, minutes", minutes) < 15
    assert errors("Peaks, m", (a.height - b.height for a, b in pairs)) < 0.01


def test_the_solents_stands_are_not_tides():
    reply = recorded("open-meteo/marine_sea_level_solent.json")
    events = parse_marine(Position(50.77, -1.3), reply).levels.events
    highs = [tide.time for tide in events if tide.type == "high"]
    assert (len(highs), len(events)) == (15, 30)
    for high, following in pairwise(highs):
        assert timedelta(hours=11) < following - high < timedelta(hours=14)


def test_a_subordinate_stations_table():
    curve = parse_table(recorded("noaa/hilo_8444351_subordinate_gmt.json"))
    assert curve.events[0] == Tide(
        datetime(2026, 10, 23, 1, 14, tzinfo=UTC), "high", 2.785
    )


@pytest.mark.parametrize("name", ["no_data", "no_predictions_8726679"])
def test_an_error_inside_http_200_is_no_table(name):
    with pytest.raises(MALFORMED):
        parse_table(recorded(f"noaa/error_http200_{name}.json"))


def test_the_station_lists_wire_shape():
    stations = parse_stations(recorded("noaa/stations_default_waterlevels_raw.json"))
    assert (len(stations.rows), stations.with_id("9447130").name) == (301, "Seattle")


def test_the_whole_station_list():
    rows = [
        {**row, "lat": row["latitude"], "lng": row["longitude"]}
        for row in recorded("noaa/stations_tidepredictions_reduced.json")
    ]
    stations = parse_stations({"stations": rows})
    assert stations.nearest(Place("Home", 37.4636, -122.4286)).id == "9414131"
    assert stations.nearest(Place("Reno", 39.53, -119.81)) is None
    assert stations.nearest(Place("Lake Merced", 37.72, -122.49, is_lake=True)) is None
    for row in rows:
        name = stations.with_id(row["id"]).name
        assert not set(name) & set("(),@"), name


def test_a_forecast_across_a_clock_change():
    reply = recorded("open-meteo/forecast_linecast.json")

    def unix(text):
        moment = datetime.fromisoformat(text).replace(tzinfo=UTC)
        return moment.timestamp() - reply["utc_offset_seconds"]

    reply["hourly"]["time"] = [unix(text) for text in reply["hourly"]["time"]]
    reply["current"]["time"] = unix(reply["current"]["time"])
    weather = parse_weather(reply)
    assert [h.temperature for h in weather.hours] == reply["hourly"]["temperature_2m"]
    assert sum(h.time.astimezone(weather.zone).day == 8 for h in weather.hours) == 23


def test_photon_gives_longitude_first():
    (garden,) = parse_features(recorded("geocoders/photon_madison_square_garden.json"))
    assert garden.position.rounded() == (40.75, -73.99)
    assert parse_features(recorded("geocoders/photon_no_results.json")) == []
