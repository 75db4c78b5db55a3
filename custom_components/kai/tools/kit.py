"""What tools work with while Kai is loaded."""

from dataclasses import dataclass

from homeassistant.core import HomeAssistant, callback
from homeassistant.exceptions import ServiceValidationError
from homeassistant.util.hass_dict import HassKey

from ..base.const import DOMAIN
from ..base.settings import Settings
from ..memory.notes import Notes
from ..outdoors import Outdoors, Place

DATA_KIT: HassKey[Kit] = HassKey(DOMAIN)


@dataclass(frozen=True, slots=True, kw_only=True)
class Kit:
    """The data sources, the stores, and the options that shape an answer."""

    outdoors: Outdoors
    notes: Notes
    settings: Settings
    chosen_coast: Place | None
    knots: bool

    @property
    def coast(self) -> Place:
        """Return where home's tides are."""
        return self.chosen_coast or self.outdoors.home


@callback
def async_get_kit(hass: HomeAssistant) -> Kit:
    """Return the kit, or raise if Kai is not loaded."""
    if (kit := hass.data.get(DATA_KIT)) is None:
        raise ServiceValidationError(
            translation_domain=DOMAIN, translation_key="not_loaded"
        )
    return kit
