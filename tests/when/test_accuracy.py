"""The share of a public set of phrases that is read rightly."""

from datetime import UTC, datetime
import json
import os
from pathlib import Path

import pytest

from custom_components.kai.when import WhenError, read_schedule


@pytest.mark.skipif("KAI_SHARED" not in os.environ, reason="KAI_SHARED is not set")
def test_95_percent_are_right_and_at_most_1_percent_silently_wrong():
    path = Path(os.environ["KAI_SHARED"], "when", "phrases.jsonl")
    cases = [json.loads(line) for line in path.read_text().splitlines()]
    wrong, refused = [], []
    for case in cases:
        now = datetime.fromisoformat(case["now"]).replace(tzinfo=UTC)
        try:
            first = read_schedule(case["say"], now).first
        except WhenError:
            refused.append(case)
        else:
            if not first.isoformat().startswith(case["expect"]):
                wrong.append(case)
    assert len(wrong) / len(cases) <= 0.01, wrong
    assert len(wrong + refused) / len(cases) <= 0.05, refused
