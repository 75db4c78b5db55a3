"""Speech through the host firmware and a real Home Assistant."""

import pytest

pytest.register_assert_rewrite("tests.e2e.household", "tests.e2e.answers")
