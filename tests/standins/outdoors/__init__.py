"""Local servers that play NOAA, Open-Meteo and Photon, for the real clients to talk to.

Their world is small and synthetic: the names and rough positions are real, and the
tides and the weather are made up. They follow the services' source and published
replies, and were not compared with the live services.
"""

from .endpoint import Endpoint, Fault
from .server import OutdoorsStandIn
from .world import Spot, Station

__all__ = ["Endpoint", "Fault", "OutdoorsStandIn", "Spot", "Station"]
