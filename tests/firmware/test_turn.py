"""Turns on the host build, against a peer that plays Home Assistant."""

import asyncio

import pytest

from custom_components.kai.base.card import Card, Icon
from custom_components.kai.link import wire
from custom_components.kai.link.opus import ANSWER_BYTES_PER_MS

from .peer import (
    answer_packets,
    ask,
    decode_answer,
    decode_question,
    loud_ms,
    spoken,
    without_gaps,
)

pytestmark = pytest.mark.firmware

ANSWERED, FAILED = wire.Outcome.ANSWERED, wire.Outcome.FAILED


def kinds(messages):
    return [type(m) for m in messages if not isinstance(m, wire.Audio)]


async def test_a_question_is_heard_and_its_answer_played(stick, link):
    await stick.press()
    start = await link.take_turn()
    await stick.say(spoken(1.01))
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
    assert without_gaps(turn.reply) == decode_answer(packets)
    assert turn.released_at < turn.first_packet_at < turn.first_sample_at
    assert await link.receive() == wire.Done(1, 360)
    log = (stick.folder / "stick.log").read_text()
    assert "Turn 1 answered" in log
    assert "sunset" not in log.lower()


async def test_audio_leaves_in_batches_of_60_ms_packets(stick, link):
    await ask(stick, link, seconds=1)

    start, batch, *_ = link.frames
    assert [type(message) for message in start] == [wire.Start]
    assert len(batch) >= 4
    assert {len(decode_question([message])) for message in batch} == {60 * 32}


async def test_a_tap_hushes_and_asks_nothing(stick, link):
    await ask(stick, link)
    link.speak(1, answer_packets(200))
    await stick.wait_state("speaking")
    answer = asyncio.create_task(stick.wait_turn())

    await asyncio.gather(stick.press(), stick.release())
    tap = await stick.wait_turn()

    assert (await answer).outcome == tap.outcome == "cancelled"
    assert tap.reply == b""
    assert kinds(await link.until(wire.Cancel)) == [wire.Start, wire.Cancel]
    # The tap must not have left the microphone holding the bus.
    await ask(stick, link)
    link.send(wire.speech(3, *answer_packets(1)), wire.finish(3, ANSWERED))
    assert len((await stick.wait_turn()).reply) == 60 * ANSWER_BYTES_PER_MS


async def test_a_press_interrupts_and_the_old_answer_stays_silent(stick, link):
    await ask(stick, link)
    old, new = answer_packets(200), answer_packets(3)
    link.speak(1, old)
    await stick.wait_state("speaking")

    await stick.press()
    link.speak(1, old[:20])
    link.send(*wire.caption(1, 0, "Late."), wire.finish(1, ANSWERED))
    assert (await link.take_turn()).turn == 2
    await stick.say(spoken(0.5))
    await stick.release()
    assert loud_ms(decode_question(await link.until(wire.End))) > 0
    link.send(*(wire.speech(2, p) for p in new), wire.finish(2, ANSWERED))
    turn = await stick.wait_turn()

    assert (turn.outcome, turn.said) == ("answered", "")
    assert without_gaps(turn.reply) == decode_answer(new)


async def test_an_answer_longer_than_the_queue_flows_on_credit(stick, link):
    start = await ask(stick, link)
    packets = answer_packets(75, padded_to=2000)
    credit, sent, reports = start.credit, 0, []
    for packet in packets:
        sent += len(wire.speech(1, packet))
        while sent > credit:
            reports.append(await link.receive())
            assert reports[-1].credit >= credit + start.credit // 4
            credit = reports[-1].credit
        link.speak(1, [packet])
    link.send(wire.finish(1, ANSWERED))
    turn = await stick.wait_turn()

    assert sent > 2 * start.credit
    # The first may be 0: the speaker's buffer takes speech before any has played.
    played = [report.played_ms for report in reports]
    assert played == sorted(set(played))
    assert len(played) > 1
    assert without_gaps(turn.reply) == decode_answer(packets)
    assert (await link.until(wire.Done))[-1].played_ms == 75 * 60


async def test_speech_resumes_after_a_pause_that_stops_the_speaker(stick, link):
    await ask(stick, link)
    packets = answer_packets(8)
    link.speak(1, packets[:4])
    await stick.wait_state("speaking")
    await asyncio.sleep(1.5)
    link.speak(1, packets[4:])
    link.send(wire.finish(1, ANSWERED))
    turn = await stick.wait_turn()

    assert turn.underruns >= 1
    assert without_gaps(turn.reply) == decode_answer(packets)
    assert await link.receive() == wire.Done(1, 480)


async def test_a_failure_ends_the_turn_while_the_button_is_down(stick, link):
    await stick.press()
    await link.take_turn()
    link.send(wire.card(1, Card("Bad key", (), Icon.ERROR)), wire.finish(1, FAILED))
    turn = await stick.wait_turn()
    await stick.release()
    await stick.press()

    assert (turn.outcome, turn.card["title"]) == ("failed", "Bad key")
    assert kinds(await link.until(wire.Start)) == [wire.Done, wire.Start]
