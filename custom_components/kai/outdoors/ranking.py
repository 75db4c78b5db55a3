"""Which of the places with a name like the one that was said was meant."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from enum import Enum, IntEnum, auto
import re

from .names import Words, key_of, words_of
from .photon import Feature
from .place import Place, Position
from .stations import Station, Stations

# About as far as people go for the day, and call places by their bare names.
_NEAR_M = 100_000
_SAME_PLACE_M = 25_000
_LEAST_LIKENESS = 0.8
_LINKS = frozenset({"at", "in", "near", "of", "on", "the"})
_MAJOR = frozenset({"city", "country", "island", "province", "state", "town"})
_LANDMARK_KEYS = frozenset({"historic", "man_made", "natural", "water", "waterway"})
_LANDMARK_VALUES = frozenset(
    {"aerodrome", "attraction", "marina", "national_park", "nature_reserve"}
)
_LOCAL_KEYS = frozenset({"boundary", "landuse", "leisure", "place"})
_LAKES = frozenset({"lake", "pond", "reservoir"})


class _Sort(Enum):
    """What a candidate is, which is all there is to tell how well known it is."""

    MAJOR = auto()
    LANDMARK = auto()
    LOCAL = auto()
    STATION = auto()
    # Shops, streets and houses, which are often named after somewhere else.
    ADDRESS = auto()


class _Rank(IntEnum):
    """How good an answer a candidate is. The lowest wins."""

    NEAR = auto()
    FAR_MAJOR = auto()
    NEAR_SHORT_NAME = auto()
    FAR_LANDMARK = auto()
    LIKELY = auto()
    FAR_STATION = auto()
    UNLIKELY = auto()


@dataclass(frozen=True, slots=True)
class Candidate:
    """A place that might be meant."""

    place: Place
    sort: _Sort
    regions: tuple[str, ...]
    # What tells it from a namesake, when it is said aloud.
    region: str | None = None
    short_name: str | None = None

    @classmethod
    def of_station(cls, station: Station) -> Candidate:
        """Describe a tide station."""
        regions = (*re.split(r"[,(]", station.full_name)[1:], station.state)
        return cls(station.place, _Sort.STATION, regions, None, station.short_name)

    @classmethod
    def of_feature(cls, feature: Feature) -> Candidate:
        """Describe something that the geocoder found."""
        address = " ".join(filter(None, (feature.house_number, feature.street)))
        is_lake = feature.value in _LAKES or (
            (feature.key, feature.value) == ("natural", "water")
            and not _LAKES.isdisjoint(words_of(feature.name or ""))
        )
        place = Place(feature.name or address, *feature.position, is_lake=is_lake)
        regions = feature.regions
        region = regions.get(
            "state" if regions.get("countrycode") == "US" else "country"
        )
        return cls(place, _sort_of(feature), tuple(regions.values()), region)

    def is_called(self, said: Words, name: str | None = None) -> bool:
        """Return whether the words are its name, with or without where it is."""
        key = key_of(words_of(name or self.place.name))
        return any(
            key_of(said[:length]) == key and self._lies_in(said[length:])
            for length in range(len(said), 0, -1)
        )

    def is_like(self, said: Words) -> bool:
        """Return whether the words are part of its name, or a mishearing of it."""
        name = words_of(self.place.name)
        rest = tuple(word for word in said if word not in name)
        if len(rest) < len(said) and self._lies_in(rest):
            return True
        return any(
            SequenceMatcher(None, key_of(said[:length]), key_of(name)).ratio()
            >= _LEAST_LIKENESS
            for length in range(len(said), 0, -1)
            if self._lies_in(said[length:])
        )

    def _lies_in(self, said: Words) -> bool:
        if not (words := [word for word in said if word not in _LINKS]):
            return True
        regions = [words_of(region) for region in self.regions]
        return all(any(_names(word, region) for region in regions) for word in words)


def stations_called(said: Words, stations: Stations) -> list[Candidate]:
    """Return the stations whose name the words start with."""
    return [
        Candidate.of_station(station)
        for length in range(len(said), 0, -1)
        for station in stations.named(key_of(said[:length]))
    ]


def local_station(
    said: Words, home: Position, stations: list[Candidate]
) -> Place | None:
    """Return the best of the stations near home, for when there is no geocoder."""
    return choose(said, home, [each for each in stations if _is_near(each, home)])


def has_sure_answer(
    said: Words, home: Position, candidates: Iterable[Candidate]
) -> bool:
    """Return whether a wider search could find nothing better."""
    sure = {_Rank.NEAR, _Rank.FAR_MAJOR}
    return any(_rank(each, said, home) in sure for each in candidates)


def choose(
    said: Words, home: Position, candidates: Sequence[Candidate]
) -> Place | None:
    """Pick one. The geocoder's are in its own order, which weighs fame and nearness."""
    ranks = {
        each: rank
        for each in candidates
        if (rank := _rank(each, said, home)) is not None
    }
    if not ranks:
        return _by_another_name(said, candidates)
    top = min(ranks.values())
    tied = [each for each, rank in ranks.items() if rank == top]
    if top in {_Rank.NEAR, _Rank.NEAR_SHORT_NAME, _Rank.FAR_STATION}:
        nearest = min(tied, key=lambda each: home.distance_to(each.place.position))
        # A town is meant, rather than the gauge or the bay that is named after it.
        towns = (e for e in tied if e.sort is _Sort.MAJOR and _is_at(e, nearest))
        return next(towns, nearest).place
    best = tied[0]
    name = best.place.name
    has_namesake = any(e.place.name == name and not _is_at(e, best) for e in candidates)
    is_qualified = best.is_called(said) and key_of(said) != key_of(words_of(name))
    needs_region = (has_namesake or is_qualified) and not _is_near(best, home)
    if needs_region and best.region not in {None, name}:
        return replace(best.place, name=f"{name}, {best.region}")
    return best.place


