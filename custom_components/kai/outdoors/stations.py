"""NOAA's tide stations, by id, name and position."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from operator import attrgetter

from lru import LRU

from .feed import CAPACITY
from .names import key_of, speakable, words_of
from .place import METRES_PER_DEGREE, Place, Position

# Farther along a coast than this, a station's times are no better than the estimate.
_REACH_M = 40_000
# What people leave off a station's name: "Pillar Point" for "Pillar Point Harbor".
_WATERFRONTS = frozenset({"harbor", "landing", "marina", "pier", "wharf"})
_LATITUDE = attrgetter("position.latitude")

# The id, NOAA's name, the state, the latitude and the longitude.
type StationRow = tuple[str, str, str, float, float]


@dataclass(frozen=True, slots=True)
class Station:
    """A place for which NOAA predicts tides."""

    id: str
    name: str
    full_name: str
    state: str
    position: Position

    @property
    def place(self) -> Place:
        """Return the station as somewhere to ask about."""
        return Place(self.name, *self.position, station_id=self.id)

    @property
    def short_name(self) -> str | None:
        """Return the name without its "Harbor" or "Pier", if it ends in one."""
        start, _, last = self.name.rpartition(" ")
        return start if start and last.casefold() in _WATERFRONTS else None


class Stations:
    """The whole list. Building it is too slow for the event loop."""

    def __init__(self, rows: Iterable[StationRow]) -> None:
        """Index the list."""
        self.rows = list(rows)
        self._south_to_north = sorted(
            (
                Station(id_, speakable(name), name, state, Position(lat, lon))
                for id_, name, state, lat, lon in self.rows
            ),
            key=_LATITUDE,
        )
        self._by_id = {each.id.casefold(): each for each in self._south_to_north}
        self._by_name: dict[str, list[Station]] = defaultdict(list)
        for station in self._south_to_north:
            for name in filter(None, (station.name, station.short_name)):
                self._by_name[key_of(words_of(name))].append(station)
        self._nearest: LRU[Place, Station | None] = LRU(CAPACITY)

    def with_id(self, station_id: str) -> Station | None:
        """Return the station that has an id."""
        return self._by_id.get(station_id.casefold())

    def named(self, key: str) -> list[Station]:
        """Return the stations whose name or short name has this key."""
        return self._by_name.get(key, [])

    def nearest(self, place: Place) -> Station | None:
        """Return the nearest station that could speak for a place."""
        if place.station_id and (own := self.with_id(place.station_id)):
            return own
        if place not in self._nearest:
            self._nearest[place] = self._search(place)
        return self._nearest[place]

    def _search(self, place: Place) -> Station | None:
        reach = _REACH_M / METRES_PER_DEGREE
        south = bisect_left(self._south_to_north, place.latitude - reach, key=_LATITUDE)
        north = bisect_right(
            self._south_to_north, place.latitude + reach, key=_LATITUDE
        )
        lake = key_of(words_of(place.name.partition(",")[0]))
        distances = {
            station: distance
            for station in self._south_to_north[south:north]
            if (distance := place.position.distance_to(station.position)) <= _REACH_M
            # The few tidal lakes have stations that are named for them.
            and (not place.is_lake or lake in key_of(words_of(station.full_name)))
        }
        return min(distances, key=distances.__getitem__, default=None)
