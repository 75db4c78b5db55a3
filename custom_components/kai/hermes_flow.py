"""Adding Hermes to Kai, and changing it."""

from collections.abc import Mapping
from contextlib import suppress
import secrets
from typing import Any

from homeassistant.config_entries import (
    SOURCE_RECONFIGURE,
    ConfigSubentryFlow,
    SubentryFlowResult,
)
from homeassistant.const import CONF_API_KEY, CONF_URL, CONF_VERIFY_SSL
from homeassistant.core import HomeAssistant
from homeassistant.helpers import selector
from homeassistant.helpers.network import NoURLAvailableError, get_url
import probatio

from .hermes import HermesError, Lockdown
from .mcp import MCP_PATH
from .options import (
    CONF_ALLOWED,
    CONF_LEARN,
    CONF_MCP_SECRET,
    hermes_client,
    hermes_subentry,
)

SECRET = selector.TextSelector({"type": selector.TextSelectorType.PASSWORD})
_ADDRESS_SCHEMA = probatio.Schema(
    {
        probatio.Required(CONF_URL): selector.TextSelector(),
        probatio.Optional(CONF_API_KEY): SECRET,
        probatio.Required(CONF_VERIFY_SSL, default=True): selector.BooleanSelector(),
    }
)


async def async_find_toolsets(
    hass: HomeAssistant, data: Mapping[str, Any]
) -> list[str]:
    """Return what a Hermes has beyond the allow-list, or raise HermesError."""
    client = hermes_client(hass, data)
    await client.async_check()
    return Lockdown(await client.async_toolsets()).offenders


class HermesFlow(ConfigSubentryFlow):
    """Asks where Hermes is, and then what it may do."""

    _data: dict[str, Any]
    _toolsets: list[str]

    async def async_step_user(
        self, user_input: dict[str, Any] | None = None
    ) -> SubentryFlowResult:
        """Add Hermes."""
        if hermes_subentry(self._get_entry()):
            return self.async_abort(reason="already_configured")
        return await self._async_ask_address("user", user_input, {})

    async def async_step_reconfigure(
        self, user_input: dict[str, Any] | None = None
    ) -> SubentryFlowResult:
        """Change it."""
        old = self._get_reconfigure_subentry().data
        return await self._async_ask_address("reconfigure", user_input, old)

    async def _async_ask_address(
        self, step_id: str, user_input: dict[str, Any] | None, old: Mapping[str, Any]
    ) -> SubentryFlowResult:
        errors = {}
        if user_input is not None:
            # A key that is left out stays as it is, but is never sent to a new address.
            kept = (
                old.get(CONF_API_KEY, "")
                if user_input[CONF_URL] == old.get(CONF_URL)
                else ""
            )
            key = user_input.get(CONF_API_KEY, "").strip() or kept
            self._data = {
                CONF_MCP_SECRET: secrets.token_urlsafe(),
                **old,
                **user_input,
                CONF_API_KEY: key,
            }
            try:
                self._toolsets = await async_find_toolsets(self.hass, self._data)
            except HermesError as err:
                errors["base"] = f"hermes_{err.cause.at_set_up}"
            else:
                return await self.async_step_permissions()
        shown = {
            name: it for name, it in (user_input or old).items() if name != CONF_API_KEY
        }
        return self.async_show_form(
            step_id=step_id,
            data_schema=self.add_suggested_values_to_schema(_ADDRESS_SCHEMA, shown),
            errors=errors,
        )

    async def async_step_permissions(
        self, user_input: dict[str, Any] | None = None
    ) -> SubentryFlowResult:
        """Ask about learning and toolsets, and show what Hermes needs to reach Kai."""
        if user_input is not None:
            allowed = [name.strip() for name in user_input.get(CONF_ALLOWED, [])]
            data = {**self._data, **user_input, CONF_ALLOWED: allowed}
            if self.source == SOURCE_RECONFIGURE:
                subentry = self._get_reconfigure_subentry()
                return self.async_update_and_abort(
                    self._get_entry(), subentry, data=data
                )
            return self.async_create_entry(
                title="Hermes", data=data, unique_id="hermes"
            )
        toolsets = selector.SelectSelector(
            {"options": self._toolsets, "multiple": True, "custom_value": True}
        )
        schema = probatio.Schema(
            {
                probatio.Required(
                    CONF_LEARN, default=False
                ): selector.BooleanSelector(),
                probatio.Optional(CONF_ALLOWED): toolsets,
            }
        )
        address = ""
        with suppress(NoURLAvailableError):
            address = get_url(self.hass, allow_cloud=False)
        return self.async_show_form(
            step_id="permissions",
            data_schema=self.add_suggested_values_to_schema(schema, self._data),
            description_placeholders={
                "mcp_url": address + MCP_PATH,
                "mcp_secret": self._data[CONF_MCP_SECRET],
                "toolsets": ", ".join(self._toolsets) or "-",
            },
        )
