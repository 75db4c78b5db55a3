"""Photon: OpenStreetMap's places, by name or by tag."""

from dataclasses import dataclass
from typing import Any

from homeassistant.core import HomeAssistant

from .place import Position
from .service import Query, Service

PHOTON = "Photon"
DEFAULT_PHOTON_URL = "https://photon.komoot.io"
_REGIONS = ("locality", "district", "city", "county", "state", "country", "countrycode")


@dataclass(frozen=True, slots=True)
class Feature:
    """Something on the map."""

    name: str | None
    position: Position
    key: str
    value: str
    layer: str
    street: str | None
    house_number: str | None
    regions: dict[str, str]


class Photon:
    """Photon's two searches."""

    def __init__(self, hass: HomeAssistant, url: str) -> None:
        """Use the server at an address."""
        self._service = Service(hass, PHOTON, url)

    async def async_search(self, text: str, limit: int, bias: Query) -> list[Feature]:
        """Return what has a name like the text, best first."""
        query = {"q": text, "limit": limit, **bias}
        return await self._service.async_get("/api", query, parse_features)

    async def async_around(
        self, centre: Position, tags: tuple[str, ...], radius_m: float, limit: int
    ) -> list[Feature]:
        """Return what has any of the tags, nearest first."""
        query: Query = {
            "lat": centre.latitude,
            "lon": centre.longitude,
            "radius": radius_m / 1000,
            "osm_tag": tags,
            "limit": limit,
        }
        return await self._service.async_get("/reverse", query, parse_features)


def parse_features(reply: Any) -> list[Feature]:
    """Read a GeoJSON reply."""
    return [_feature(feature) for feature in reply["features"]]


def _feature(feature: Any) -> Feature:
    longitude, latitude = feature["geometry"]["coordinates"]
    texts = {
        key: " ".join(value.split())
        for key, value in feature["properties"].items()
        if isinstance(value, str) and value.strip()
    }
    return Feature(
        name=texts.get("name"),
        position=Position(float(latitude), float(longitude)),
        key=texts.get("osm_key", ""),
        value=texts.get("osm_value", ""),
        layer=texts.get("type", ""),
        street=texts.get("street"),
        house_number=texts.get("housenumber"),
        regions={key: texts[key] for key in _REGIONS if key in texts},
    )
