"""A synthetic world: real names at rough positions, with made-up tides."""
# The tables read best with one row to a line.
# ruff: noqa: E501

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import cache
import math

# Metres, hours and radians, for a mixed tide with springs, neaps and some minus tides.
_CONSTITUENTS = (
    (0.55, 12.4206, 1.9),
    (0.14, 12, 0),
    (0.36, 23.9345, 0),
    (0.22, 25.8193, 0),
)
MEAN_ABOVE_DATUM = 0.93


def kilometres(one, other):
    (lat1, lon1), (lat2, lon2) = (map(math.radians, each) for each in (one, other))
    half_chord = (
        math.sin((lat2 - lat1) / 2) ** 2
        + math.cos(lat1) * math.cos(lat2) * math.sin((lon2 - lon1) / 2) ** 2
    )
    return 2 * 6371 * math.asin(math.sqrt(half_chord))


def sea_level(timestamp):
    """Return the height above mean sea level, which is the same on every open coast."""
    hours = timestamp / 3600
    return sum(
        size * math.cos(math.tau * hours / turn + phase)
        for size, turn, phase in _CONSTITUENTS
    )


@cache
def _turns_on(day):
    def rises(minute):
        return sea_level(minute * 60 + 30) > sea_level(minute * 60 - 30)

    turns = []
    for hour in range(day * 24, day * 24 + 24):
        early, late = hour * 60, hour * 60 + 60
        if (rising := rises(early)) == rises(late):
            continue
        while late - early > 1:
            middle = (early + late) // 2
            early, late = (middle, late) if rises(middle) == rising else (early, middle)
        turns.append((datetime.fromtimestamp(early * 60, UTC), rising))
    return turns


