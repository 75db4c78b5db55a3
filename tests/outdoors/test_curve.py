"""Finding highs and lows in hourly levels."""

from datetime import UTC, datetime, timedelta
from itertools import pairwise

from hypothesis import given, strategies as st
import pytest

from custom_components.kai.outdoors.curve import HourlyCurve

START = datetime(2027, 1, 5, tzinfo=UTC)


@pytest.mark.parametrize(
    ("levels", "turns"),
    [
        ([0, 1, 1, 0], [("high", 1.5)]),
        ([1, 0, 0, 0, 1], [("low", 2)]),
        ([0, 1, 0.99, 2, 0.99], [("high", 3)]),
        ([0, 0.01, 0, 0.02, 0], []),
        ([3, 2, 1, 0], []),
    ],
)
def test_stands_ripples_and_edges_are_not_extra_tides(levels, turns):
    events = HourlyCurve(START, levels).events
    assert [(e.type, (e.time - START) / timedelta(hours=1)) for e in events] == turns


@given(st.lists(st.integers(-300, 300).map(lambda cm: cm / 100), min_size=2))
def test_highs_and_lows_alternate_whatever_the_levels(levels):
    curve = HourlyCurve(START, levels)
    for tide, following in pairwise(curve.events):
        assert tide.type != following.type
        assert tide.time <= following.time
        assert (following.height > tide.height) == (following.type == "high")
    heights = [curve.height_at(START + timedelta(hours=n)) for n in range(len(levels))]
    assert heights == pytest.approx(levels)
