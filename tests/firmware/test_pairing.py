"""Pairing through ESPHome's API, with a key set as Home Assistant sets it."""

import asyncio

import pytest

from custom_components.kai.link import wire
from tests.rig.process import free_port
from tests.rig.stick import Stick

from .peer import (
    KEY,
    PATIENCE,
    Listener,
    api,
    pair,
    send_address,
    set_key,
    tone,
)

pytestmark = pytest.mark.firmware


async def assert_not_paired(stick):
    turn = await stick.ask(tone(0.1))
    assert (turn.outcome, turn.card["title"]) == ("failed", "Not paired yet")


async def test_a_stick_with_a_key_keeps_asking_for_the_address(stick):
    await set_key(stick)
    events = asyncio.Queue()
    async with api(stick) as client, asyncio.timeout(PATIENCE):
        info = await client.device_info()
        client.subscribe_service_calls(events.put_nowait)
        client.subscribe_states(lambda _: None)
        asked = [await events.get(), await events.get()]

    assert info.project_name == "kai.stick"
    assert {(e.service, e.is_event) for e in asked} == {("esphome.kai_unlinked", True)}


@pytest.mark.parametrize("key", [None, bytes(32)], ids=["no key", "zero key"])
async def test_an_address_from_before_the_key_is_ignored(stick, listener, key):
    async with api(stick, key) as client:
        await send_address(client, listener.port)
    await set_key(stick)
    async with api(stick):
        await assert_not_paired(stick)


async def test_an_impossible_address_is_ignored(stick):
    await set_key(stick)
    async with api(stick) as client:
        for host, port in ("", 80), ("1" * 128, 80), ("127.0.0.1", 65537):
            await send_address(client, port, host)

    await assert_not_paired(stick)


async def test_the_address_survives_a_power_cut(stick, link, listener):
    await stick.kill()
    await stick.start()

    assert (await listener.link()).hello == link.hello
    await stick.wait_linked()


async def test_a_new_address_moves_the_link_and_the_same_one_does_not(
    stick, link, listener
):
    async with Listener() as moved, api(stick) as client:
        await send_address(client, listener.port)
        await stick.press()
        assert isinstance(await link.receive(), wire.Start)
        await send_address(client, moved.port)

        await link.until_closed()
        assert isinstance(await (await moved.link()).receive(), wire.Start)


async def test_a_new_key_ends_the_link_made_with_the_old(stick, link, listener):
    await set_key(stick, b"n" * 32, old=KEY)

    assert await link.until_closed() == []
    await listener.link(b"n" * 32)
    await stick.wait_linked()


async def test_one_program_is_many_sticks(program, link, listener, tmp_path):
    mac = "24:58:7c:ab:cd:ef"
    async with Stick(program, tmp_path, mac=mac, api_port=free_port()) as second:
        await pair(second, listener)
        hello = (await listener.link()).hello
        async with api(second) as client:
            info = await client.device_info()

    assert wire.read_hello(hello) == mac != wire.read_hello(link.hello)
    assert (info.name, info.mac_address) == ("kai-abcdef", mac.upper())
