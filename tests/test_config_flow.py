"""Setting Kai up, and changing it."""

from unittest.mock import patch

from homeassistant.config_entries import ConfigEntryState
from homeassistant.data_entry_flow import FlowResultType, section
import pytest

from custom_components.kai.options import DEFAULT_OPTIONS
from tests.rig.forms import into_sections
from tests.rig.process import free_port
from tests.standins.gemini import Answer


@pytest.fixture(autouse=True)
def default_port(socket_enabled):
    with patch.dict(DEFAULT_OPTIONS, port=free_port()):
        yield


async def start(hass):
    return await hass.config_entries.flow.async_init("kai", context={"source": "user"})


async def submit(hass, flow, **fields):
    result = await hass.config_entries.flow.async_configure(flow["flow_id"], fields)
    await hass.async_block_till_done()
    return result


def sections_of(form):
    parts = form["data_schema"].schema.items()
    return {str(name): it for name, it in parts if isinstance(it, section)}


def suggested(schema):
    """Return what a browser sends for a form that is left as it is."""
    values = {}
    for key, field in schema.schema.items():
        if isinstance(field, section):
            values[str(key)] = suggested(field.schema)
        elif key.description:
            values[str(key)] = key.description["suggested_value"]
    return values


async def change(hass, home, **fields):
    flows = hass.config_entries.options
    flow = await flows.async_init(home.entry.entry_id)
    names = {name: map(str, it.schema.schema) for name, it in sections_of(flow).items()}
    fields = into_sections(fields, names)
    result = await flows.async_configure(flow["flow_id"], fields)
    await hass.async_block_till_done()
    return result


@pytest.mark.parametrize("fields", [{}, {"api_key": " \n"}])
async def test_the_flow_can_be_finished_empty(hass, home, fields):
    result = await submit(hass, await start(hass), **fields)
    assert result["data"] == {}
    assert result["result"].state is ConfigEntryState.LOADED
    assert "sunset" in await home.type("When is sunset?")
    assert (await start(hass))["reason"] == "single_instance_allowed"


@pytest.mark.parametrize("key", ["wrong", "with\nnewline", "“quoted”"])
async def test_a_key_is_checked_and_can_be_corrected(hass, home, gemini, key):
    result = await submit(hass, await start(hass), api_key=key)
    assert result["errors"] == {"base": "bad_key"}
    result = await submit(hass, result, api_key=f" {gemini.api_key}\n")
    assert result["data"] == {"api_key": gemini.api_key}


async def test_an_unreachable_gemini_is_named(hass, home, gemini, monkeypatch):
    monkeypatch.setenv("GOOGLE_GEMINI_BASE_URL", f"https://127.0.0.1:{free_port()}")
    result = await submit(hass, await start(hass), api_key=gemini.api_key)
    assert result["errors"] == {"base": "no_network"}


async def test_a_refused_key_can_be_replaced(hass, home, gemini):
    await home.start_kai("revoked")
    flow = await home.entry.start_reauth_flow(hass)
    result = await submit(hass, flow, api_key=gemini.api_key)
    assert result["reason"] == "reauth_successful"
    gemini.script(Answer(said="Hello."))
    assert await home.type("Hi") == "Hello."


async def test_a_key_can_be_added_despite_a_retired_model_and_removed(
    hass, home, gemini
):
    await home.start_kai(model="gemini-0-live")
    flow = await home.entry.start_reconfigure_flow(hass)
    await submit(hass, flow, api_key=gemini.api_key)
    assert home.entry.data == {"api_key": gemini.api_key}
    result = await submit(hass, await home.entry.start_reconfigure_flow(hass))
    assert result["reason"] == "reconfigure_successful"
    assert home.entry.data == {}


async def test_options_take_effect_and_defaults_are_not_stored(hass, home, gemini):
    await home.start_kai(gemini.api_key)
    stick = await home.adopt()
    stick.port = free_port()
    changed = {"voice": "Puck", "search": False, "daily_tokens": 0, "port": stick.port}
    await change(
        hass,
        home,
        **changed,
        model=DEFAULT_OPTIONS["model"],
        persona=" Ahoy!\n",
        host="",
    )
    assert home.entry.options == {**changed, "persona": "Ahoy!"}
    gemini.script(Answer(said="Hi."))
    await (await stick.connect()).ask()
    assert "Ahoy!" in gemini.questions[0].instructions
    assert (gemini.sessions[-1].voice, gemini.sessions[-1].search) == ("Puck", False)


@pytest.mark.parametrize(
    ("fields", "errors"),
    [
        ({"host": "http://ha.local:8123"}, {"network": "bad_host"}),
        ({"host": "fe80::1"}, {"network": "bad_host"}),
        ({"persona": "a" * 4001}, {"persona": "persona_too_long"}),
        ({"model": "gemini-0-live"}, {"base": "bad_model"}),
    ],
)
async def test_a_bad_option_is_named_and_not_stored(hass, home, gemini, fields, errors):
    await home.start_kai(gemini.api_key)
    result = await change(hass, home, **fields)
    assert (result["type"], result["errors"]) == (FlowResultType.FORM, errors)
    assert home.entry.options == {"port": home.port}


async def test_a_form_left_as_it_is_keeps_the_options(hass, home):
    options = {"knots": True, "quiet_from": "21:00:00", "voice": "Puck"}
    await home.start_kai(**options)
    flows = hass.config_entries.options
    form = await flows.async_init(home.entry.entry_id)
    result = await flows.async_configure(
        form["flow_id"], suggested(form["data_schema"])
    )
    await hass.async_block_till_done()
    assert result["data"] == options | {"port": home.port}


async def test_a_section_with_an_error_opens_and_keeps_what_was_typed(hass, home):
    await home.start_kai()
    form = await change(hass, home, host="ha:1")
    sections = sections_of(form).items()
    assert [name for name, it in sections if not it.options["collapsed"]] == ["network"]
    assert suggested(form["data_schema"])["network"] == {"host": "ha:1"}


async def test_an_unchanged_coast_is_not_looked_up_again(hass, home):
    coast = {"name": "Nowhere on the map", "latitude": 36.95, "longitude": -122.02}
    await home.start_kai(coast=coast)
    await change(hass, home, coast=coast["name"], port=home.port)
    assert home.entry.options["coast"] == coast


async def test_a_notify_target_must_exist(hass, home):
    await home.start_kai()
    result = await change(hass, home, notify="notify.nobody")
    assert result["errors"] == {"delivery": "unknown_target"}
