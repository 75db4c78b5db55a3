"""The tools of one turn."""

from collections.abc import Callable
from typing import Any

from homeassistant.helpers import llm
from homeassistant.util.json import JsonObjectType


class Toolbox:
    """Kai's tools and the home's, behind the guard, for one caller."""

    tools: list[llm.Tool]
    custom_serializer: Callable[[Any], Any] | None

    async def call(self, name: str, args: dict[str, Any]) -> JsonObjectType:
        """Run a tool. The result is plain JSON; a failure is its `error` field."""
        raise NotImplementedError
