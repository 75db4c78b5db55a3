"""A stick's turns, with the pipeline as the brain."""

import asyncio
import gc
import random
import struct

from homeassistant.const import EVENT_STATE_CHANGED
import pytest
from pytest_homeassistant_custom_component.common import async_capture_events

from custom_components.kai.voice import turn as turn_module
from custom_components.kai.voice.recording import Recording
from tests.household import until
from tests.standins.engines import SPEECH_MS_PER_CHARACTER
from tests.standins.stick import CANCEL, END, silence, voice


@pytest.fixture
async def stick(local):
    return await local.linked_stick()


def hiss(seconds):
    noise = random.Random(1)
    samples = (int(noise.gauss(0, 2000)) for _ in range(int(seconds * 16000)))
    return b"".join(struct.pack("<h", sample) for sample in samples)


async def test_a_question_gets_speech_captions_and_a_card(local, stick, set_clock):
    set_clock("2027-01-02T09:00")
    await local.warm_up()
    turn = await local.ask(stick, "When is sunset today?")
    assert turn.heard == "When is sunset today?"
    assert (
        turn.said
        == local.mouth.spoken
        == "At home, sunset today is at 5:03 PM, with 40 percent cloud."
    )
    assert turn.speech_ms == pytest.approx(
        len(turn.said) * SPEECH_MS_PER_CHARACTER, abs=20
    )
    assert turn.card["icon"] == "sun"
    assert "Sunset 5:03 PM" in turn.card["lines"]
    assert turn.outcome == "answered"


async def test_the_satellite_follows_the_turn_until_it_is_played(hass, local, stick):
    changes = async_capture_events(hass, EVENT_STATE_CHANGED)
    local.ears.script.append("When is sunset?")
    stick.speak()
    await stick.read_until(lambda turn: turn.outcome)
    assert local.satellite(stick).state == "responding"
    stick.done()
    await local.reaches(stick, "idle")
    assert [
        change.data["new_state"].state
        for change in changes
        if change.data["entity_id"].startswith("assist_satellite.")
    ] == ["listening", "processing", "responding", "idle"]


async def test_a_pause_does_not_end_the_question(local, stick):
    question = voice() + silence(3) + voice()
    local.ears.script.append("When is sunset?")
    await stick.ask(question)
    assert [len(recording) for recording in local.ears.recordings] == [len(question)]


@pytest.mark.parametrize("sound", [b"", silence(2), hiss(2)], ids=["none", "0", "hiss"])
async def test_a_press_without_speech_reaches_no_engine(local, stick, sound):
    turn = await stick.ask(sound)
    assert (turn.outcome, turn.card["title"]) == ("failed", "I heard nothing")
    assert not turn.packets
    assert not local.ears.recordings


@pytest.mark.parametrize("text", ["", " . ", "[BLANK_AUDIO]", "(wind blowing)"])
async def test_a_transcript_without_words_gets_no_answer(local, stick, text):
    turn = await local.ask(stick, text)
    assert (turn.card["title"], turn.said) == ("I heard nothing", "")


async def test_a_question_ends_at_a_minute(local, stick):
    local.ears.script.append("When is sunset?")
    stick.press()
    stick.say(voice() + silence(61))
    assert (await stick.answer()).outcome == "answered"
    assert len(local.ears.recordings[0]) == 60 * 32000


async def test_a_tap_only_hushes(local, stick):
    await local.use_model()
    local.ears.script.append("Tell me a story")
    local.model.script = ["Once upon a time. " * 20, asyncio.Event()]
    stick.speak()
    await local.reaches(stick, "responding")
    tap = stick.press()
    stick.send(CANCEL)
    await local.reaches(stick, "idle")
    await local.ask(stick, "When is sunset?")
    assert (tap.card, tap.outcome, tap.packets) == (None, None, [])


