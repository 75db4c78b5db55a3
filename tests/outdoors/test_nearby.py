"""What is nearby."""

import pytest

from custom_components.kai.outdoors import Place
from tests.standins.outdoors import Spot

from .common import DENVER, without_waiting


async def test_the_nearest_five_are_measured_from_the_true_position(kai, outdoors):
    found = await kai.async_nearby("parking", kai.home)
    assert [(each.name, each.street) for each in found[:2]] == [
        ("Main Street Lot", "Main Street"),
        (None, "Kelly Avenue"),
    ]
    assert len(found) == 5
    assert found == sorted(found, key=lambda each: each.distance_m)
    assert (found[0].distance_m, found[0].bearing) == pytest.approx((113, 332), abs=1)
    (request,) = outdoors.requests
    assert (request.query["lat"], request.query["lon"]) == ("37.46", "-122.43")
    assert without_waiting(kai.async_nearby(" Parking\n", kai.home)) == found


async def test_a_crowded_street_takes_a_closer_look(kai, outdoors):
    outdoors.photon.spots += [
        Spot(f"Decoy {n}", "amenity:cafe", 37.46 + n / 1e5, -122.43) for n in range(60)
    ]
    assert (await kai.async_nearby("café", kai.home))[0].name == "Paris"
    assert [each.query["lat"] for each in outdoors.requests] == ["37.46", "37.464"]


@pytest.mark.parametrize(
    ("what", "names"),
    [
        ("tackle shop", ["Harbor Bait and Tackle"]),
        ("bait", ["Harbor Bait and Tackle"]),
        ("Paris", ["Paris"]),
        ("Sydney", []),
        ("harbor unicorns", []),
        ("?", []),
    ],
)
async def test_other_words_are_sought_in_local_names(kai, what, names):
    assert [each.name for each in await kai.async_nearby(what, kai.home)] == names


@pytest.mark.parametrize(
    "place", [DENVER, Place("Pole", 90, 0), Place("Fiji", -17, 180)]
)
@pytest.mark.parametrize("what", ["toilets", "bait"])
async def test_nothing_near_is_an_answer(kai, place, what):
    assert await kai.async_nearby(what, place) == []
