"""What Hermes may use. Its key is worth as much as the most powerful of its tools."""

from collections.abc import Collection, Mapping
import re
from typing import Final

ALLOWED_TOOLSETS: Final = frozenset({"web"})
# The name of Kai's server in Hermes's configuration.
_MCP_SERVER = "kai"
# Hermes can put tools behind these. They reach only what is enabled anyway.
_TOOL_FINDERS = frozenset({"tool_search", "tool_describe", "tool_call"})


def mcp_prefix(server: str = _MCP_SERVER) -> str:
    """Return what Hermes puts before the names of an MCP server's tools."""
    return f"mcp__{re.sub(r'[^A-Za-z0-9_]', '_', server)}__"


class Lockdown:
    """Hermes's enabled toolsets, judged. With any offender, no run should start."""

    def __init__(
        self,
        toolsets: Mapping[str, Collection[str]],
        also_allowed: Collection[str] = (),
    ) -> None:
        """Take the toolsets and MCP servers that the owner has allowed by name."""
        allowed = ALLOWED_TOOLSETS.union(also_allowed)
        self.offenders = sorted(toolsets.keys() - allowed)
        self._tools = _TOOL_FINDERS.union(*(toolsets.get(it, ()) for it in allowed))
        self._prefixes = tuple(map(mcp_prefix, (_MCP_SERVER, *also_allowed)))

    def permits(self, tool: str) -> bool:
        """Return whether a run may go on once it has started a tool."""
        return tool in self._tools or tool.startswith(self._prefixes)
