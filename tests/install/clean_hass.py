"""A Home Assistant that has never had Kai, and installs its requirements itself."""

from contextlib import contextmanager
from importlib.metadata import distributions
from pathlib import Path
import shutil
import subprocess
from tempfile import TemporaryDirectory

from packaging.utils import canonicalize_name

from tests.rig.hass import Hass
from tests.rig.paths import CACHE


@contextmanager
def throwaway_environment(name):
    """Yield a copy of one of the environments that scripts/setup made.

    It is made of hard links, so it lies beside the original. uv replaces a file and
    never writes into one, which leaves the original as it was.
    """
    with TemporaryDirectory(prefix=f"{name}-", dir=CACHE) as folder:
        subprocess.run(["cp", "-al", f"{CACHE / name}/.", folder], check=True)
        yield Path(folder)


def packages(environment):
    """Return the version of each package in an environment."""
    path = [str(it) for it in environment.glob("lib/*/site-packages")]
    return {canonicalize_name(it.name): it.version for it in distributions(path=path)}


class CleanHass(Hass):
    """Runs in `environment`, with a copy of the folder `kai`."""

    def __init__(self, folder, environment, kai, *, env):
        only_wheels = {
            "UV_FIND_LINKS": str(environment / "wheels"),
            "UV_OFFLINE": "1",
            # Or what an earlier install downloaded could stand in for a wheel.
            "UV_CACHE_DIR": str(environment / "uv-cache"),
        }
        python = environment / "bin/python"
        super().__init__(folder, env=env | only_wheels, python=python, flags=())
        self._kai = kai

    def _place_kai(self, folder):
        shutil.copytree(self._kai, folder)
