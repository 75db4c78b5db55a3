"""Build the firmware for the host."""

import fcntl
import hashlib
import os
from pathlib import Path
import shutil
import subprocess
import sys

from .paths import CACHE, ROOT

SOURCES = ROOT / "esphome"
ART = ROOT / "custom_components/kai/frontend/art.json"


def _fingerprint(esphome: Path) -> str:
    digest = hashlib.sha256(str(esphome.stat().st_mtime_ns).encode())
    for path in [*sorted(SOURCES.rglob("*")), ART]:
        if path.is_file() and not {"__pycache__", ".esphome"} & set(path.parts):
            digest.update(str(path).encode() + path.read_bytes())
    return digest.hexdigest()


def build() -> Path:
    """Compile the host firmware if its sources changed, and return the program."""
    esphome = CACHE / "esphome/bin/esphome"
    checkout = hashlib.sha256(bytes(SOURCES)).hexdigest()[:12]
    folder = CACHE / "firmware" / checkout
    folder.mkdir(parents=True, exist_ok=True)
    program = folder / "kai-stick"
    stamp = folder / "fingerprint"

    with (folder / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        fingerprint = _fingerprint(esphome)
        if program.exists() and stamp.exists() and stamp.read_text() == fingerprint:
            return program
        print("Compiling the firmware for this machine", file=sys.stderr)
        result = subprocess.run(
            [esphome, "compile", SOURCES / "host/kai-host.yaml"],
            env={
                **os.environ,
                "ESPHOME_DATA_DIR": str(folder),
                "ESPHOME_BUILD_PATH": str(folder / "build"),
            },
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            check=False,
        )
        if result.returncode:
            raise RuntimeError(f"The firmware did not compile:\n{result.stdout}")
        # Replaced in one step, since other sticks may be running the old program.
        built = folder / "build/kai/.pioenvs/kai/program"
        Path(shutil.copy(built, folder / "kai-stick.new")).replace(program)
        stamp.write_text(fingerprint)
    return program
