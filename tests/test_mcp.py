"""Kai's MCP endpoint, as a bare client and as the real Hermes use it."""

from dataclasses import replace
import json

from aiohttp import web
from homeassistant.setup import async_setup_component
import pytest

from custom_components.kai.hermes import (
    HermesClient,
    Lockdown,
    Prompt,
    async_follow,
)
from custom_components.kai.mcp import MCP_PATH
from custom_components.kai.tools.registry import HERMES_TOOLS
from tests.household import MCP_SECRET as SECRET
from tests.rig.hermes import Hermes
from tests.rig.process import HOST, free_port
from tests.standins.model import Call, ScriptedModel

AUTHORIZED = {"Authorization": f"Bearer {SECRET}"}
PING = {"jsonrpc": "2.0", "id": 1, "method": "ping"}


@pytest.fixture
async def served(clock, home, hermes):
    """Return a home whose Kai has Hermes, and so serves the endpoint."""
    await home.start_kai(hermes=hermes)
    await home.warm_up()
    return home


@pytest.fixture
async def http(served, hass_client_no_auth):
    return await hass_client_no_auth()


@pytest.fixture
def rpc(http):
    async def rpc(method, **params):
        message = {"jsonrpc": "2.0", "id": "a", "method": method, "params": params}
        response = await http.post(MCP_PATH, json=message, headers=AUTHORIZED)
        reply = await response.json()
        assert (response.status, reply["id"]) == (200, "a")
        return reply["error"]["code"] if "error" in reply else reply["result"]

    return rpc


async def test_only_the_current_secret_opens_it(http, served, hass_access_token):
    async def status(authorization):
        headers = {"Authorization": authorization} if authorization else {}
        return (await http.post(MCP_PATH, json=PING, headers=headers)).status

    assert await status(f"bearer {SECRET}") == 200
    for wrong in ("", "Bearer é", f"Basic {SECRET}", f"Bearer {hass_access_token}"):
        assert await status(wrong) == 401
    await served.stop()
    assert await status(f"Bearer {SECRET}") == 200
    await served.remove_hermes()
    for wrong in (f"Bearer {SECRET}", "Bearer ", "Bearer None"):
        assert await status(wrong) == 401


async def test_the_secret_opens_nothing_else(served, hass, hass_client_no_auth):
    assert await async_setup_component(hass, "api", {})
    http = await hass_client_no_auth()
    assert (await http.get("/api/states", headers=AUTHORIZED)).status == 401


async def test_a_client_is_greeted_in_a_version_that_both_know(rpc, http):
    for asked, given in (("2025-06-18", "2025-06-18"), ("1999", "2025-11-25")):
        greeting = await rpc("initialize", protocolVersion=asked)
        assert greeting["protocolVersion"] == given
    assert greeting["capabilities"] == {"tools": {}}
    notice = {"jsonrpc": "2.0", "method": "notifications/initialized"}
    response = await http.post(MCP_PATH, json=notice, headers=AUTHORIZED)
    assert (response.status, await response.read()) == (202, b"")
    assert (await http.get(MCP_PATH, headers=AUTHORIZED)).status == 405


async def test_its_tools_read_the_outdoors_or_leave_a_notice(rpc):
    listed = {tool["name"]: tool for tool in (await rpc("tools/list"))["tools"]}
    assert {name: it["annotations"]["readOnlyHint"] for name, it in listed.items()} == {
        "get_tides": True,
        "get_weather": True,
        "get_light": True,
        "notify": False,
    }
    assert listed["notify"]["inputSchema"]["required"] == ["message"]
    assert listed["get_tides"]["inputSchema"]["properties"]["about"]["enum"] == [
        "high",
        "low",
        "minus",
    ]


async def test_a_notice_is_plain_never_urgent_and_capped(rpc, served):
    async def notify(**arguments):
        return (await rpc("tools/call", name="notify", arguments=arguments))["isError"]

    assert await notify(message="Now", urgent=True)
    refused = [
        await notify(message=f"**Seals** at [pier {n}](http://a.test)")
        for n in range(11)
    ]
    assert refused == [False] * 10 + [True]
    first, *_ = await served.inbox()
    assert (first["message"], first["urgent"]) == ("Seals at pier 0", False)


