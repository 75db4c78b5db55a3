"""Every tool that Kai has."""

from typing import Final

from .light import GET_LIGHT

TOOLS: Final = {tool.name: tool for tool in (GET_LIGHT,)}
