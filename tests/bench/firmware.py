"""Parts of the firmware as a library, for benchmarks in simulated time."""

import ctypes
from pathlib import Path
import subprocess

from tests.rig.paths import ROOT

FIRMWARE = ROOT / "esphome" / "components" / "kai"


def load_parts(folder, harness, parts):
    """Compile the firmware's `parts` behind the C interface of a `harness` here."""
    library = folder / f"{harness}.so"
    sources = [FIRMWARE / f"{name}.cpp" for name in parts]
    sources.append(Path(__file__).with_name(f"{harness}.cpp"))
    flags = "-std=gnu++20", "-O1", "-shared", "-fPIC", "-isystem/usr/include/opus"
    subprocess.check_call(
        ["g++", *flags, "-iquote", FIRMWARE, *sources, "-o", library, "-lopus"]
    )
    return ctypes.CDLL(library)
