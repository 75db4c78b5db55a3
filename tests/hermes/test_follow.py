"""Following a run, through what can go wrong on the way."""

import asyncio

import pytest

from custom_components.kai.hermes import (
    Approval,
    Cause,
    Lockdown,
    Observer,
    Outcome,
    Prompt,
    async_follow,
    follow,
)
from tests.household import until

from .common import fails

LOCKDOWN = Lockdown({"web": ["web_search"]})


@pytest.fixture
def begin(client, hermes):
    """Start a run and follow it. Give the run, and the task that follows."""

    async def begin(**callbacks):
        run_id = await client.async_start(Prompt("Dig"))
        run = await hermes.next_run()
        following = async_follow(client, run_id, LOCKDOWN, Observer(**callbacks))
        task = asyncio.create_task(following)
        await run.followed.wait()
        return run, task

    return begin


async def test_the_stream_tells_of_progress_and_the_end_with_no_poll(
    begin, monkeypatch
):
    monkeypatch.setattr(follow, "POLL_S", 3600)
    heard = []
    run, task = await begin(on_text=heard.append, on_tool=heard.append)
    run.use_tool("mcp__kai__get_tides")
    run.stream("Low ", "\ud83c", "x" * 300_000)
    await until(lambda: len(heard) == 4)
    assert heard == ["mcp__kai__get_tides", "Low ", "?", "x" * 300_000]
    run.finish("Low tide")
    outcome = await asyncio.wait_for(task, 10)
    assert outcome == Outcome("Low tide", frozenset({"mcp__kai__get_tides"}))


async def test_a_run_that_ended_before_it_was_followed_has_its_tools_known(
    client, hermes
):
    hermes.on_run = lambda run: run.finish("Done")
    outcome = await async_follow(
        client, await client.async_start(Prompt("Go")), LOCKDOWN
    )
    assert outcome.tools == set()


async def test_a_silent_stream_does_not_hide_the_end(begin, monkeypatch):
    monkeypatch.setattr(follow, "DRAIN_S", 0.01)
    run, task = await begin()
    run.events = None
    run.finish("Done")
    assert await task == Outcome("Done", None)


async def test_a_short_outage_costs_only_the_knowledge_of_tools(begin, hermes):
    run, task = await begin()
    hermes.go_down()
    polls = len(hermes.requests)
    await until(lambda: len(hermes.requests) > polls + 4)
    run.finish("Done")
    hermes.come_back()
    outcome = await task
    assert outcome == Outcome("Done", None)


async def test_a_long_outage_is_given_up_on(begin, hermes, monkeypatch):
    monkeypatch.setattr(follow, "OUTAGE_S", 0.05)
    _, task = await begin()
    hermes.go_down()
    with fails(Cause.UNREACHABLE):
        await task


@pytest.mark.parametrize("is_durable", [False, True])
async def test_a_restart_of_hermes_loses_the_run(begin, hermes, is_durable):
    hermes.is_durable = is_durable
    _, task = await begin()
    hermes.restart()
    with fails(Cause.LOST):
        await task


async def test_a_changed_key_is_not_waited_out(begin, hermes):
    _, task = await begin()
    hermes.key = "another"
    with fails(Cause.BAD_KEY):
        await task


@pytest.mark.parametrize("has_stream", [True, False])
@pytest.mark.parametrize(
    ("status", "cause"), [("failed", Cause.FAILED), ("cancelled", Cause.STOPPED)]
)
async def test_a_bad_end_has_its_cause(begin, has_stream, status, cause):
    run, task = await begin()
    if not has_stream:
        run.cut_stream()
    run.end(status, error="private")
    with fails(cause) as caught:
        await task
    assert str(caught.value) == cause


async def test_a_run_is_picked_up_after_its_follower_has_gone(begin, client):
    run, task = await begin()
    task.cancel()
    await until(lambda: run.events is None)
    assert not run.is_over
    task = asyncio.create_task(async_follow(client, run.id, LOCKDOWN))
    run.finish("Done")
    assert await task == Outcome("Done", None)


@pytest.mark.parametrize("status", ["cancelled", "completed"])
async def test_a_forbidden_tool_stops_the_run_and_voids_its_output(begin, status):
    run, task = await begin()
    run.use_tool("terminal")
    if status == "completed":
        run.finish("Done")
    with fails(Cause.UNLOCKED) as caught:
        await task
    assert (caught.value.tool, run.status) == ("terminal", status)


@pytest.mark.parametrize(("allow", "choice"), [(True, "once"), (False, "deny")])
async def test_the_stream_goes_on_while_an_approval_is_decided(begin, allow, choice):
    asked, heard, decided = [], [], asyncio.Event()

    async def decide(approval):
        asked.append(approval)
        await decided.wait()
        return allow

    run, task = await begin(on_approval=decide, on_text=heard.append)
    answer = run.ask_approval("rm -r old", "recursive delete")
    run.stream("Waiting")
    await until(lambda: heard)
    decided.set()
    assert await answer == choice
    assert await run.ask_approval("rm -r new") == choice
    assert asked[0] == Approval("rm -r old", "recursive delete")
    run.finish("Done")
    await task


async def test_with_nobody_to_ask_a_request_is_denied(begin):
    run, task = await begin()
    assert await run.ask_approval("rm -r old") == "deny"
    run.finish("Done")
    await task


async def test_a_late_yes_does_not_allow_a_later_request(begin, hermes):
    asked, decided = asyncio.Event(), asyncio.Event()

    async def decide(_):
        asked.set()
        return await decided.wait()

    run, task = await begin(on_approval=decide)
    run.ask_approval("rm -r old")
    await asked.wait()
    run.expire_approval()
    second, third = run.ask_approval("rm -r new"), run.ask_approval("rm -r all")
    assert (await second, await third) == ("deny", "deny")
    decided.set()

    def answers():
        return [it for it in hermes.requests if it.path.endswith("/approval")]

    await until(lambda: len(answers()) == 3)
    assert await answers()[2].json() == {"choice": "deny"}
    run.finish("Done")
    await task


async def test_the_end_of_a_run_withdraws_its_question(begin):
    decision, asked = asyncio.Future(), asyncio.Event()

    async def decide(_):
        asked.set()
        return await decision

    run, task = await begin(on_approval=decide)
    run.ask_approval("rm -r old")
    await asked.wait()
    run.finish("Gave up")
    assert (await task).output == "Gave up"
    assert decision.cancelled()
