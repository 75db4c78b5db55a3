"""OpenAPI schemas, reduced to the subset that Gemini Live is known to accept.

One schema that it rejects fails the whole set-up. So what the subset cannot say
is put in words or carried in a string, and arguments are turned back on arrival.
"""

from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass
import json
import re
from typing import Any

from homeassistant.util import slugify

type OpenApi = Mapping[str, Any]

_MAX_DEPTH = 5
_PARAMETER_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_]{0,63}")
_NAME_STEM_LENGTH = 58
_SCALARS = ("string", "number", "integer", "boolean")
_SHAPE_KEYS = ("type", "enum", "const", "properties", "items")
_IN_WORDS = {
    "format": "Format",
    "pattern": "Pattern",
    "minimum": "Minimum",
    "maximum": "Maximum",
    "default": "Default",
}


def _unchanged(value: Any) -> Any:
    return value


@dataclass(frozen=True, slots=True)
class Reduced:
    """A schema for Gemini, and the way back to the values of the original.

    `restore` leaves alone what does not fit, for the tool itself to refuse.
    """

    schema: dict[str, Any]
    restore: Callable[[Any], Any] = _unchanged


def reduce_parameters(source: OpenApi) -> Reduced | None:
    """Reduce a tool's parameters, or return None if it has none."""
    source = _flatten(source)
    if source.get("type", "object") != "object":
        raise ValueError("The parameters are not an object")
    return _reduce_object(source, 0) if source.get("properties") else None


def legal_name(name: str, pattern: re.Pattern[str], taken: Container[str]) -> str:
    """Return the name if Gemini allows it, or else a free one that is like it."""
    if pattern.fullmatch(name):
        return name
    legal = slugify(name)[:_NAME_STEM_LENGTH]
    if not pattern.fullmatch(legal):
        legal = f"_{legal}"
    stem, number = legal, 1
    while legal in taken:
        number += 1
        legal = f"{stem}_{number}"
    return legal


def _reduce(source: OpenApi, depth: int) -> Reduced:
    source = _flatten(source)
    kind = source.get("type")
    if choices := [c for c in source.get("enum", ()) if c not in (None, "")]:
        # A validator's name, such as "lower", tells nothing that the choices do not.
        source = {**source, "format": None}
        reduced = _reduce_choices(choices)
    elif kind in _SCALARS:
        restore = _restore_integer if kind == "integer" else _unchanged
        reduced = Reduced({"type": kind.upper()}, restore)
    elif depth < _MAX_DEPTH and source.get("properties"):
        reduced = _reduce_object(source, depth)
    elif depth < _MAX_DEPTH and kind == "array":
        reduced = _reduce_array(source, depth)
    elif kind in ("object", "array"):
        source = {**source, "format": f"a JSON {kind}"}
        reduced = Reduced({"type": "STRING"}, _restore_json)
    else:
        reduced = Reduced({"type": "STRING"})
    if description := _describe(source):
        reduced.schema["description"] = description
    return reduced


def _flatten(source: OpenApi) -> OpenApi:
    """Replace a combination of schemas with one schema."""
    flat = dict(source)
    if "const" in flat:
        flat["enum"] = [flat.pop("const")]
    if isinstance(kinds := flat.get("type"), list):
        flat["type"] = next((kind for kind in kinds if kind != "null"), None)
    for part in flat.pop("allOf", ()):
        flat = _merge(flat, _flatten(part))
    options = [
        option
        for option in map(_flatten, (*flat.pop("anyOf", ()), *flat.pop("oneOf", ())))
        if option.get("type") != "null"
        and option.get("enum") != [None]
        and any(key in option for key in _SHAPE_KEYS)
    ]
    return _merge(flat, _choose(options)) if options else flat


def _merge(first: OpenApi, second: OpenApi) -> dict[str, Any]:
    merged = {**second, **first}
    if "properties" in merged:
        merged["properties"] = second.get("properties", {}) | first.get(
            "properties", {}
        )
        merged["required"] = [*first.get("required", ()), *second.get("required", ())]
    return merged


def _choose(options: list[OpenApi]) -> OpenApi:
    """Return the one schema that keeps most of what the options allow."""
    if len(options) == 1:
        return options[0]
    if all("enum" in option for option in options):
        return {"enum": [choice for option in options for choice in option["enum"]]}
    if all("properties" in option for option in options):
        properties = {k: v for o in options for k, v in o["properties"].items()}
        return {"type": "object", "properties": properties}
    words = [str(choice) for option in options for choice in option.get("enum", ())]
    open_ended = [option for option in options if "enum" not in option]
    if words and open_ended[0].get("type") in _SCALARS:
        kind = open_ended[0]["type"]
        return {"type": "string", "format": f"{kind}, or one of {', '.join(words)}"}
    lists = (option for option in open_ended if option.get("type") == "array")
    return next(lists, open_ended[0])


def _describe(source: OpenApi) -> str:
    limits = [
        f"{label}: {source[key]}."
        for key, label in _IN_WORDS.items()
        if source.get(key) not in (None, "", [], {})
    ]
    return " ".join([str(source.get("description") or ""), *limits]).strip()


def _reduce_choices(choices: list[Any]) -> Reduced:
    """Only strings can be enumerated."""
    originals = {str(choice): choice for choice in choices}
    return Reduced(
        {"type": "STRING", "enum": list(originals)},
        lambda value: originals.get(str(value), value),
    )


def _reduce_array(source: OpenApi, depth: int) -> Reduced:
    items = source.get("items") or (source.get("prefixItems") or [{}])[0]
    item = _reduce(items, depth + 1)
    sizes = {key: source[key] for key in ("minItems", "maxItems") if key in source}

    def restore(value: Any) -> Any:
        return list(map(item.restore, value)) if isinstance(value, list) else value

    return Reduced({"type": "ARRAY", "items": item.schema, **sizes}, restore)


def _reduce_object(source: OpenApi, depth: int) -> Reduced:
    properties = source["properties"]
    fields: dict[str, tuple[str, Reduced]] = {}
    for name, inner in properties.items():
        legal = legal_name(str(name), _PARAMETER_NAME, {*properties, *fields})
        fields[legal] = name, _reduce(inner, depth + 1)
    schema: dict[str, Any] = {
        "type": "OBJECT",
        "properties": {legal: field.schema for legal, (_, field) in fields.items()},
    }
    wanted = source.get("required", ())
    if required := [legal for legal, (name, _) in fields.items() if name in wanted]:
        schema["required"] = required

    def restore(value: Any) -> Any:
        if not isinstance(value, dict):
            return value
        restored = {}
        for legal, item in value.items():
            name, field = fields.get(legal, (legal, None))
            restored[name] = field.restore(item) if field else item
        return restored

    return Reduced(schema, restore)


def _restore_integer(value: Any) -> Any:
    """Arguments travel as a protobuf Struct, whose numbers are all floats."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _restore_json(value: Any) -> Any:
    try:
        return json.loads(value)
    except TypeError, ValueError:
        return value
