"""The host build against a peer that misbehaves or goes away."""

import pytest

from custom_components.kai.link import wire

from .peer import (
    answer_packets,
    ask,
    decode_answer,
    decode_question,
    loud_ms,
    spoken,
    tone,
    without_gaps,
)

pytestmark = pytest.mark.firmware


async def assert_recovers(stick, listener):
    link = await listener.link()
    await stick.wait_linked()
    await stick.press()
    start = await link.take_turn()
    link.send(wire.finish(start.turn, wire.Outcome.ANSWERED))
    assert (await stick.wait_turn()).outcome == "answered"


async def test_a_peer_with_the_wrong_key_gets_no_reply(paired, listener):
    link = await listener.accept()
    link.writer.write(await link.greet(key=b"x" * 32))

    assert await link.read_frame() is None
    await assert_recovers(paired, listener)


async def test_a_silent_peer_is_dropped(paired, listener):
    link = await listener.accept()

    assert wire.read_hello(await link.read_frame()) == paired.mac
    assert await link.read_frame() is None
    await assert_recovers(paired, listener)


async def test_a_replayed_handshake_gets_no_question(stick, link, listener):
    await stick.press()
    await link.until(wire.Start)
    link.close()

    replay = await listener.accept()
    await replay.read_frame()
    replay.writer.write(link.opening)

    assert len(await replay.read_frame()) == 48
    assert await replay.read_frame() is None


@pytest.mark.parametrize(
    "spoil",
    [
        pytest.param(lambda link: link.seal(wire.working(9)) * 2, id="replayed"),
        pytest.param(
            lambda link: wire.frame(link.seal(wire.working(9))[3:-1]), id="truncated"
        ),
        pytest.param(lambda _: wire.frame(b"short"), id="shorter than a tag"),
        pytest.param(lambda _: b"\x01\x10\x01", id="oversized"),
        pytest.param(lambda link: link.seal(b"\x84\x01\x00\x09"), id="malformed"),
    ],
)
async def test_a_bad_frame_ends_the_connection(stick, link, listener, spoil):
    link.writer.write(spoil(link))

    assert await link.until_closed() == []
    await assert_recovers(stick, listener)


@pytest.mark.parametrize("fault", ["beyond the credit", "not Opus"])
async def test_bad_speech_ends_the_connection(stick, link, fault):
    await stick.press()
    start = await link.take_turn()
    too_much = answer_packets(start.credit // 2000 + 1, padded_to=2000)
    link.speak(1, too_much if fault == "beyond the credit" else [b""])

    assert {type(message) for message in await link.until_closed()} <= {wire.Audio}


@pytest.mark.parametrize("fault", ["closes", "says nothing"])
async def test_a_question_is_sent_again_until_working(stick, link, listener, fault):
    await stick.press()
    await stick.say(spoken(0.6))
    await stick.release()
    if fault == "closes":
        link.close()
    else:
        # Without `end`, Home Assistant cannot have acted on the first copy.
        assert wire.End(1) not in await link.until_closed()

    again = await listener.link()
    assert (await again.take_turn()).turn == 1
    question = await again.until(wire.End)
    again.send(wire.finish(1, wire.Outcome.ANSWERED))

    assert loud_ms(decode_question(question)) == pytest.approx(600, abs=10)
    assert (await stick.wait_turn()).outcome == "answered"


async def test_a_link_lost_after_working_plays_what_came(stick, link, listener):
    await ask(stick, link)
    packets = answer_packets(2)
    link.speak(1, packets)
    link.close()
    turn = await stick.wait_turn()

    assert without_gaps(turn.reply) == decode_answer(packets)
    assert (turn.outcome, turn.card["title"]) == ("failed", "No connection")
    await assert_recovers(stick, listener)


async def test_a_question_that_found_nobody_is_never_sent_later(paired, listener):
    turn = await paired.ask(tone(0.4))
    assert (turn.outcome, turn.card["icon"]) == ("failed", "error")

    listener.hang_up()
    link = await listener.link()
    await paired.wait_linked()
    await paired.press()
    first = await link.receive()
    assert (type(first), first.turn) == (wire.Start, 2)
