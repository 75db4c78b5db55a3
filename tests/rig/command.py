"""What the demo's and the benchmarks' commands share."""

from contextlib import contextmanager
from pathlib import Path
import shutil
import sys
from tempfile import TemporaryDirectory

from .paths import CACHE


def progress(message):
    print(f"==> {message}", file=sys.stderr)


@contextmanager
def scratch_folder(prefix):
    """Yield a private folder. A failure keeps only its logs, as the rest has keys."""
    with TemporaryDirectory(prefix=prefix) as name:
        try:
            yield Path(name)
        except Exception:
            kept = CACHE / f"{prefix}logs"
            kept.mkdir(exist_ok=True)
            for log in Path(name).rglob("*.log"):
                shutil.copy(log, kept)
            progress(f"The logs are in {kept}")
            raise
