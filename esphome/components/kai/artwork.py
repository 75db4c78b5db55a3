"""Turn the art that the stick shares with the dashboard into what art.h declares."""

from collections.abc import Iterable, Mapping
import json
from pathlib import Path
from typing import Any

# ESPHome checks out the whole repository for an external component.
ART = Path(__file__).resolve().parents[3] / "custom_components/kai/frontend/art.json"


def _braced(items: Iterable[object]) -> str:
    return f"{{{', '.join(map(str, items))}}}"


def _sprite(name: str, rows: list[str], x: int = 0, y: int = 0) -> str:
    fields = (x, y, len(rows[0]), json.dumps("".join(rows)))
    return f"constexpr Sprite {name.upper()}{_braced(fields)};"


def _inks(palette: Mapping[str, str]) -> str:
    return _braced(f"{{'{letter}', 0x{rgb[1:]}}}" for letter, rgb in palette.items())


def _steps(layer: str | dict[str, Any]) -> str:
    if isinstance(layer, str):
        layer = {"level": [layer]}
    steps = layer.get("loop") or [(sprite, 0) for sprite in layer["level"]]
    return _braced(f"{{&{sprite.upper()}, {ms}}}" for sprite, ms in steps)


def _mood(name: str, mood: dict[str, Any], palette: dict[str, str]) -> list[str]:
    name = name.upper()
    layers = {f"{name}_{i}": layer for i, layer in enumerate(mood["layers"])}
    return [
        *(f"constexpr Step {key}[]{_steps(layer)};" for key, layer in layers.items()),
        f"constexpr Ink {name}_INKS[]{_inks(palette | mood.get('palette', {}))};",
        f"constexpr Mood {name}{{{name}_INKS, {{{_braced(layers)}}}}};",
    ]


def definitions() -> str:
    """Return the art as C++. The compiler finds any name that one side lacks."""
    art = json.loads(ART.read_text(encoding="utf-8"))
    width, height = art["size"]
    lines = [
        "namespace esphome::kai::art {",
        f"static_assert(WIDTH == {width} && HEIGHT == {height});",
        f"constexpr Ink INKS[]{_inks(art['palette'])};",
        "constexpr Palette PALETTE{INKS};",
    ]
    for name, sprite in art["sprites"].items():
        lines.append(_sprite(name, sprite["rows"], *sprite["at"]))
    for name, mood in art["moods"].items():
        lines += _mood(name, mood, art["palette"])
    lines += [_sprite(f"icon_{name}", rows) for name, rows in art["icons"].items()]
    lines += [
        "const Sprite *picture_of(Icon icon) {",
        *(
            f"  if (icon == Icon::{name}) return &ICON_{name};"
            for name in map(str.upper, art["icons"])
        ),
        "  return nullptr;",
        "}",
        "}  // namespace esphome::kai::art",
    ]
    return "\n".join(lines)
