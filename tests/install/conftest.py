import json

import pytest

from tests.rig.paths import ROOT

from .repository import clone, publish


@pytest.fixture(scope="package")
def url(tmp_path_factory):
    """Return the git URL of the code under test, uncommitted changes included."""
    return publish(ROOT, tmp_path_factory.mktemp("kai.git"))


@pytest.fixture
def checkout(url, tmp_path):
    return clone(url, tmp_path / "checkout")


@pytest.fixture
def tag():
    manifest = ROOT / "custom_components/kai/manifest.json"
    return f"v{json.loads(manifest.read_bytes())['version']}"
