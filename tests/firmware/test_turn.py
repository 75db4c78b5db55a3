"""Turns on the host build, against a peer that plays Home Assistant."""

import asyncio

import pytest

from custom_components.kai.base.card import Card, Icon
from custom_components.kai.link import wire
from custom_components.kai.link.opus import ANSWER_BYTES_PER_MS

from .peer import answer_packets, ask, decode_answer, decode_question, loud_ms, tone

pytestmark = pytest.mark.firmware

ANSWERED, FAILED = wire.Outcome.ANSWERED, wire.Outcome.FAILED


async def test_a_question_is_heard_and_its_answer_played(stick, link):
    await stick.press()
    start = await link.take_turn()
    await stick.say(tone(1.01))
    await stick.release()
    question = await link.until(wire.End)
    packets = answer_packets(6)
    link.send(
        *wire.heard(1, "When is "),
        *wire.heard(1, "sunset?"),
        wire.card(1, Card("Café", ("Sunset 17:02", "12°"), Icon.SUN)),
        *wire.caption(1, 0, "At five."),
        *(wire.speech(1, packet) for packet in packets),
        wire.finish(1, ANSWERED),
    )
    turn = await stick.wait_turn()

    assert start.turn == 1
    assert loud_ms(decode_question(question)) == pytest.approx(1010, abs=10)
    assert (turn.outcome, turn.heard, turn.said) == (
        "answered",
        "When is sunset?",
        "At five.",
    )
    assert turn.card == {
        "title": "Café",
        "lines": ["Sunset 17:02", "12°"],
        "icon": "sun",
    }
    assert turn.reply == decode_answer(packets)
    assert turn.released_at < turn.first_packet_at < turn.first_sample_at
    assert await link.receive() == wire.Done(1, 360)
    log = (stick.folder / "stick.log").read_text()
    assert "sunset" not in log.lower()
