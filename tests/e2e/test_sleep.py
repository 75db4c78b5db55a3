"""A stick on battery, which is in deep sleep at the start of each test."""

import re

import pytest
import pytest_asyncio

from tests.rig.process import PATIENCE, until
from tests.standins.gemini import Answer, tone

pytestmark = [pytest.mark.e2e, pytest.mark.asyncio(loop_scope="session")]


async def set_volume(home, adopted, percent):
    volume = await home.entity_id(adopted, "number", "volume")
    await home.hass.call("number.set_value", entity_id=volume, value=percent)


@pytest_asyncio.fixture(scope="module", loop_scope="session")
async def _unplugged(_gemini_household):
    """Share one stick, which has said and heard all that it does on linking."""
    home = _gemini_household.home
    adopted = await home.adopt_stick(hurry=True)
    stick, battery = adopted.stick, await home.entity_id(adopted, "sensor", "battery")

    async def has_reported():
        return await home.hass.state(battery) == "61"

    async def has_caught_up():
        return 50 in stick.traced("volume")

    await stick.set_power(battery=61)
    await until(has_reported, "the stick's status")
    # The status brings the almanac, and this follows that on the link.
    await set_volume(home, adopted, 50)
    await until(has_caught_up, "the stick to take a setting")
    await stick.set_power(usb=False)
    await stick.hurry(8)
    yield adopted
    await home.delete(adopted)
    await stick.stop()


@pytest_asyncio.fixture(loop_scope="session")
async def sleeper(online, _unplugged):
    await _unplugged.stick.set_wifi(True)
    await _unplugged.stick.wait_asleep(PATIENCE)
    _unplugged.stick.trace.clear()
    return _unplugged


async def test_a_question_wakes_the_stick_and_it_sleeps_again(
    online, stand_in, sleeper
):
    question, stick = "What is the capital of France?", sleeper.stick
    stand_in.script(Answer(heard=question, said="Paris, of course.", speech=tone(0.3)))

    turn = await online.ask(question, stick)
    heard = await online.speech.transcribe(stand_in.questions[0].audio)
    await stick.wait_asleep(PATIENCE)

    assert "what is the capital of france" in heard.lower()
    assert (turn.said, turn.outcome) == ("Paris, of course.", "answered")
    assert turn.reply
    assert stick.traced("life") == ["boot", "sleep"]
    assert stick.traced("screen")[-1] == "off"


async def test_its_entities_stay_available(online, sleeper):
    ids = [it["entity_id"] for it in await online.home.entities(sleeper)]
    battery = await online.home.entity_id(sleeper, "sensor", "battery")

    states = {entity_id: await online.hass.state(entity_id) for entity_id in ids}

    assert (states[sleeper.satellite], states[battery]) == ("idle", "61")
    assert "unavailable" not in states.values()


async def test_it_cannot_be_asked_a_question(online, sleeper):
    with online.refusal("asleep"):
        await online.tell("ask_question", sleeper, question="Tea?")

    assert sleeper.stick.trace == []


async def test_an_announcement_waits_for_its_next_wake(online, sleeper):
    await online.tell("announce", sleeper, message="Tea is ready.")
    assert sleeper.stick.trace == []

    await sleeper.stick.fire_timer()
    turn = await sleeper.stick.wait_announcement(PATIENCE)
    await sleeper.stick.hurry(8)

    assert (turn.said, turn.outcome) == ("Tea is ready.", "answered")


async def test_a_setting_applies_at_the_next_wake(online, sleeper):
    await set_volume(online.home, sleeper, 25)

    await sleeper.stick.fire_timer()
    await sleeper.stick.wait_asleep(PATIENCE)

    volumes = sleeper.stick.traced("volume")
    assert volumes[0] != volumes[-1] == 25
    assert "lit" not in sleeper.stick.traced("screen")


async def test_the_side_button_shows_the_almanac_with_no_wifi(sleeper):
    stick = sleeper.stick
    await stick.set_wifi(False)
    stick.notices.clear()

    async def click_to_tides():
        # The last answer comes first, if there was one.
        await stick.side_click()
        return [card for card in stick.notices if "curve" in card]

    (tides,) = await until(click_to_tides, "the almanac's tides")

    assert tides["title"] == "Pillar Point Harbor"
    assert re.fullmatch(r"[A-Z][a-z]{2} \d+, \d{4}", tides["lines"][0])
    assert stick.traced("burst") == []
