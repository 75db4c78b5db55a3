"""From a name to a place."""

from homeassistant.exceptions import ServiceValidationError
import pytest

from custom_components.kai.outdoors import Place
from custom_components.kai.outdoors.names import speakable
from tests.standins.outdoors import Fault, Spot

from .common import fails, without_waiting


@pytest.mark.parametrize(
    ("said", "name", "latitude"),
    [
        ("Paris", "Paris, France", 48.86),
        ("Paris, Texas", "Paris, Texas", 33.66),
        ("Sydney", "Sydney, Australia", -33.87),
        ("Sydney in Nova Scotia", "Sydney, Canada", 46.14),
        ("San Mateo", "San Mateo", 37.56),
        ("San Mateo Bridge", "San Mateo Bridge", 37.58),
        ("San Francisco", "San Francisco", 37.78),
        ("Portland", "Portland, Oregon", 45.52),
        ("Portland, Maine", "Portland, Maine", 43.66),
        ("portland me", "Portland, Maine", 43.66),
        ("Pillar Point", "Pillar Point", 37.5),
        ("Pillar Point, Washington", "Pillar Point, Washington", 48.22),
        ("Coyote Point", "Coyote Point Marina", 37.59),
        ("Ocean Beach", "Ocean Beach", 37.76),
        ("Pacifica Pier", "Pacifica Municipal Pier", 37.63),
        ("San Gregorio Beach", "San Gregorio State Beach", 37.32),
        ("surfers beach", "Surfer's Beach", 37.5),
        ("Mavericks", "Mavericks Beach", 37.5),
        ("Maverix Beach", "Mavericks Beach", 37.5),
        ("  the JOHNSON   pier\n", "Johnson Pier", 37.5),
        ("Año Nuevo Island", "Ano Nuevo Island", 37.11),
        ("cafe senor pez", "Café Señor Pez", 37.47),
        ("Tromso", "Tromsø", 69.65),
        ("München", "Munich", 48.14),
        ("535 Kelly Avenue", "535 Kelly Avenue", 37.46),
        ("Point Loma", "Point Loma", 32.67),
        ("twc0405", "Point Loma", 32.67),
        ("9414131", "Pillar Point Harbor", 37.5),
    ],
)
async def test_a_name_finds_the_place_that_was_meant(kai, said, name, latitude):
    place = await kai.async_find_place(said)
    assert (place.name, round(place.latitude, 2)) == (name, latitude)


@pytest.mark.parametrize("said", ["home", " HOME\n", "", "zone.home", "sea view"])
async def test_home_needs_no_request(kai, outdoors, said):
    assert await kai.async_find_place(said) == Place("Sea View", 37.4636, -122.4286)
    assert outdoors.count == 0


@pytest.mark.parametrize("said", ["Paris", "the parís", "zone.spot"])
async def test_a_zone_comes_first_and_stays_in_the_house(hass, kai, outdoors, said):
    attributes = {"friendly_name": "Paris", "latitude": 1.5, "longitude": 2.5}
    hass.states.async_set("zone.spot", "0", attributes)
    assert await kai.async_find_place(said) == Place("Paris", 1.5, 2.5)
    assert outdoors.count == 0


@pytest.mark.parametrize("said", ["Xyzzy", "Portland, Narnia", "0000000", "?!"])
async def test_an_unknown_place_is_named_in_the_error(kai, said):
    with pytest.raises(ServiceValidationError) as caught:
        await kai.async_find_place(f" {said}\n")
    assert caught.value.translation_key == "unknown_place"
    assert caught.value.translation_placeholders == {"place": said}


@pytest.mark.parametrize("said", ["zone.paris", "Paris " * 50])
async def test_what_cannot_be_a_name_is_not_sent(kai, outdoors, said):
    with pytest.raises(ServiceValidationError):
        await kai.async_find_place(said)
    assert outdoors.count == 0


async def test_a_name_stays_text_and_home_is_blurred(kai, outdoors):
    with pytest.raises(ServiceValidationError):
        await kai.async_find_place("xyzzy&limit=1#")
    (request,) = outdoors.photon.requests
    assert dict(request.query) == {
        "q": "xyzzy limit 1",
        "limit": "20",
        "lat": "37.5",
        "lon": "-122.4",
        "zoom": "10",
    }


async def test_a_name_is_looked_up_once(kai):
    place = await kai.async_find_place("Bondi Beach")
    assert without_waiting(kai.async_find_place("the BONDI beach")) == place


async def test_a_local_harbour_needs_no_geocoder(kai, outdoors):
    await kai.async_keep_warm([kai.home])
    for said in ("Pillar Point Harbour", "Pillar Point Harbor, Half Moon Bay"):
        assert (await kai.async_find_place(said)).station_id == "9414131"
    assert outdoors.photon.count == 0


async def test_a_chain_of_shops_does_not_crowd_out_the_city(kai, outdoors):
    outdoors.photon.spots += [
        Spot("Paris Baguette", "shop:bakery", 37.5 + n / 1000, -122.4)
        for n in range(30)
    ]
    assert (await kai.async_find_place("Paris")).name == "Paris, France"


@pytest.mark.parametrize("fault", [Fault.DOWN, Fault.HANG])
async def test_local_stations_outlive_the_geocoder(kai, outdoors, impatient, fault):
    outdoors.photon.fail(fault)
    assert (await kai.async_find_place("Pillar Point")).station_id == "9414131"
    # Neither the bridge nearby nor the station in Maine is a safe guess.
    for said in ("San Mateo", "Portland"):
        with fails("Photon"):
            await kai.async_find_place(said)


async def test_the_geocoder_outlives_noaa(kai, outdoors):
    outdoors.noaa.fail()
    assert (await kai.async_find_place("Poplar Beach")).name == "Poplar Beach"
    with fails("NOAA"):
        await kai.async_find_place("9414131")


async def test_nearest_follows_home_when_it_moves(hass, kai):
    assert (await kai.async_find_place("Portland")).longitude < -120
    await hass.config.async_update(latitude=43.9, longitude=-69.96)
    assert (await kai.async_find_place("Portland")).longitude > -71


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("SAN DIEGO (Broadway)", "San Diego"),
        ("NEW LONDON, State Pier", "New London"),
        ("Spuyten Duyvil Creek ent., N.Y.", "Spuyten Duyvil Creek entrance"),
        ("Cape Romain, 46 miles east of", "46 miles east of Cape Romain"),
        ("Brigantine Channel @ Hoffman", "Brigantine Channel at Hoffman"),
    ],
)
def test_station_names_can_be_said(written, said):
    assert speakable(written) == said
