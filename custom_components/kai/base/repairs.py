"""The repairs that Kai raises. Most go away by themselves once their cause has."""

from enum import StrEnum

from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import issue_registry as ir

from .const import DOMAIN


class Repair(StrEnum):
    """Something that only the owner can mend."""

    BAD_MODEL = "bad_model"
    DAMAGED_FILE = "damaged_file"
    HERMES_UNLOCKED = "hermes_unlocked"
    PORT_IN_USE = "port_in_use"
    SEARCH_QUOTA = "search_quota"
    TOKEN_CAP = "token_cap"
    UNGUARDED_AGENT = "unguarded_agent"

    @callback
    def async_set(self, hass: HomeAssistant, active: bool, **details: str) -> None:
        """Raise or withdraw the repair."""
        if not active:
            ir.async_delete_issue(hass, DOMAIN, self.value)
            return
        ir.async_create_issue(
            hass,
            DOMAIN,
            self.value,
            is_fixable=self is Repair.DAMAGED_FILE,
            is_persistent=self is Repair.DAMAGED_FILE,
            severity=(
                ir.IssueSeverity.ERROR
                if self
                in {Repair.BAD_MODEL, Repair.HERMES_UNLOCKED, Repair.PORT_IN_USE}
                else ir.IssueSeverity.WARNING
            ),
            translation_key=self.value,
            translation_placeholders=details,
        )
