"""Whatever tools a home has, Gemini accepts them with their parameters."""

from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.core import Context
from homeassistant.helpers import llm, selector
from homeassistant.setup import async_setup_component
import probatio
import pytest

from custom_components.kai.voice.gemini import declarations
from tests.standins.gemini import Answer

from .common import Tool, Toolbox

DOMAINS = [
    "calendar",
    "climate",
    "cover",
    "fan",
    "humidifier",
    "lawn_mower",
    "light",
    "media_player",
    "todo",
    "vacuum",
]
SELECTOR_CONFIGS = {
    "attribute": {"entity_id": "light.one"},
    "choose": {"choices": {"a": {"selector": {"text": {}}}}},
    "constant": {"value": 5},
    "numeric_threshold": {"mode": "is"},
    "automation_behavior": {"mode": "trigger"},
    "device_class": {"domain": "sensor"},
    "file": {"accept": ".txt"},
    "qr_code": {"data": "x"},
    "select": {"options": ["", "a", "b"], "multiple": True},
    "state": {"entity_id": "light.one"},
}


async def assist_toolbox(hass):
    context = llm.LLMContext("kai", Context(), "en", "conversation", None)
    api = await llm.async_get_api(hass, llm.LLM_API_ASSIST, context)
    return Toolbox(api.tools, api.custom_serializer)


@pytest.fixture
async def exposed_entities(hass):
    """Expose one entity of each kind that brings tools."""
    for domain in ("homeassistant", "intent", "llm", *DOMAINS):
        assert await async_setup_component(hass, domain, {})
    for domain in DOMAINS:
        hass.states.async_set(f"{domain}.one", "on")
        async_expose_entity(hass, "conversation", f"{domain}.one", True)


async def declared(kai, gemini, toolbox):
    await kai.ask(toolbox=toolbox)
    return gemini.sessions[-1].tools


def parameters_of(declaration):
    return declaration.get("parameters", {}).get("properties", {})


@pytest.mark.usefixtures("exposed_entities")
async def test_every_assist_tool_keeps_every_parameter(hass, kai, gemini):
    toolbox = await assist_toolbox(hass)
    tools = await declared(kai, gemini, toolbox)

    assert len(tools) == len(toolbox.tools) > 20
    for tool in toolbox.tools:
        source = probatio.to_openapi(
            tool.parameters, custom_serializer=toolbox.custom_serializer
        )
        assert parameters_of(tools[tool.name]).keys() == source["properties"].keys()
    assert (
        parameters_of(tools["light__HassLightSet"])["brightness"]["type"] == "INTEGER"
    )


@pytest.mark.usefixtures("exposed_entities")
async def test_scripts_with_every_selector_keep_their_field(hass, kai, gemini):
    scripts = {
        f"with_{kind}": {
            "sequence": [],
            "fields": {"it": {"selector": {kind: SELECTOR_CONFIGS.get(kind, {})}}},
        }
        for kind in selector.SELECTORS
    }
    assert await async_setup_component(hass, "script", {"script": scripts})
    for name in scripts:
        async_expose_entity(hass, "conversation", f"script.{name}", True)

    tools = await declared(kai, gemini, await assist_toolbox(hass))

    assert {
        name: list(parameters_of(tools.get(f"script__{name}", {}))) for name in scripts
    } == {name: ["it"] for name in scripts}


@pytest.mark.usefixtures("exposed_entities")
async def test_unchanged_tools_are_not_converted_again(hass, kai, monkeypatch):
    await kai.ask(toolbox=await assist_toolbox(hass))
    converted = []
    monkeypatch.setattr(declarations, "reduce_parameters", converted.append)
    await kai.ask(toolbox=await assist_toolbox(hass))
    assert converted == []