def _rank(candidate: Candidate, said: Words, home: Position) -> _Rank | None:
    sort, is_near = candidate.sort, _is_near(candidate, home)
    if candidate.is_called(said):
        if is_near and sort is not _Sort.ADDRESS:
            return _Rank.NEAR
        return {
            _Sort.MAJOR: _Rank.FAR_MAJOR,
            _Sort.LANDMARK: _Rank.FAR_LANDMARK,
            _Sort.STATION: _Rank.FAR_STATION,
        }.get(sort, _Rank.LIKELY)
    if sort is _Sort.STATION:
        if not candidate.is_called(said, candidate.short_name):
            return None
        return _Rank.NEAR_SHORT_NAME if is_near else _Rank.UNLIKELY
    if not candidate.is_like(said):
        return None
    return _Rank.UNLIKELY if sort is _Sort.ADDRESS else _Rank.LIKELY


def _by_another_name(said: Words, candidates: Sequence[Candidate]) -> Place | None:
    """Trust a first hit that is a city: asked for "München", Photon says "Munich"."""
    first = next((each for each in candidates if each.sort is not _Sort.STATION), None)
    if first is None or first.sort is not _Sort.MAJOR:
        return None
    # With more words than one, Photon may have let the one that mattered go.
    return first.place if len(said) == 1 else None


def _sort_of(feature: Feature) -> _Sort:
    # A city that is mapped only as its boundary says what it is in its layer.
    size = {"place": feature.value, "boundary": feature.layer}.get(feature.key)
    if size in _MAJOR:
        return _Sort.MAJOR
    if feature.key in _LANDMARK_KEYS or feature.value in _LANDMARK_VALUES:
        return _Sort.LANDMARK
    return _Sort.LOCAL if feature.name and feature.key in _LOCAL_KEYS else _Sort.ADDRESS


def _names(word: str, region: Words) -> bool:
    """Return whether a word is in a region's name, or is short for it: "ME", "NSW"."""
    if word in region:
        return True
    pattern = ".*".join(map(re.escape, word))
    return 2 <= len(word) <= 3 and re.match(pattern, "".join(region)) is not None


def _is_near(candidate: Candidate, home: Position) -> bool:
    return home.distance_to(candidate.place.position) <= _NEAR_M


def _is_at(one: Candidate, other: Candidate) -> bool:
    return one.place.position.distance_to(other.place.position) <= _SAME_PLACE_M
