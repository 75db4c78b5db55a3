"""Kai's tools as actions."""

from functools import partial

from homeassistant.core import (
    HomeAssistant,
    ServiceCall,
    ServiceResponse,
    SupportsResponse,
    callback,
)
from homeassistant.helpers import service

from .base.const import DOMAIN
from .tools.registry import TOOLS
from .tools.tool import Tool
from .tools.toolbox import Toolbox


@callback
def async_setup_services(hass: HomeAssistant) -> None:
    """Register an action for each tool. The tool itself checks the fields."""
    for tool in TOOLS.values():
        hass.services.async_register(
            DOMAIN,
            tool.name,
            partial(_async_call, tool),
            supports_response=SupportsResponse.OPTIONAL,
        )


async def _async_call(tool: Tool, call: ServiceCall) -> ServiceResponse:
    service.async_get_config_entry(call.hass, DOMAIN, None)
    toolbox = Toolbox(call.hass, context=call.context)
    result = await toolbox.async_run(tool, call.data)
    return {**result.data, "speech": result.speech, "card": result.card.as_dict()}
