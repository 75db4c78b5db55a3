"""The battery model against sums done on paper."""

import pytest

from .battery_model import ORIGINAL, Life


def milliamps(**settings):
    trace = [(0, key, value) for key, value in settings.items()]
    charge = Life([*trace, (1, "life", "sleep")]).charge
    return (charge.total() - charge["wake"]) * 1000


def test_the_original_lasts_as_long_as_its_author_worked_out():
    assert Life(ORIGINAL).charge.total() == pytest.approx(6.0, abs=0.05)
    assert Life(ORIGINAL).days == pytest.approx(6.1, abs=0.05)


def test_another_life_costs_its_charge_less_the_sleep_that_it_replaces():
    other = Life([(0, "radio", "modem"), (10, "life", "sleep")])
    extra_as = 810 / Life(ORIGINAL).days_with([other]) - 810 / Life(ORIGINAL).days
    assert extra_as == pytest.approx(0.5 + 0.28 - 0.0015)


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({"state": "listening", "radio": "modem"}, 153 - 85),
        ({"state": "listening", "radio": "modem", "burst": 9}, 153 - 85 + 85 * 0.05),
        ({"state": "listening", "burst": 9}, 153),
        ({"state": "listening", "cpu": 160}, 153 - 7),
        ({"state": "listening", "cpu": 80}, 153),
        ({"state": "thinking", "cpu": 80}, 137 - 15),
        ({"state": "speaking", "radio": "modem", "cpu": 160}, 238 - 70 - 7),
        ({"state": "speaking", "cpu": 80}, 238),
        ({"radio": "modem", "cpu": 80, "screen": "dim"}, 28 - 6),
        ({"radio": "modem", "audio": "speaker"}, 137 - 70),
        ({"radio": "awake", "screen": "off"}, 137 - 10),
    ],
    ids=str,
)
def test_a_second_costs_what_the_table_says(settings, expected):
    assert milliamps(**settings) == pytest.approx(expected)