async def test_a_press_interrupts_and_nothing_of_the_old_turn_follows(local, stick):
    await local.use_model()
    go_on = asyncio.Event()
    local.ears.script.append("Tell me a story")
    local.model.script = ["Once upon a time. " * 20, go_on, "The end."]
    first = stick.speak()
    await stick.read_until(lambda turn: turn.packets)
    stick.press()
    await stick.read_until(lambda turn: turn.working)
    packets = len(first.packets)
    go_on.set()
    local.ears.script.append("Turn on the kitchen light")
    stick.say(voice())
    stick.release()
    assert (await stick.answer()).said == "Turned on the light"
    assert (len(first.packets), first.outcome) == (packets, None)
    assert "The end" not in first.said


async def test_a_message_for_an_earlier_turn_is_ignored(local, stick):
    stick.press()
    stick.press()
    stick.send(END, turn=1)
    stick.send(CANCEL, turn=1)
    local.ears.script.append("When is sunset?")
    stick.say(voice())
    stick.release()
    assert (await stick.answer()).outcome == "answered"


async def test_an_answer_waits_for_credit(local, stick):
    await local.use_model()
    local.ears.script.append("Tell me a story")
    local.model.script = ["word " * 200]
    turn = stick.speak(credit=3000)
    await stick.read_until(lambda turn: turn.credit_used > 3000 - 1279)
    assert turn.credit_used <= 3000
    stick.grant(100_000)
    assert (await stick.answer()).speech_ms == pytest.approx(10_000, abs=20)


async def test_a_slow_brain_keeps_the_stick_informed(local, stick, monkeypatch):
    monkeypatch.setattr(turn_module, "HEARTBEAT_S", 0.01)
    await local.use_model()
    go_on = asyncio.Event()
    local.ears.script.append("Think hard")
    local.model.script = [go_on, "Yes."]
    stick.speak()
    await stick.read_until(lambda turn: turn.working > 3)
    go_on.set()
    assert (await stick.answer()).said == "Yes."


async def test_half_a_question_is_never_answered(local, stick, monkeypatch):
    monkeypatch.setattr(turn_module, "HEARTBEAT_S", 0.01)
    monkeypatch.setattr(turn_module, "QUESTION_STALL_S", 0.05)
    local.ears.script.append("Turn on the kitchen light")
    stick.press()
    stick.say(voice())
    assert await stick.is_dropped()
    assert not local.calls


async def test_a_stick_that_never_finishes_playing_is_dropped(
    local, stick, monkeypatch
):
    monkeypatch.setattr(turn_module, "PLAYBACK_SLACK_S", 0)
    stick.speak(b"")
    assert await stick.is_dropped()


async def test_two_sticks_talk_at_once_and_each_has_its_area(local, stick):
    other = await local.linked_stick("Kitchen")
    local.ears.script += ["Turn on the lights"] * 2
    turns = await asyncio.gather(stick.ask(), other.ask())
    assert [turn.card["lines"] for turn in turns] == [
        ["Reading lamp"],
        ["Kitchen light"],
    ]
    assert sorted(local.calls) == [
        ("turn_on", "light.kitchen"),
        ("turn_on", "light.lamp"),
    ]


async def test_no_audio_is_kept_after_a_turn(local, stick, tmp_path):
    def is_recording(thing):
        return isinstance(thing, Recording)

    gc.collect()
    before = sum(map(is_recording, gc.get_objects()))
    await local.ask(stick, "When is sunset?")
    await local.reaches(stick, "idle")
    await local.hass.async_block_till_done(wait_background_tasks=True)
    gc.collect()
    assert sum(map(is_recording, gc.get_objects())) <= before
    assert not list(tmp_path.glob("tts/*"))


async def test_unloading_in_mid_turn_leaves_nothing_running(hass, local, stick):
    await local.use_model()
    local.ears.script.append("Tell me a story")
    local.model.script = ["Once upon a time. " * 20, asyncio.Event()]
    stick.speak()
    await local.reaches(stick, "responding")
    assert await hass.config_entries.async_unload(local.entry.entry_id)
    assert await stick.is_dropped()
    with pytest.raises(ConnectionRefusedError):
        await stick.dial()
    await until(
        lambda: not any(t.get_name().startswith("kai") for t in asyncio.all_tasks())
    )
