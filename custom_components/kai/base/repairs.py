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
    NO_SPEECH_ENGINE = "no_speech_engine"
    OLD_FIRMWARE = "old_firmware"
    PORT_IN_USE = "port_in_use"
    SEARCH_QUOTA = "search_quota"
    STICK_UNLINKED = "stick_unlinked"
    TOKEN_CAP = "token_cap"
    UNGUARDED_AGENT = "unguarded_agent"

    @callback
    def async_set(
        self, hass: HomeAssistant, active: bool, subject: str = "", /, **details: str
    ) -> None:
        """Raise or withdraw the repair. Each subject, such as a stick, has its own."""
        issue_id = f"{self}_{subject}" if subject else self.value
        if not active:
            ir.async_delete_issue(hass, DOMAIN, issue_id)
            return
        ir.async_create_issue(
            hass,
            DOMAIN,
            issue_id,
            is_fixable=self is Repair.DAMAGED_FILE,
            is_persistent=self is Repair.DAMAGED_FILE,
            severity=(
                ir.IssueSeverity.ERROR if self in _ERRORS else ir.IssueSeverity.WARNING
            ),
            translation_key=self.value,
            translation_placeholders=details,
        )


_ERRORS = {
    Repair.BAD_MODEL,
    Repair.HERMES_UNLOCKED,
    Repair.PORT_IN_USE,
    Repair.STICK_UNLINKED,
}


@callback
def async_withdraw_repairs(hass: HomeAssistant) -> None:
    """Withdraw each repair that is raised again if its cause is still there."""
    for (domain, issue_id), issue in [*ir.async_get(hass).issues.items()]:
        if domain == DOMAIN and issue.active and not issue.is_persistent:
            ir.async_delete_issue(hass, DOMAIN, issue_id)
