"""Build the firmware for the host."""

import fcntl
import hashlib
import os
from pathlib import Path
import shutil
import subprocess
import sys

from .paths import CACHE, ROOT

ESPHOME = CACHE / "esphome/bin/esphome"
SOURCES = ROOT / "esphome"
ART = ROOT / "custom_components/kai/frontend/art.json"


def _fingerprint() -> str:
    digest = hashlib.sha256(str(ESPHOME.stat().st_mtime_ns).encode())
    for path in [*sorted(SOURCES.rglob("*")), ART]:
        if path.is_file() and not {"__pycache__", ".esphome"} & set(path.parts):
            digest.update(str(path).encode() + path.read_bytes())
    return digest.hexdigest()


def compile_host(config: Path, folder: Path) -> Path:
    """Compile a configuration for the host in a folder, and return the program."""
    result = subprocess.run(
        [ESPHOME, "compile", config],
        cwd=folder,
        env={
            **os.environ,
            # Relative, as it ends up in a header, which ccache must find unchanged.
            "ESPHOME_DATA_DIR": ".",
            "ESPHOME_BUILD_PATH": str(folder / "build"),
            "CCACHE_DIR": str(CACHE / "ccache"),
        },
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        check=False,
    )
    if result.returncode:
        raise RuntimeError(f"The firmware did not compile:\n{result.stdout}")
    return folder / "build/kai/.pioenvs/kai/program"


def build() -> Path:
    """Compile the host firmware if its sources changed, and return the program."""
    checkout = hashlib.sha256(bytes(SOURCES)).hexdigest()[:12]
    folder = CACHE / "firmware" / checkout
    folder.mkdir(parents=True, exist_ok=True)
    program = folder / "kai-stick"
    stamp = folder / "fingerprint"

    with (folder / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        fingerprint = _fingerprint()
        if program.exists() and stamp.exists() and stamp.read_text() == fingerprint:
            return program
        print("Compiling the firmware for this machine", file=sys.stderr)
        built = compile_host(SOURCES / "host/kai-host.yaml", folder)
        # Replaced in one step, since other sticks may be running the old program.
        Path(shutil.copy(built, folder / "kai-stick.new")).replace(program)
        stamp.write_text(fingerprint)
    return program