async def test_a_call_answers_as_the_action_does(rpc, home):
    result = await rpc("tools/call", name="get_light", arguments={"day": "tomorrow"})
    reply = json.loads(result["content"][0]["text"])
    action = await home.act("get_light", day="tomorrow")
    assert result["isError"] is False
    assert (reply["speech"], reply["sunrise"]) == (action["speech"], action["sunrise"])


async def test_a_refusal_is_a_result_that_says_why(rpc):
    result = await rpc("tools/call", name="get_light", arguments={"colour": "red"})
    assert result["isError"] is True
    assert "colour" in result["content"][0]["text"]


async def test_a_tool_acts_for_the_household_and_keeps_its_crash_to_itself(
    monkeypatch, rpc, served
):
    owners = []

    async def crash(caller):
        owners.append(caller.owner)
        raise KeyError("private")

    monkeypatch.setitem(
        HERMES_TOOLS, "get_light", replace(HERMES_TOOLS["get_light"], run=crash)
    )
    assert await rpc("tools/call", name="get_light") == -32603
    assert owners == [None]


async def test_unknown_methods_and_bad_parameters_have_their_codes(rpc):
    assert await rpc("resources/list") == -32601
    assert await rpc("initialize") == -32602
    assert await rpc("tools/call", name="save_note", arguments={"text": "a"}) == -32602
    assert await rpc("tools/call", name=["get_light"]) == -32602
    assert await rpc("tools/call", name="get_light", arguments=[1]) == -32602


@pytest.mark.parametrize(
    ("body", "code"),
    [
        (b"", -32700),
        (b"{\xff", -32700),
        (json.dumps([PING]), -32600),
        (json.dumps(PING | {"jsonrpc": "1.0"}), -32600),
        (json.dumps(PING | {"id": None}), -32600),
        (json.dumps(PING | {"method": 7}), -32600),
    ],
)
async def test_a_malformed_message_has_its_code(http, body, code):
    response = await http.post(MCP_PATH, data=body, headers=AUTHORIZED)
    reply = await response.json()
    assert (response.status, reply["id"], reply["error"]["code"]) == (400, None, code)


async def test_a_large_body_is_refused(http):
    message = PING | {"params": {"padding": "x" * 70_000}}
    assert (await http.post(MCP_PATH, json=message, headers=AUTHORIZED)).status == 413


@pytest.mark.e2e
async def test_the_real_hermes_reads_the_tides_before_and_after_a_restart_of_ha(
    served, home, tmp_path
):
    port = free_port()
    url = f"http://{HOST}:{port}{MCP_PATH}"
    speech = (await home.act("get_tides", day="tomorrow"))["speech"]
    runner = web.AppRunner(home.hass.http.app)
    await runner.setup()
    site = web.TCPSite(runner, HOST, port)
    await site.start()
    async with (
        ScriptedModel() as model,
        Hermes(tmp_path, model, mcp_url=url, mcp_secret=SECRET) as hermes,
    ):
        client = HermesClient(home.hass, hermes.url, hermes.key)
        lockdown = Lockdown(await client.async_toolsets())
        for _ in range(2):
            model.reply(Call("mcp__kai__get_tides", {"day": "tomorrow"}))
            model.reply("Go early.")
            run_id = await client.async_start(Prompt("When do I fish?"))
            outcome = await async_follow(client, run_id, lockdown)
            assert outcome.tools == {"mcp__kai__get_tides"}
            assert speech in model.requests[-1].texts("tool")[0]

            await site.stop()
            for connection in runner.server.connections:
                connection.force_close()
            await site.start()
    await runner.cleanup()
    assert model.requests[0].tools == {"web_search", "web_extract"} | {
        f"mcp__kai__{name}" for name in HERMES_TOOLS
    }
