"""Kai's tools for every agent that uses the Assist API."""

from homeassistant.components.llm import LLMTools
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers.llm import LLM_API_ASSIST, LLMContext

from .base.const import DOMAIN
from .tools.llm_tools import KaiTool
from .tools.registry import TOOLS


@callback
def async_get_tools(
    hass: HomeAssistant, llm_context: LLMContext, api_id: str
) -> LLMTools | None:
    """Return Kai's tools while Kai is loaded."""
    if api_id != LLM_API_ASSIST or not hass.config_entries.async_loaded_entries(DOMAIN):
        return None
    return LLMTools(tools=[KaiTool(tool) for tool in TOOLS.values()])
