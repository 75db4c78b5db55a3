"""Settings, the side button and announcements on the host build."""

import asyncio

import pytest

from custom_components.kai.link import wire

from .peer import (
    MICROPHONE_OFF,
    SPEAKER_OFF,
    answer_packets,
    ask,
    decode_answer,
    settings,
    tone,
    without_gaps,
)

pytestmark = pytest.mark.firmware

ANSWERED = wire.Outcome.ANSWERED


async def test_status_follows_the_supply(stick, link):
    assert await link.report() == wire.Status(0, 0, 80, 3, 0)
    await stick.set_power(battery=79)
    assert await link.report() == wire.Status(0, 0, 79, 3, 0)


async def test_the_volume_is_capped_on_battery_and_silenced_on_request(stick, link):
    await link.configure(volume=100)
    await stick.set_power(usb=False)
    await link.configure(volume=100)
    await link.configure(volume=100, flags=SPEAKER_OFF)
    await stick.set_power(usb=True)

    assert stick.traced("volume") == [80, 100, 90, 0]


async def test_a_microphone_that_is_off_stays_off_over_a_restart(stick, link):
    await link.configure(flags=MICROPHONE_OFF)
    await stick.stop()
    await stick.start()

    turn = await stick.ask(tone(0.4))

    assert (turn.outcome, turn.card["title"]) == ("failed", "Microphone off")
    assert "microphone" not in stick.traced("audio")


async def test_turning_the_microphone_off_ends_a_question(stick, link):
    await stick.press()
    question = asyncio.create_task(stick.wait_turn())
    await link.take_turn()
    link.send(settings(flags=MICROPHONE_OFF))

    assert wire.End(1) not in await link.until(wire.Cancel)
    assert (await question).outcome == "cancelled"


async def test_a_side_hold_shows_the_status_and_is_reported(stick, link):
    await link.report()
    await stick.side_press()
    card = await stick.wait_notice()

    assert card["lines"][:2] == ["Battery 80%, charging", "Home Assistant linked"]
    assert card["lines"][3].startswith("Version 0.")
    assert await link.report() == wire.Button(0, 1, 1)


async def test_a_factory_reset_forgets_the_key_and_the_address(stick, link):
    await asyncio.gather(stick.side_press(), stick.press())
    await stick.hurry(5)
    assert (await stick.wait_notice())["title"] == "Erase this stick?"
    await asyncio.gather(stick.side_release(), stick.release())
    for _ in range(3):
        await stick.side_click()

    assert await link.until_closed() == []
    assert (await stick.ask(tone(0.1))).card["title"] == "Not paired yet"


async def test_an_announcement_plays_and_its_answer_is_an_ordinary_turn(stick, link):
    packets = answer_packets(4)
    link.send(wire.announce(128, awaits_answer=True))
    accepted = await link.receive()
    link.speak(128, packets)
    link.send(wire.finish(128, ANSWERED))
    turn = await stick.wait_announcement()

    assert (type(accepted), accepted.turn, accepted.credit) == (
        wire.Progress,
        128,
        65536,
    )
    assert without_gaps(turn.reply) == decode_answer(packets)
    assert await link.receive() == wire.Done(128, 240)
    assert (await ask(stick, link)).turn == 1


async def test_an_announcement_is_refused_during_a_question(stick, link):
    await ask(stick, link)
    link.send(wire.announce(128, awaits_answer=False), wire.finish(128, ANSWERED))
    assert await link.receive() == wire.Cancel(128)

    link.send(wire.finish(1, ANSWERED))
    assert await link.receive() == wire.Done(1, 0)