def sea_turns(start, end):
    """Return (time, is it a high) for each turn of the open sea."""
    first, last = (int(each.timestamp() // 86400) for each in (start, end))
    days = range(first - 1, last + 1)
    return [turn for day in days for turn in _turns_on(day) if start <= turn[0] <= end]


@dataclass(frozen=True)
class Station:
    id: str
    name: str
    state: str
    latitude: float
    longitude: float
    reference_id: str = ""
    lag: timedelta = timedelta()

    def height(self, moment):
        """Return the true height in metres above the datum."""
        return MEAN_ABOVE_DATUM + sea_level((moment - self.lag).timestamp())

    def tides(self, start, end):
        """Return the true (time, "high" or "low", metres) of a span."""
        return [
            (at, "high" if is_high else "low", round(self.height(at), 3))
            for time, is_high in sea_turns(start - self.lag, end - self.lag)
            for at in [time + self.lag]
        ]


def _late(minutes, reference_id=""):
    return {"lag": timedelta(minutes=minutes), "reference_id": reference_id}


STATIONS = (
    Station("9414131", "Pillar Point Harbor, Half Moon Bay", "CA", 37.5025, -122.4822),
    Station("9414290", "SAN FRANCISCO (Golden Gate)", "CA", 37.806, -122.466, **_late(60)),
    Station("9413878", "Ano Nuevo Island", "CA", 37.108, -122.338, **_late(-20, "9414290")),
    Station("9414458", "San Mateo Bridge (west end)", "CA", 37.58, -122.253, **_late(100)),
    Station("9414449", "Coyote Point Marina", "CA", 37.592, -122.313, **_late(95, "9414290")),
    Station("9416174", "Sacramento", "CA", 38.58, -121.507, **_late(500, "9414290")),
    Station("8418150", "Portland", "ME", 43.658, -70.244, **_late(200)),
    Station("8761487", "Paris Road Bridge (ICWW)", "LA", 30.007, -89.937, **_late(30)),
    Station("8761927", "New Canal, Lake Pontchartrain", "LA", 30.027, -90.113, **_late(9)),
    Station("1612340", "HONOLULU", "HI", 21.303, -157.865, **_late(300)),
    Station("TWC0405", "Point Loma", "CA", 32.667, -117.233, **_late(-90, "9414290")),
)  # fmt: skip

# The centres of the marine model's sea cells. Everywhere else is land.
SEA_CELLS = (
    (37.625, -122.542),
    (37.458, -122.542),
    (37.292, -122.458),
    (37.125, -122.375),
    (37.792, -122.542),
    (36.208, -121.875),
    (43.625, -70.208),
    (21.292, -157.875),
    (-33.875, 151.292),
    (50.458, -5.125),
    (18.958, 72.792),
)

# A position has the zone of the nearest of these.
ZONES = {
    (37.5, -122.4): "America/Los_Angeles",
    (39.7, -105.0): "America/Denver",
    (31.0, -93.0): "America/Chicago",
    (43.7, -70.3): "America/New_York",
    (46.1, -60.2): "America/Glace_Bay",
    (21.3, -157.9): "Pacific/Honolulu",
    (-33.9, 151.2): "Australia/Sydney",
    (50.4, -5.1): "Europe/London",
    (48.9, 2.4): "Europe/Paris",
    (69.6, 19.0): "Europe/Oslo",
    (19.0, 72.8): "Asia/Kolkata",
}


@dataclass(frozen=True)
class Spot:
    """Something on the map. Photon has only what has a name or a house number."""

    name: str | None
    tag: str
    latitude: float
    longitude: float
    state: str | None = "California"
    country: str = "United States"
    countrycode: str = "US"
    city: str | None = None
    street: str | None = None
    housenumber: str | None = None
    importance: float = 0.0
    other_name: str = ""


def _local(name, tag, latitude, longitude, street=None, **more):
    return Spot(
        name, tag, latitude, longitude, city="Half Moon Bay", street=street, **more
    )


SPOTS = (
    Spot("Half Moon Bay", "place:town", 37.4636, -122.4286, importance=0.5),
    _local("Pillar Point", "natural:cape", 37.4961, -122.4981, importance=0.2),
    _local("Mavericks Beach", "natural:beach", 37.4956, -122.4967, importance=0.2),
    _local("Poplar Beach", "natural:beach", 37.4553, -122.4449),
    _local("Surfer's Beach", "natural:beach", 37.5008, -122.4703),
    _local("Johnson Pier", "man_made:pier", 37.5021, -122.4826),
    _local("Main Street Lot", "amenity:parking", 37.4645, -122.4292, "Main Street"),
    _local(None, "amenity:parking", 37.4621, -122.4312, "Kelly Avenue", housenumber="535"),
    _local("Poplar Beach Parking", "amenity:parking", 37.4556, -122.4436, "Poplar Street"),
    _local("Francis Beach Lot", "amenity:parking", 37.4660, -122.4450, "Kelly Avenue"),
    _local("Harbor Lot", "amenity:parking", 37.5036, -122.4820, "Capistrano Road"),
    _local("West Point Lot", "amenity:parking", 37.5013, -122.4966),
    _local("Plaza Restrooms", "amenity:toilets", 37.4640, -122.4296, "Main Street"),
    _local(None, "amenity:toilets", 37.5030, -122.4815, "Johnson Pier", housenumber="1"),
    _local(None, "amenity:toilets", 37.4637, -122.4287),
    _local("Coastside Fuel", "amenity:fuel", 37.4680, -122.4335, "Cabrillo Highway"),
    _local("Paris", "amenity:cafe", 37.4650, -122.4290, "Main Street"),
    _local("Café Señor Pez", "amenity:cafe", 37.4660, -122.4300, "Main Street"),
    _local("Harbor Bait and Tackle", "shop:fishing", 37.5034, -122.4830),
    _local("Sydney Street", "highway:residential", 37.4700, -122.4300),
    Spot("Pacifica Municipal Pier", "man_made:pier", 37.6334, -122.4958, city="Pacifica"),
    Spot("San Gregorio State Beach", "natural:beach", 37.3230, -122.4020),
    Spot("Crystal Springs Reservoir", "water:reservoir", 37.5300, -122.3630),
    Spot("San Mateo", "place:city", 37.5630, -122.3255, importance=0.55),
    Spot("San Francisco", "place:city", 37.7793, -122.4193, importance=0.85),
    Spot("Portola Valley", "place:town", 37.3741, -122.2186, importance=0.4),
    Spot("Big Sur", "place:village", 36.2700, -121.8070, importance=0.5),
    Spot("Sacramento", "place:city", 38.5811, -121.4939, importance=0.7),
    Spot("Fresno", "place:city", 36.7394, -119.7848, importance=0.65),
    Spot("Lake Tahoe", "water:lake", 39.0885, -120.0504, importance=0.6),
    Spot("Ocean Beach", "natural:beach", 37.7594, -122.5107, importance=0.2),
    Spot("Ocean Beach", "place:village", 40.6468, -73.1571, "New York", importance=0.4),
    Spot("Pillar Point", "natural:cape", 48.2165, -124.1010, "Washington"),
    Spot("Denver", "place:city", 39.7392, -104.9849, "Colorado", importance=0.75),
    Spot("Portland", "place:city", 45.5202, -122.6742, "Oregon", importance=0.75),
    Spot("Portland", "place:city", 43.6574, -70.2587, "Maine", importance=0.6),
    Spot("Honolulu", "place:city", 21.3045, -157.8557, "Hawaii", importance=0.7),
    Spot("Lake Pontchartrain", "water:lake", 30.1900, -90.1000, "Louisiana"),
    Spot("Paris", "place:town", 33.6618, -95.5555, "Texas", importance=0.45),
    Spot("Paris", "place:city", 48.8589, 2.3200, "Île-de-France", "France", "FR", importance=0.95),
    Spot("Sydney", "place:city", -33.8698, 151.2083, "New South Wales", "Australia", "AU", importance=0.85),
    Spot("Sydney", "place:town", 46.1382, -60.1942, "Nova Scotia", "Canada", "CA", importance=0.5),
    Spot("Bondi Beach", "natural:beach", -33.8915, 151.2767, "New South Wales", "Australia", "AU", "Sydney", importance=0.5),
    Spot("Newquay", "place:town", 50.4134, -5.0849, "England", "United Kingdom", "GB", importance=0.5),
    Spot("Munich", "place:city", 48.1371, 11.5754, "Bavaria", "Germany", "DE", importance=0.8, other_name="München"),
    Spot("Tromsø", "place:city", 69.6516, 18.9559, None, "Norway", "NO", importance=0.6, other_name="Tromso"),
    Spot("Mumbai", "place:city", 18.9750, 72.8258, "Maharashtra", "India", "IN", importance=0.8),
)  # fmt: skip
