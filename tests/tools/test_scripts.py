"""An owner's script as a tool, with the example that the docs ship."""

from pathlib import Path

from aiohttp import web
from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.setup import async_setup_component
from homeassistant.util.yaml import parse_yaml
import pytest

from custom_components.kai.base.card import Card, Icon
from tests.standins.gemini import Answer

EXAMPLE = (Path(__file__).parents[2] / "docs/examples/wikipedia.yaml").read_text()
SUBJECT = "Sea otter & {{ kin }}#1"


@pytest.fixture
async def look_up(hass, home, gemini, aiohttp_server):
    async def api(request):
        if request.query["gsrsearch"] != SUBJECT:
            return web.json_response({"batchcomplete": True})
        page = {"title": "Sea otter", "extract": "It floats. {{ 1 + 1 }}"}
        return web.json_response({"query": {"pages": [page]}})

    app = web.Application()
    app.router.add_get("/w/api.php", api)
    origin = (await aiohttp_server(app)).make_url("").origin()
    package = parse_yaml(EXAMPLE.replace("https://en.wikipedia.org", str(origin)))
    for domain in package:
        assert await async_setup_component(hass, domain, package)
    async_expose_entity(hass, "conversation", "script.look_up_wikipedia", True)
    await home.start_kai(gemini.api_key)

    async def ask(subject):
        call = ("script__look_up_wikipedia", {"subject": subject})
        gemini.script(Answer(said="Here.", calls=[call]))
        turn = await (await home.linked_stick()).ask()
        return gemini.questions[0].results[0]["result"], turn.card

    return ask


async def test_a_scripts_response_is_a_card_and_text_stays_text(look_up):
    result, card = await look_up(SUBJECT)
    assert result["summary"] == card["lines"][0] == "It floats. {{ 1 + 1 }}"
    assert card["title"] == "Sea otter"


async def test_a_response_without_a_card_shows_that_the_script_ran(look_up):
    result, card = await look_up("Zzz")
    assert result == {"error": "Wikipedia has no article on that."}
    assert (card["title"], card["lines"]) == ("Done", ["Look up on Wikipedia"])


@pytest.mark.parametrize(
    ("written", "card"),
    [
        (
            {"title": 7, "lines": "a\nb\n", "icon": "sun"},
            Card("7", ("a", "b"), Icon.SUN),
        ),
        ({"title": "T", "lines": [1.5], "icon": ["mdi:x"]}, Card("T", ("1.5",))),
        ("just text", None),
    ],
)
def test_a_card_is_read_as_templates_write_it(written, card):
    assert Card.from_dict(written) == card
