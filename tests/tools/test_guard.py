"""The guard, by every road that leads to the home."""

from homeassistant.components import conversation
from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.core import Context
from homeassistant.helpers import llm
from homeassistant.setup import async_setup_component
import pytest

from custom_components.kai.tools.toolbox import Toolbox


@pytest.fixture
async def guarded(local):
    local.add_ways_in()
    return local


async def call(hass, intent, **args):
    context = llm.LLMContext("test", Context(), "en", conversation.DOMAIN, None)
    api = await llm.async_get_api(hass, "kai", context)
    return await api.async_call_tool(llm.ToolInput(f"intent__{intent}", args))


@pytest.mark.parametrize(
    ("text", "refusal"),
    [
        ("Unlock the front door", "I can't unlock Front door"),
        ("Unlock the front door in the hall", "I can't unlock Front door"),
        ("Open the garage door", "I can't open Garage door"),
        ("Unlock the front door in 5 minutes", "I can't unlock Front door"),
        ("Open the side gate", "I can't open Side gate"),
        ("Set the garage door to 50%", "I can't open Garage door"),
        ("Turn on the kitchen light and unlock the front door", "I can't unlock"),
    ],
)
async def test_a_sentence_that_opens_the_home_is_refused(guarded, text, refusal):
    assert refusal in await guarded.type(text)
    assert not guarded.calls


@pytest.mark.parametrize("delay", ["", " in 1 second"])
async def test_it_is_refused_before_a_model_is_asked(guarded, delay):
    await guarded.use_model()
    assert "I can't unlock" in await guarded.type(f"Unlock the front door{delay}")
    assert not guarded.calls
    assert not guarded.model.logs


async def test_it_cannot_be_unlocked_either(guarded):
    await guarded.type("Is the front door locked?", "dialog")
    assert "I can't unlock Front door" in await guarded.type("Unlock it", "dialog")
    assert not guarded.calls


async def test_a_hidden_namesake_is_no_way_round(guarded):
    guarded.add("light.front", "Front door", "on", exposed=False)
    await guarded.type("Turn off the front door")
    assert not guarded.calls


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Lock the front door", ("lock", "lock.front")),
        ("Close the garage door", ("close_cover", "cover.garage")),
        ("Open the blind", ("open_cover", "cover.blind")),
    ],
)
async def test_what_is_safe_is_done(guarded, text, expected):
    await guarded.type(text)
    assert guarded.calls == [expected]


async def test_the_refusal_has_a_card(guarded):
    turn = await guarded.ask(await guarded.linked_stick(), "Unlock the front door")
    assert (turn.card["icon"], turn.card["lines"][0]) == ("lock", "Front door")


@pytest.mark.parametrize(
    ("intent", "args"),
    [
        ("HassTurnOff", {"name": "Front door"}),
        ("HassTurnOff", {"name": " FRONT DOOR ", "area": "", "floor": None}),
        ("HassTurnOff", {"name": "lock.front"}),
        ("HassTurnOff", {"area": "Hall"}),
        ("HassTurnOff", {"area": "Hall", "domain": []}),
        ("HassTurnOff", {"name": "all", "domain": "lock"}),
        ("HassTurnOff", {"name": "Burglar alarm"}),
        ("HassTurnOn", {"name": "all", "domain": ["cover"]}),
        ("HassTurnOn", {"name": "all", "device_class": ["gate"]}),
        ("HassSetPosition", {"name": "Garage door", "position": "1"}),
    ],
)
async def test_a_models_call_is_judged_by_its_target(hass, guarded, intent, args):
    result = await call(hass, intent, **args)
    assert result.error
    assert "by voice" in result.data["error"]
    assert not guarded.calls


async def test_a_call_that_cannot_be_judged_is_not_run(hass, guarded):
    toolbox = Toolbox(hass, device_id=(await guarded.adopt()).device_id)
    await toolbox.async_load()
    args = {"name": "Front door", "preferred_area_id": ["hall"]}
    assert "error" in await toolbox.call("intent__HassTurnOff", args)
    assert not guarded.calls


async def test_a_model_may_act_beside_a_lock(hass, guarded):
    guarded.add("light.hall", "Hall light", "on", area="Hall")
    await call(hass, "HassTurnOff", area="Hall", domain=["light"])
    await call(hass, "HassSetPosition", name="Garage door", position=0)
    assert guarded.calls == [
        ("turn_off", "light.hall"),
        ("set_cover_position", "cover.garage"),
    ]


async def test_a_group_is_judged_by_its_members(hass, guarded):
    group = {"platform": "group", "name": "Outside", "entities": ["cover.gate"]}
    await hass.data["cover"].async_setup_platform("group", group | {"unique_id": "o"})
    await hass.async_block_till_done()
    async_expose_entity(hass, "conversation", "cover.outside", True)
    assert "Side gate" in (await call(hass, "HassTurnOn", name="Outside")).data["error"]


async def test_a_scene_is_judged_by_what_it_sets(hass, home):
    home.add_ways_in()
    scenes = [
        {"name": "Welcome", "entities": {"lock.front": "unlocked"}},
        {"name": "Party", "entities": {"group.doors": "unlocked"}},
        {"name": "Night", "entities": {"lock.front": "locked", "light.lamp": "on"}},
    ]
    assert await async_setup_component(hass, "scene", {"scene": scenes})
    hass.states.async_set("group.doors", "locked", {"entity_id": ["lock.front"]})
    await home.start_kai()
    assert (await call(hass, "HassTurnOn", name="Welcome")).error
    assert (await call(hass, "HassTurnOn", name="Party")).error
    assert not home.calls
    assert not (await call(hass, "HassTurnOn", name="Night")).error
    assert home.calls == [("turn_on", "light.lamp")]


async def test_the_pipelines_model_is_guarded_through_kais_api(guarded):
    await guarded.use_model()
    guarded.model.script = [("intent__HassTurnOff", {"name": "Front door"}), "I can't."]
    turn = await guarded.ask(await guarded.linked_stick(), "Let the plumber in")
    assert turn.card["icon"] == "lock"
    assert not guarded.calls


@pytest.mark.parametrize("apis", [["assist"], ["kai", "assist"], ["homeassistant"]])
async def test_a_model_with_plain_assist_gets_no_questions(guarded, apis):
    await guarded.use_model(apis)
    assert "could unlock your doors" in await guarded.type("Let the plumber in")
    assert not guarded.model.logs
    assert guarded.repairs["unguarded_agent"].translation_placeholders == {
        "agent": "Model",
        "devices": "Burglar alarm, Front door, Garage door, Side gate",
    }
    await guarded.type("Turn on the kitchen light")
    assert guarded.calls == [("turn_on", "light.kitchen")]

    await guarded.use_model(["kai"])
    guarded.model.script = ["Hello."]
    assert await guarded.type("Hi there") == "Hello."
    assert not guarded.repairs


async def test_plain_assist_is_fine_while_nothing_guarded_is_exposed(local):
    local.add("lock.front", "Front door", "locked", exposed=False)
    await local.use_model(["assist"])
    local.model.script = ["Hello."]
    assert await local.type("Hi there") == "Hello."
    assert not local.repairs
