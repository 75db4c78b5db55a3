"""How an answer is cut into packets and held to its credit."""

import asyncio

import pytest

from custom_components.kai.link import downlink
from tests.household import until
from tests.standins.gemini import tone
from tests.standins.stick import Received


@pytest.fixture
def stick():
    return Received()


def start(stick, credit=1_000_000):
    def send(*messages):
        for message in messages:
            stick.take(message[0], message[4:])

    return downlink.Downlink(1, credit, send)


async def test_the_first_speech_does_not_wait_for_a_full_packet(stick):
    link = start(stick)
    link.add_speech(tone(0.04))
    assert stick.speech_ms == 40
    link.close()


async def test_the_last_samples_are_padded_and_sent(stick):
    link = start(stick)
    link.add_speech(tone(1.005) + b"\x00")
    await link.async_drain()
    assert stick.speech_ms == 1020


async def test_speech_held_for_a_batch_goes_before_the_stick_runs_dry(stick):
    link = start(stick)
    link.add_speech(tone(0.78))
    await until(lambda: stick.speech_ms == 780)
    link.add_speech(tone(0.06))
    await until(lambda: stick.speech_ms == 840)


async def test_a_long_burst_is_not_encoded_in_one_go(stick):
    link = start(stick)
    link.add_speech(tone(5))
    await asyncio.sleep(0)
    assert 0 < stick.speech_ms < 2000
    await link.async_drain()
    assert stick.speech_ms == 5000


async def test_no_more_is_sent_than_the_stick_has_room_for(stick):
    link = start(stick, credit=4000)
    link.add_speech(tone(5))
    draining = asyncio.create_task(link.async_drain())
    await until(lambda: stick.credit_used > 4000 - 1279)
    for _ in range(20):
        await asyncio.sleep(0)
    assert stick.credit_used <= 4000
    assert not draining.done()
    link.grant(40_000)
    await draining
    assert stick.speech_ms == 5000


async def test_a_caption_is_timed_by_the_speech_before_it(stick):
    link = start(stick)
    link.add_caption("One. ")
    link.add_speech(tone(1.2))
    link.add_caption("Two.")
    await link.async_drain()
    assert stick.captions == [(0, "One. "), (1200, "Two.")]


async def test_an_endless_answer_is_cut_off(stick, monkeypatch):
    monkeypatch.setattr(downlink, "MAX_ANSWER_MS", 1000)
    link = start(stick)
    for _ in range(10):
        link.add_speech(tone(0.5))
    await link.async_drain()
    assert stick.speech_ms == 1000
