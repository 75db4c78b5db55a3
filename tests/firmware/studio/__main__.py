"""Redraw the golden images and the pictures in the docs."""

from pathlib import Path
import tempfile

from PIL import Image

from tests.rig.paths import ROOT

from . import GOLDEN, Studio
from .screens import MOODS, SCREENS

DOCS = ROOT / "docs/images"
SHOWN = (
    "approval approval-holding badge light not-approved reminder speaking tides weather"
)
# The whale and its surroundings.
PORTRAIT = (20, 0, 220, 94)


def _save(image: Image.Image, path: Path, scale: int = 1) -> None:
    size = (image.width * scale, image.height * scale)
    image.resize(size, Image.Resampling.NEAREST).save(path, optimize=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        studio = Studio(Path(folder))
        images = {name: studio.take(*script).image for name, script in SCREENS.items()}
    for path in GOLDEN.glob("*.png"):
        path.unlink()
    for name, image in images.items():
        _save(image, GOLDEN / f"{name}.png")

    for name in SHOWN.split():
        _save(images[name], DOCS / f"{name}.png", 2)
    left, top, right, bottom = PORTRAIT
    strip = Image.new("RGB", ((right - left) * len(MOODS), bottom - top))
    for index, name in enumerate(MOODS):
        strip.paste(images[name].crop(PORTRAIT), (index * (right - left), 0))
    _save(strip, DOCS / "moods.png", 2)


main()