async def test_a_changed_tool_is_declared_anew(kai, gemini):
    key = probatio.Optional("day")
    versions = [
        Tool("a", {key: str}),
        Tool("a", {key: str}, description="Changed."),
        Tool("a", {key: int}, description="Changed."),
        Tool("a", {probatio.Required("day"): int}, description="Changed."),
    ]
    seen = {str(await declared(kai, gemini, Toolbox([tool]))) for tool in versions}
    assert len(seen) == len(versions)


async def test_illegal_names_are_changed_and_changed_back(kai, gemini):
    fields = {"größe": int, "grosse": int, "2nd-try": str}
    toolbox = Toolbox(
        [Tool("3 Küche!", fields), Tool("x" * 200), Tool("a b"), Tool("a_b")]
    )
    calls = [("_3_kuche", {"grosse_2": 1, "grosse": 2, "_2nd_try": "x"}), ("a_b_2", {})]
    gemini.script(Answer("Do", "Done.", calls=calls))

    assert len(await declared(kai, gemini, toolbox)) == 4
    assert toolbox.calls == [
        ("3 Küche!", {"größe": 1, "grosse": 2, "2nd-try": "x"}),
        ("a b", {}),
    ]


@pytest.mark.parametrize(
    ("validator", "kind", "sent", "received"),
    [
        (probatio.In([1, 2]), "STRING", "2", 2),
        (probatio.In([1, 2]), "STRING", "7", "7"),
        (probatio.In([]), "STRING", "a", "a"),
        (probatio.Any("a", "b", None), "STRING", "a", "a"),
        (probatio.Any("up", "down", int), "STRING", "up", "up"),
        (probatio.Any(str, [str]), "ARRAY", ["a"], ["a"]),
        (probatio.Any({"a": int}, {"b": str}), "OBJECT", {"b": "x"}, {"b": "x"}),
        (probatio.Maybe(int), "INTEGER", 3.0, 3),
        (probatio.All(int, probatio.Range(0, 9)), "INTEGER", "many", "many"),
        (dict, "STRING", '{"a": [1]}', {"a": [1]}),
        (dict, "STRING", "not JSON", "not JSON"),
        (list, "ARRAY", ["a"], ["a"]),
        ([{"a-b": probatio.In([True])}], "ARRAY", [{"a_b": "True"}], [{"a-b": True}]),
        (object, "STRING", "a", "a"),
    ],
)
async def test_an_awkward_parameter_reaches_the_tool_in_its_own_terms(
    kai, gemini, validator, kind, sent, received
):
    toolbox = Toolbox([Tool("a", {"it": validator})])
    gemini.script(Answer("Do", "Done.", calls=[("a", {"it": sent})]))
    tools = await declared(kai, gemini, toolbox)
    assert parameters_of(tools["a"])["it"]["type"] == kind
    assert repr(toolbox.calls) == repr([("a", {"it": received})])


async def test_limits_that_gemini_has_no_field_for_are_put_in_words(kai, gemini):
    key = probatio.Required("level", description="How bright.")
    toolbox = Toolbox([Tool("a", {key: probatio.All(int, probatio.Range(0, 100))})])
    assert (await declared(kai, gemini, toolbox))["a"]["parameters"] == {
        "type": "OBJECT",
        "required": ["level"],
        "properties": {
            "level": {
                "type": "INTEGER",
                "description": "How bright. Minimum: 0. Maximum: 100.",
            }
        },
    }


class UncompilableTool(Tool):
    def __init__(self):
        self.name = "broken"

    @property
    def parameters(self):
        raise probatio.SchemaError("It does not compile")


@pytest.mark.parametrize("broken", [UncompilableTool(), Tool("broken", [str])])
async def test_a_broken_tool_is_dropped_alone_and_logged_once(
    kai, gemini, caplog, broken
):
    toolbox = Toolbox([Tool("before"), broken, Tool("after"), Tool("after")])
    for _ in range(2):
        assert list(await declared(kai, gemini, toolbox)) == ["before", "after"]
    assert sum("not offered broken" in message for message in caplog.messages) == 1
