"""Kai's tools as actions."""

from dataclasses import replace
from functools import partial

from homeassistant.auth.permissions.const import POLICY_CONTROL, POLICY_READ
from homeassistant.const import ATTR_DEVICE_ID
from homeassistant.core import (
    HomeAssistant,
    ServiceCall,
    ServiceResponse,
    SupportsResponse,
    callback,
)
from homeassistant.exceptions import Unauthorized, UnknownUser

from .base.const import DOMAIN
from .base.errors import refusal
from .base.wording import async_get_words
from .link.pairing import async_get_pairing
from .tools.kit import async_get_kit
from .tools.registry import TOOLS
from .tools.tool import Caller, Tool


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
    hass, args = call.hass, dict(call.data)
    kit = async_get_kit(hass)
    device_id = str(args.pop(ATTR_DEVICE_ID, None) or "").strip() or None
    if device_id and async_get_pairing(hass, device_id) is None:
        raise refusal("not_a_stick", device_id=device_id)
    owner = kit.settings.owner(device_id)
    caller = Caller(hass, kit, async_get_words(hass), owner, device_id, is_action=True)
    if user_id := call.context.user_id:
        caller = await _async_confine(caller, user_id, tool)
    result = await tool.async_call(caller, args)
    return {**result.data, "speech": result.speech, "card": result.card.as_dict()}


async def _async_confine(caller: Caller, user_id: str, tool: Tool) -> Caller:
    """Hold a user who is no administrator to their own things and their permissions."""
    if (user := await caller.hass.auth.async_get_user(user_id)) is None:
        raise UnknownUser(user_id=user_id)
    if user.is_admin:
        return caller
    person = caller.kit.settings.owner(None, user_id)
    is_allowed = user.permissions.access_all_entities(
        POLICY_CONTROL if tool.acts else POLICY_READ
    )
    if not is_allowed or caller.owner not in (None, person):
        raise Unauthorized(user_id=user_id)
    return replace(
        caller, owner=caller.owner if caller.device_id else person, is_confined=True
    )
