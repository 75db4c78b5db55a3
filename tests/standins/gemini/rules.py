"""What Gemini Live accepts from a client."""

import base64
import json
import re

from .faults import Close, RefusalError
from .models import MODELS

_USER_DATA = {"args", "response", "parametersJsonSchema", "default", "example"}
_FUNCTION_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_.:-]{0,127}")
_PARAMETER_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_]{0,63}")
_MESSAGES = {"setup", "clientContent", "realtimeInput", "toolResponse"}
_SETUP_FIELDS = {
    "model",
    "generationConfig",
    "systemInstruction",
    "tools",
    "realtimeInputConfig",
    "sessionResumption",
    "contextWindowCompression",
    "inputAudioTranscription",
    "outputAudioTranscription",
    "historyConfig",
}
_SCHEMA_FIELDS = {
    "type",
    "format",
    "description",
    "nullable",
    "enum",
    "minItems",
    "maxItems",
    "properties",
    "required",
    "items",
}
_FORMATS = {
    "STRING": {"enum", "date-time"},
    "NUMBER": {"float", "double"},
    "INTEGER": {"int32", "int64"},
    "BOOLEAN": set(),
    "ARRAY": set(),
    "OBJECT": set(),
}


def require(condition, reason):
    """Refuse with a known close, or with 1007 and the given words."""
    if not condition:
        code_and_reason = reason.value if isinstance(reason, Close) else (1007, reason)
        raise RefusalError(*code_and_reason)


def parse(frame):
    """Return a frame's kind and body, with protocol fields in camelCase."""
    try:
        message = _camel(json.loads(frame, parse_constant=int))
    except ValueError:
        raise RefusalError(1007, "Invalid JSON payload received.") from None
    require(isinstance(message, dict) and len(message) == 1, Close.INVALID_ARGUMENT)
    _require_known(message, _MESSAGES)
    return next(iter(message.items()))


def _camel(value):
    if isinstance(value, list):
        return [_camel(item) for item in value]
    if not isinstance(value, dict):
        return value
    result = {}
    for name, item in value.items():
        key = re.sub(r"_([a-z])", lambda match: match[1].upper(), name)
        if key == "properties":
            result[key] = {own: _camel(schema) for own, schema in item.items()}
        else:
            result[key] = item if key in _USER_DATA else _camel(item)
    return result


def _require_known(body, fields):
    for name in body:
        require(name in fields, f'Invalid JSON payload received. Unknown name "{name}"')


def decode_audio(blob):
    """Return the PCM of a Blob in either base64 alphabet."""
    require(blob.get("mimeType", "").startswith("audio/pcm"), Close.INVALID_ARGUMENT)
    try:
        pcm = base64.b64decode(blob.get("data", ""), altchars=b"-_", validate=True)
    except ValueError:
        raise RefusalError(1007, "Base64 decoding failed") from None
    require(pcm and len(pcm) % 2 == 0, Close.INVALID_ARGUMENT)
    return pcm


def check_content(turns):
    """Refuse turns with no role or no words."""
    for turn in turns:
        require(turn.get("role") in ("user", "model"), Close.INVALID_ARGUMENT)
        parts = turn.get("parts")
        require(parts and all(p.get("text") for p in parts), Close.INVALID_ARGUMENT)


def check_setup(session):
    """Refuse a bad set-up, or return the model that it asks for."""
    setup = session.setup
    _require_known(setup, _SETUP_FIELDS)
    require(session.model in MODELS, Close.BAD_MODEL)
    require(not setup.get("sessionResumption", {}).get("handle"), Close.STALE_HANDLE)
    model = MODELS[session.model]
    generation = setup.get("generationConfig", {})
    require(
        generation.get("responseModalities", ["AUDIO"]) == ["AUDIO"],
        "The requested combination of response modalities is not supported",
    )
    thinking = generation.get("thinkingConfig", {})
    require(thinking.keys() <= {model.thinking}, "Thinking setting is not supported")
    require(thinking or not model.needs_thinking, "thinking_level: missing field")
    thinks = thinking.get("thinkingLevel", "MINIMAL") != "MINIMAL"
    can_block = not model.refuses_blocking and not (thinks and len(model.behaviors) > 1)
    names = set()
    for tool in setup.get("tools", ()):
        for declaration in tool.get("functionDeclarations", ()):
            _check_declaration(declaration, can_block)
            require(declaration["name"] not in names, "Duplicate function declaration")
            names.add(declaration["name"])
    return model


def _check_declaration(declaration, can_block):
    name = declaration.get("name", "")
    require(_FUNCTION_NAME.fullmatch(name), "Invalid function name")
    require(
        can_block or declaration.get("behavior") != "BLOCKING",
        "BLOCKING function calls are not supported",
    )
    if "parameters" in declaration:
        require("parametersJsonSchema" not in declaration, Close.INVALID_ARGUMENT)
        require(declaration["parameters"].get("type") == "OBJECT", "Not an OBJECT")
        _check_schema(declaration["parameters"])


def _check_schema(schema):
    _require_known(schema, _SCHEMA_FIELDS)
    kind = schema.get("type")
    require(kind in _FORMATS, "type: missing field")
    if "format" in schema:
        require(schema["format"] in _FORMATS[kind], "format: not supported")
    if "enum" in schema:
        require(kind == "STRING", "enum: only allowed for STRING type")
        require(schema["enum"] and all(schema["enum"]), "enum: cannot be empty")
    if kind == "ARRAY":
        require("items" in schema, "items: missing field")
        _check_schema(schema["items"])
    properties = schema.get("properties", {})
    require(bool(properties) == (kind == "OBJECT"), "properties: should be non-empty")
    require(set(schema.get("required", ())) <= set(properties), "property not defined")
    for name, inner in properties.items():
        require(_PARAMETER_NAME.fullmatch(name), "Invalid parameter name")
        _check_schema(inner)
