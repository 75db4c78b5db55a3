"""Home Assistant's tools, declared as Gemini functions."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
import logging
import re
from typing import Any

from google.genai import types
from homeassistant.helpers import llm
from lru import LRU
import probatio

from ...tools.toolbox import Toolbox
from .schema import OpenApi, Reduced, legal_name, reduce_parameters

type Serializer = Callable[[Any], Any] | None

_LOGGER = logging.getLogger(__name__)

_FUNCTION_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_.:-]{0,127}")
_CACHED_TOOLS = 1024

# A schema is another integration's code, and is only compiled when first used.
_SCHEMA_ERRORS = (
    probatio.Error,
    ArithmeticError,
    AttributeError,
    LookupError,
    RuntimeError,
    TypeError,
    ValueError,
)


@dataclass(frozen=True, slots=True)
class Function:
    """A tool as Gemini knows it."""

    tool_name: str
    declaration: types.FunctionDeclaration
    parameters: Reduced | None
    letters: int

    def arguments(self, args: dict[str, Any]) -> dict[str, Any]:
        """Return Gemini's arguments as the tool expects them."""
        return self.parameters.restore(args) if self.parameters else args


@dataclass(slots=True)
class _Entry:
    """A tool's declaration, and what that was made from."""

    function: Function | None = None
    source: OpenApi | None = None
    parts: tuple[object, ...] = ()
    logged: bool = False


class Declarations:
    """Declares tools, and remembers those that have not changed."""

    def __init__(self, behavior: types.Behavior) -> None:
        """Take how functions are to be called, as the default differs by model."""
        self._behavior = behavior
        self._cache: LRU[tuple[str, str, str | None], _Entry] = LRU(_CACHED_TOOLS)

    def declare(self, toolbox: Toolbox) -> dict[str, Function]:
        """Return the tools that Gemini can be offered, by its names for them."""
        functions: dict[str, Function] = {}
        taken = {tool.name for tool in toolbox.tools}
        for tool in toolbox.tools:
            name = legal_name(tool.name, _FUNCTION_NAME, taken)
            taken.add(name)
            if name not in functions and (
                function := self._function(name, tool, toolbox.custom_serializer)
            ):
                functions[name] = function
        return functions

    def _function(
        self, name: str, tool: llm.Tool, serializer: Serializer
    ) -> Function | None:
        key = name, tool.name, tool.description
        if (entry := self._cache.get(key)) is None:
            entry = self._cache[key] = _Entry()
        try:
            self._refresh(entry, name, tool, serializer)
        except _SCHEMA_ERRORS as err:
            if not entry.logged:
                _LOGGER.warning("Gemini is not offered %s: %r", tool.name, err)
            self._cache[key] = _Entry(logged=True)
            return None
        return entry.function

    def _refresh(
        self, entry: _Entry, name: str, tool: llm.Tool, serializer: Serializer
    ) -> None:
        """Compare by identity, which is cheap, and failing that by value."""
        parts = (serializer, *_parts(tool.parameters))
        if list(map(id, parts)) == list(map(id, entry.parts)):
            return
        source = probatio.to_openapi(tool.parameters, custom_serializer=serializer)
        if source != entry.source:
            entry.function = self._build(name, tool, source)
        entry.parts, entry.source = parts, source

    def _build(self, name: str, tool: llm.Tool, source: OpenApi) -> Function:
        parameters = reduce_parameters(source)
        fields = {
            "name": name,
            "description": tool.description,
            "parameters": parameters and parameters.schema,
            "behavior": self._behavior,
        }
        declaration = types.FunctionDeclaration.model_validate(fields)
        return Function(tool.name, declaration, parameters, len(str(fields)))


def _parts(parameters: probatio.Schema) -> tuple[object, ...]:
    """Return the objects that a schema is made of.

    HA wraps the same markers and validators in a new Schema for each turn. They
    are compared by identity, as equal markers may differ in all but their key.
    """
    fields = parameters.schema
    if isinstance(fields, Mapping):
        return (parameters.required, *fields, *fields.values())
    return (fields,)
