"""What the tests of Hermes share."""

import pytest

from custom_components.kai.hermes import HermesError


def fails(cause):
    return pytest.raises(HermesError, check=lambda err: err.cause is cause)
