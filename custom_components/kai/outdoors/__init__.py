"""Places, and the sky and sea at them. Values are metric and times are in UTC."""

from .credit import Credit
from .curve import Tide
from .nearby import KINDS, Nearby
from .open_meteo import DEFAULT_OPEN_METEO_URL, Hour, Sea
from .outdoors import Outdoors
from .photon import DEFAULT_PHOTON_URL
from .place import Place
from .tides import Tides
from .weather import Forecast

__all__ = [
    "DEFAULT_OPEN_METEO_URL",
    "DEFAULT_PHOTON_URL",
    "KINDS",
    "Credit",
    "Forecast",
    "Hour",
    "Nearby",
    "Outdoors",
    "Place",
    "Sea",
    "Tide",
    "Tides",
]
