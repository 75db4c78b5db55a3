"""`find_nearby`, and where "here" is."""

from homeassistant.helpers import entity_registry as er
from homeassistant.setup import async_setup_component
import pytest

from custom_components.kai.base.wording import async_get_words
from custom_components.kai.outdoors import KINDS

HARBOR = {"latitude": 37.50301, "longitude": -122.48137}


async def give(hass, stick, owner):
    entity_id = er.async_get(hass).async_get_entity_id(
        "select", "kai", f"{stick.mac}-owner"
    )
    await hass.services.async_call(
        "select", "select_option", {"entity_id": entity_id, "option": owner}, True
    )
    return entity_id


def place_person(hass, state, name="Owner", **where):
    hass.states.async_set(
        "person.one", state, {"id": "1", "friendly_name": name, **where}
    )


async def test_the_nearest_parking_has_distance_direction_and_walk(kai):
    found = await kai.act("find_nearby", what=" Car Parks\n")
    assert found["places"][0] == found["places"][0] | {
        "name": "Main Street Lot",
        "distance": 0.07,
        "direction": "northwest",
        "walking_minutes": 2,
    }
    assert found["speech"] == (
        "At home, the nearest parking I can find is Main Street Lot,"
        " 370 feet northwest, about 2 minutes on foot."
    )
    assert found["card"]["lines"][:3] == [
        "Main Street Lot",
        "370 ft NW, 2 min walk",
        "930 ft SW: Kelly Avenue",
    ]


async def test_every_kind_has_its_words(hass, kai):
    assert set(async_get_words(hass).entry("nearby.kinds")) == set(KINDS)


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("Where can I park?", "Main Street Lot"),
        ("Where can we park near Pillar Point?", "West Point Lot"),
        ("Where's the nearest car park to Pillar Point?", "West Point Lot"),
        ("Where is the closest gas station?", "Coastside Fuel"),
        ("Where are the nearest toilets?", "Plaza Restrooms"),
        ("Is there a cafe nearby?", "the nearest café"),
        ("Where's the nearest Harbor Bait and Tackle", "I can find is Harbor Bait"),
        ("Nearest hospital", "there is no hospital nearby"),
    ],
)
async def test_ordinary_wordings(kai, text, answer):
    assert answer in await kai.type(text)


async def test_a_zone_is_a_saved_spot(hass, home):
    zone = {"name": "Secret Spot", **HARBOR}
    assert await async_setup_component(hass, "zone", {"zone": [zone]})
    await home.start_kai()
    found = await home.act("find_nearby", what="parking", place="secret spot")
    assert (found["place"], found["places"][0]["name"]) == ("Secret Spot", "Harbor Lot")


async def test_here_is_where_the_owners_phone_is(hass, kai, outdoors):
    place_person(hass, "not_home", **HARBOR)
    stick, shared = await kai.adopt(), await kai.adopt()
    await give(hass, stick, "Owner")
    outdoors.clear()

    speech = await kai.type("Where can I park?", device_id=stick.device_id)
    assert speech.startswith(
        "At your location, the nearest parking I can find is Harbor Lot"
    )
    weather = await kai.act("get_weather", place="here", device_id=stick.device_id)
    assert weather["place"] == "your location"
    assert "37.503" not in str(
        [request.query for request in outdoors.forecast.requests]
    )
    assert "37.5030" not in str([request.query for request in outdoors.requests])

    assert "Main Street" in await kai.type(
        "Where can I park?", device_id=shared.device_id
    )
    place_person(hass, "not_home")
    assert "where you are" in await kai.type("Is it windy here?", None, stick.device_id)
    place_person(hass, "home", **HARBOR)
    assert (await kai.act("get_light", device_id=stick.device_id))["place"] == "Home"


async def test_an_owner_outlives_a_new_name_and_a_restart(hass, kai):
    place_person(hass, "home")
    entity_id = await give(hass, await kai.adopt(), "Owner")
    place_person(hass, "home", name="Renamed")
    await hass.config_entries.async_reload(kai.entry.entry_id)
    assert hass.states.get(entity_id).state == "Renamed"
    hass.states.async_remove("person.one")
    await hass.async_block_till_done()
    assert hass.states.get(entity_id).state == "household"
