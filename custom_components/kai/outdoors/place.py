"""Where things are."""

from dataclasses import dataclass
import math
from typing import NamedTuple

METRES_PER_DEGREE = 111_195


class Position(NamedTuple):
    """A point on the Earth."""

    latitude: float
    longitude: float

    def rounded(self, decimals: int = 2) -> Position:
        """Blur the point before it leaves the house. Two decimals are about 1 km."""
        return Position(round(self.latitude, decimals), round(self.longitude, decimals))

    def distance_to(self, other: Position) -> float:
        """Return the metres to another point."""
        east, north, up = self._view_of(other)
        return math.degrees(math.atan2(math.hypot(east, north), up)) * METRES_PER_DEGREE

    def bearing_to(self, other: Position) -> float:
        """Return the direction of another point, in degrees from true north."""
        east, north, _ = self._view_of(other)
        return math.degrees(math.atan2(east, north)) % 360

    def _view_of(self, other: Position) -> tuple[float, float, float]:
        """Return another point as a unit vector: east, north and up from this one.

        HA's own distance gives no bearing, and no result at all near the antipodes.
        """
        here, there = math.radians(self.latitude), math.radians(other.latitude)
        turn = math.radians(other.longitude - self.longitude)
        outward = math.cos(there) * math.cos(turn)
        return (
            math.cos(there) * math.sin(turn),
            math.cos(here) * math.sin(there) - math.sin(here) * outward,
            math.sin(here) * math.sin(there) + math.cos(here) * outward,
        )


@dataclass(frozen=True, slots=True)
class Place:
    """Somewhere that can be asked about."""

    name: str
    latitude: float
    longitude: float
    station_id: str | None = None
    # A lake has neither the tide nor the waves of the coast beside it.
    is_lake: bool = False

    @property
    def position(self) -> Position:
        """Return where the place is."""
        return Position(self.latitude, self.longitude)
