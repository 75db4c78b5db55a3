"""The client, against the stand-in and against what is not Hermes."""

import logging
import traceback

from aiohttp import web
import pytest

from custom_components.kai.hermes import Cause, HermesClient, Lockdown, Prompt
from tests.rig.process import HOST, free_port

from .common import fails


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("hermes.lan", "http://hermes.lan:8642"),
        (" 192.168.1.5:9000/ ", "http://192.168.1.5:9000"),
        ("localhost:8642/v1", "http://localhost:8642"),
        ("homeassistant.local:8443/v1/", "https://homeassistant.local:8443"),
        ("[fd00::5]", "http://[fd00::5]:8642"),
        ("HTTP://Hermes.lan", "http://hermes.lan"),
        ("https://home.example/amy/v1/chat/completions", "https://home.example/amy"),
        ("https://me:password@home.example/?a=1#b", "https://home.example"),
    ],
)
async def test_an_address_is_taken_as_people_type_it(hass, typed, url):
    assert str(HermesClient(hass, typed, "key").url) == url


@pytest.mark.parametrize(
    "typed", ["", "http://", "ftp://host", "host:port", "host:99999", "my host", "[::1"]
)
async def test_what_is_no_address_is_refused(hass, typed):
    with fails(Cause.BAD_ADDRESS):
        HermesClient(hass, typed, "key")


async def test_the_key_is_checked(hass, hermes):
    await HermesClient(hass, hermes.url, f" {hermes.key}\n").async_check()
    for key in ("wrong", "", "clé", "two\nlines"):
        with fails(Cause.BAD_KEY):
            await HermesClient(hass, hermes.url, key).async_check()


async def test_a_closed_port_is_unreachable(hass, hermes):
    with fails(Cause.UNREACHABLE):
        await HermesClient(hass, f"{HOST}:{free_port()}", hermes.key).async_check()


async def test_the_add_on_needs_its_certificate_unchecked(hass, hermes):
    # In debug mode the loop reports the server's broken handshake, which fails a test.
    hass.loop.set_debug(False)
    await hermes.use_add_on()
    with fails(Cause.BAD_CERTIFICATE):
        await HermesClient(hass, hermes.url, hermes.key).async_check()
    client = HermesClient(hass, hermes.url, hermes.key, verify_ssl=False)
    await client.async_check()
    hermes.go_down()
    with fails(Cause.UNREACHABLE):
        await client.async_check()


@pytest.mark.parametrize(
    ("status", "body"),
    [
        (200, b"<html>Welcome</html>"),
        (200, b"[1]"),
        (200, b"\xff\xfe\xfd"),
        (200, b'{"data": [1], "run_id": "../../api", "status": 7}'),
        pytest.param(200, b"[" * 500_000, id="deep"),
        (401, b"Authorization Required"),
        (404, b'{"error": {"code": "no_such_page"}}'),
        (307, b""),
    ],
)
async def test_another_server_is_not_hermes_and_cannot_redirect(
    client, hermes, status, body
):
    async def answer(_):
        return web.Response(status=status, body=body, headers={"Location": "/moved"})

    hermes.override = answer
    for call in (
        client.async_check(),
        client.async_toolsets(),
        client.async_start(Prompt("Go")),
        client.async_status("run_1"),
    ):
        with fails(Cause.NOT_HERMES):
            await call
    assert len(hermes.requests) == 4


async def test_a_huge_reply_is_refused(client, hermes):
    run_id = await client.async_start(Prompt("Go"))
    hermes.runs[0].finish("word " * 300_000)
    with fails(Cause.RUBBISH):
        await client.async_status(run_id)


async def test_each_run_has_a_session_and_a_key_of_its_own(client, hermes):
    await client.async_start(Prompt("Dig", "Be brief", [("user", "Hi")]))
    await client.async_start(Prompt("Dig"))
    first, second = hermes.runs
    assert (first.input, first.instructions) == ("Dig", "Be brief")
    assert first.history == [{"role": "user", "content": "Hi"}]
    assert set(second.body) == {"input", "session_id"}
    assert first.session_id != second.session_id
    assert None is not first.idempotency_key != second.idempotency_key


async def test_a_newer_hermes_starts_a_repeated_attempt_once(client, hermes):
    hermes.is_durable = True
    run_id = await client.async_start(Prompt("Dig"), "a")
    assert await client.async_start(Prompt("Dig"), "a") == run_id
    with fails(Cause.FAILED):
        await client.async_start(Prompt("Dig deeper"), "a")


async def test_hermes_is_busy_until_a_run_is_stopped(client, hermes):
    hermes.max_runs = 1
    run_id = await client.async_start(Prompt("One"))
    with fails(Cause.BUSY):
        await client.async_start(Prompt("Two"))
    await client.async_stop(run_id)
    await client.async_stop(run_id)
    assert await client.async_status(await client.async_start(Prompt("Two"))) is None


async def test_logs_and_errors_hold_no_key_prompt_or_reply(client, hermes, caplog):
    async def refuse(_):
        return web.json_response({"error": {"message": "private"}}, status=400)

    async def garble(request):
        request.transport.write(b"private\r\n\r\n")
        return web.Response()

    caplog.set_level(logging.DEBUG, "custom_components.kai")
    prompt = Prompt("private", "private")
    for hermes.override, cause in ((refuse, Cause.FAILED), (garble, Cause.UNREACHABLE)):
        with fails(cause) as caught:
            await client.async_start(prompt)
        told = caplog.text + "".join(traceback.format_exception(caught.value))
        assert "private" not in told
        assert hermes.key not in told


async def test_toolsets_offend_unless_they_are_allowed_by_name(client, hermes):
    assert Lockdown(await client.async_toolsets()).offenders == []
    hermes.enabled |= {"terminal", "memory", "brand_new"}
    lockdown = Lockdown(await client.async_toolsets(), ["memory", "my-files"])
    assert lockdown.offenders == ["brand_new", "terminal"]
    allowed = ["web_search", "memory", "mcp__kai__notify", "mcp__my_files__read"]
    others = ["terminal", "session_search", "mcp__kaiser__run", "kai", ""]
    assert list(filter(lockdown.permits, allowed + others)) == allowed
