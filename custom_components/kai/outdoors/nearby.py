"""The nearest car parks, toilets and the like."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import timedelta
import math
from operator import attrgetter
from typing import Final

from homeassistant.core import HomeAssistant

from .feed import Feed
from .names import key_of, words_of
from .photon import PHOTON, Feature, Photon
from .place import METRES_PER_DEGREE, Place, Position

KINDS: Final[Mapping[str, tuple[str, ...]]] = {
    "atm": ("amenity:atm", "amenity:bank"),
    "bakery": ("shop:bakery",),
    "beach": ("natural:beach", "leisure:beach_resort"),
    "boat_ramp": ("leisure:slipway",),
    "cafe": ("amenity:cafe",),
    "campsite": ("tourism:camp_site", "tourism:caravan_site"),
    "charging": ("amenity:charging_station",),
    "fuel": ("amenity:fuel",),
    "hospital": ("amenity:hospital",),
    "hotel": ("tourism:hotel", "tourism:motel", "tourism:guest_house"),
    "marina": ("leisure:marina",),
    "park": ("leisure:park",),
    "parking": ("amenity:parking",),
    "pharmacy": ("amenity:pharmacy",),
    "picnic": ("tourism:picnic_site",),
    "pier": ("man_made:pier",),
    "playground": ("leisure:playground",),
    "pub": ("amenity:pub", "amenity:bar"),
    "restaurant": ("amenity:restaurant", "amenity:fast_food"),
    "supermarket": ("shop:supermarket", "shop:convenience"),
    "tackle_shop": ("shop:fishing",),
    "toilets": ("amenity:toilets",),
    "viewpoint": ("tourism:viewpoint",),
    "water": ("amenity:drinking_water",),
}
_SHOWN = 5
_RADIUS_M = 25_000
# The most that Photon gives by default.
_LIMIT = 50
_LONGEST_TEXT = 100
_LIFE = timedelta(days=1)


@dataclass(frozen=True, slots=True)
class Nearby:
    """Something near a place, and the straight line to it."""

    name: str | None
    latitude: float
    longitude: float
    distance_m: float
    bearing: float
    street: str | None


class NearbyFinder:
    """Asks around a blurred position, and measures from the true one."""

    def __init__(self, hass: HomeAssistant, photon: Photon) -> None:
        """Start with nothing held."""
        self._photon = photon
        self.feed = Feed(hass, PHOTON, self._async_fetch)

    async def async_find(self, kind: str, place: Place) -> list[Nearby]:
        """Return the nearest few of a kind, or else with those words in their name."""
        if not (words := words_of(kind[:_LONGEST_TEXT])):
            return []
        what = "_".join(words) if "_".join(words) in KINDS else " ".join(words)
        here = place.position
        # To 100 m only where there are too many for a search to 1 km to be sure.
        for centre in (here.rounded(2), here.rounded(3)):
            features = (await self.feed.async_get((what, centre), _LIFE)).value
            found = _nearest(here, [each for each in features if _fits(each, what)])
            if len(features) < _LIMIT or not found:
                break
            searched = max(centre.distance_to(each.position) for each in features)
            if found[-1].distance_m + here.distance_to(centre) <= searched:
                break
        return found

    async def _async_fetch(self, key: tuple[str, Position]) -> list[Feature]:
        what, centre = key
        if tags := KINDS.get(what):
            return await self._photon.async_around(centre, tags, _RADIUS_M, _LIMIT)
        return await self._photon.async_search(
            what,
            _LIMIT,
            {
                "lat": centre.latitude,
                "lon": centre.longitude,
                "bbox": _box(centre),
                "zoom": 14,
                "location_bias_scale": 0.1,
            },
        )


def _fits(feature: Feature, what: str) -> bool:
    """Leave out what Photon matched by its address or as a typo, and streets."""
    if what in KINDS:
        return True
    label = key_of(words_of(f"{feature.name or ''} {feature.value}"))
    return feature.key != "highway" and all(
        key_of((word,)).removesuffix("s") in label for word in what.split()
    )


def _nearest(here: Position, features: list[Feature]) -> list[Nearby]:
    found = (
        Nearby(
            each.name,
            *each.position,
            here.distance_to(each.position),
            here.bearing_to(each.position),
            each.street,
        )
        for each in features
    )
    return sorted(found, key=attrgetter("distance_m"))[:_SHOWN]


def _box(centre: Position) -> str:
    tall = _RADIUS_M / METRES_PER_DEGREE
    wide = tall / math.cos(math.radians(centre.latitude))
    edges = (
        max(centre.longitude - wide, -180),
        max(centre.latitude - tall, -90),
        min(centre.longitude + wide, 180),
        min(centre.latitude + tall, 90),
    )
    return ",".join(f"{edge:.2f}" for edge in edges)
