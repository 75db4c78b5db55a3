"""Kai's client against the real Hermes, locked down as Kai ships it."""

import asyncio
import json

import pytest
import pytest_asyncio
from pytest_homeassistant_custom_component.common import async_test_home_assistant

from custom_components.kai.hermes import (
    Cause,
    HermesClient,
    Lockdown,
    Observer,
    Prompt,
    async_follow,
    async_task_prompt,
    read_answer,
    read_text,
)
from tests.hermes.common import fails
from tests.rig.hermes import Hermes
from tests.standins import model as scripted
from tests.standins.model import Call, Gate, Refuse, ScriptedModel

pytestmark = [pytest.mark.e2e, pytest.mark.asyncio(loop_scope="session")]
shared = pytest_asyncio.fixture(scope="module", loop_scope="session")


@shared
async def _model():
    async with ScriptedModel() as model:
        yield model


@pytest.fixture
def model(_model):
    _model.clear()
    return _model


@shared
async def gateway(tmp_path_factory, _model):
    async with Hermes(tmp_path_factory.mktemp("hermes"), _model) as gateway:
        yield gateway


@shared
async def core():
    """Give just enough of Home Assistant for the client."""
    async with async_test_home_assistant() as hass:
        yield hass
        await hass.async_stop(force=True)


@shared
async def client(core, gateway):
    return HermesClient(core, gateway.url, gateway.key)


async def run(client, prompt=None, allowed=(), **callbacks):
    lockdown = Lockdown(await client.async_toolsets(), allowed)
    run_id = await client.async_start(prompt or Prompt("Dig"))
    return await async_follow(client, run_id, lockdown, Observer(**callbacks))


async def test_the_address_and_the_key_are_checked(core, gateway, client):
    await client.async_check()
    with fails(Cause.BAD_KEY):
        await HermesClient(core, gateway.url, "wrong").async_check()
    with fails(Cause.NOT_HERMES):
        await HermesClient(core, f"{gateway.url}/else", gateway.key).async_check()


async def test_a_task_gets_its_answer(core, client, model):
    model.reply(json.dumps({"speech": "Go west.", "title": "West"}))
    history = [("user", "Where is best?"), ("assistant", "Shall I dig?")]
    prompt = async_task_prompt(core, "Find spots", history)
    outcome = await run(client, prompt)
    assert read_answer(outcome.output, prompt.input).speech == "Go west."
    assert outcome.tools == set()
    (request,) = model.requests
    assert (request.body["model"], request.key) == (scripted.NAME, scripted.KEY)
    assert prompt.instructions in request.texts("system")[0]
    assert request.texts("user") == ["Where is best?", "Find spots"]


async def test_text_arrives_while_the_model_writes(client, model):
    model.reply("First.", gate := Gate(), " Second.")
    heard = []

    def hear(delta):
        heard.append(delta)
        gate.open()

    assert (await run(client, on_text=hear)).output == "First. Second."
    assert heard == ["First.", " Second."]


async def test_use_of_the_web_is_known_even_if_it_failed(client, model):
    model.reply(Call("web_search", {"query": "sunrise"}))
    model.reply("Nothing found.")
    assert (await run(client)).tools == {"web_search"}


async def test_a_model_that_asks_for_a_shell_finds_none(client, model, tmp_path):
    for _ in range(3):
        model.reply(Call("terminal", {"command": f"touch {tmp_path}/touched"}))
    outcome = await run(client)
    assert model.requests[0].tools == {"web_search", "web_extract"}
    assert "does not exist" in model.requests[1].texts("tool")[0]
    assert not (tmp_path / "touched").exists()
    with fails(Cause.RUBBISH):
        read_text(outcome.output)


async def test_nothing_of_one_run_or_of_memory_reaches_another(client, gateway, model):
    for name in ("USER.md", "MEMORY.md"):
        (gateway.home / "memories" / name).write_text("The owner keeps a zebra.")
    model.reply("A zebra, how nice.")
    model.reply("No idea.")
    await run(client, Prompt("I keep a zebra."))
    await run(client, Prompt("What do I keep?"))
    assert "zebra" not in json.dumps(model.requests[-1].body)


async def test_an_opened_toolset_is_seen_and_trips_the_wire(client, gateway, model):
    assert Lockdown(await client.async_toolsets()).offenders == []
    model.reply(Call("todo"))
    model.reply(Gate())
    with gateway.opened("todo"):
        assert Lockdown(await client.async_toolsets()).offenders == ["todo"]
        with fails(Cause.UNLOCKED):
            await run(client)
        await gateway.until_idle()


@pytest.mark.parametrize("allow", [False, True])
async def test_an_approval_decides_whether_a_command_runs(
    client, gateway, model, tmp_path, allow
):
    (scratch := tmp_path / "scratch").mkdir()
    command, asked = f"rm -r {scratch}", []
    model.reply(Call("terminal", {"command": command}))
    model.reply("Over.")

    async def decide(approval):
        asked.append(approval.command)
        return allow

    with gateway.opened("terminal"):
        await run(client, allowed=["terminal"], on_approval=decide)
    assert asked == [command]
    assert scratch.exists() is not allow


async def test_an_empty_reply_completes_as_rubbish(client, model):
    for _ in range(8):
        model.reply("")
    outcome = await run(client)
    with fails(Cause.RUBBISH):
        read_text(outcome.output)


async def test_a_model_that_refuses_fails_the_run(client, model):
    model.reply(Refuse(401))
    with fails(Cause.FAILED):
        await run(client)


async def test_runs_over_the_limit_are_busy_and_a_kill_loses_the_rest(
    client, gateway, model
):
    gates = [Gate() for _ in range(3)]
    for gate in gates:
        model.reply(gate)
    runs = [asyncio.create_task(run(client)) for _ in gates]
    for gate in gates:
        await gate.reached.wait()
    with fails(Cause.BUSY):
        await run(client)
    await gateway.restart()
    for each in runs:
        with fails(Cause.LOST):
            await each
