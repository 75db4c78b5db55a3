"""What the host build draws. Each picture is left in the test's folder."""

import asyncio

from PIL import Image
import pytest

from custom_components.kai.base.card import Card, Icon
from custom_components.kai.link import wire

from .peer import PATIENCE, answer_packets, ask, pair

pytestmark = pytest.mark.firmware

# The screen less the character, who moves.
LABEL = (0, 105, 240, 135)
BODY = (0, 37, 240, 135)
ICON = (208, 0, 240, 34)


@pytest.fixture
def look(stick, tmp_path):
    """Return a function that waits until a part of the screen shows something new."""
    seen = set()

    async def look(name, box):
        path = tmp_path / f"{name}.png"
        async with asyncio.timeout(PATIENCE):
            while True:
                await stick.screenshot(path)
                with Image.open(path) as image:
                    assert image.size == (240, 135)
                    part = image.crop(box)
                if part.getbbox() and part.tobytes() not in seen:
                    seen.add(part.tobytes())
                    return
                await asyncio.sleep(0.05)

    return look


async def test_each_mood_has_its_own_screen(stick, listener, look):
    await look("unpaired", LABEL)
    await pair(stick, listener)
    await look("away", LABEL)
    link = await listener.link()
    await look("idle", LABEL)
    await stick.press()
    await link.take_turn()
    await look("listening", LABEL)
    await stick.say(bytes(16000))
    await stick.release()
    await look("thinking", LABEL)
    link.send(*wire.heard(1, "When is sunset today in Half Moon Bay?"))
    await look("heard", (0, 37, 60, 75))
    link.close()
    await stick.wait_turn()
    await look("lost", ICON)


async def test_captions_appear_as_the_speech_reaches_them(stick, link, look):
    await ask(stick, link)
    link.send(
        *wire.heard(1, "What’s the weather like in São Paulo this evening?"),  # noqa: RUF001
        *wire.caption(1, 0, "It is 12° and clear. "),
        *wire.caption(1, 1500, "They call it “céu de brigadeiro”, a pilot's sky."),
    )
    packets = answer_packets(200)
    link.speak(1, packets[:4])
    await stick.wait_state("speaking")
    await look("caption", BODY)
    link.speak(1, packets[4:])
    await look("caption-later", BODY)
    link.send(
        wire.card(1, Card("São Paulo", ("12 °C, clear", "Wind 9 km/h"), Icon.SUN))
    )
    await look("card-and-caption", ICON)


async def test_a_long_card_turns_its_pages_after_the_answer(stick, link, look):
    await ask(stick, link)
    lines = ("Łódź, Århus, Dvořák, Straße", "A line so long that it has to wrap around")
    title = "A title too long for the header"
    link.send(
        wire.card(
            1, Card(title, (*lines, "海 is not in the font", "5", "6"), Icon.HOME)
        ),
        wire.finish(1, wire.Outcome.ANSWERED),
    )
    await stick.wait_turn()
    await look("page-1", BODY)
    await look("page-2", BODY)

    assert "Codepoint" not in (stick.folder / "stick.log").read_text()


async def test_each_icon_has_its_own_picture(stick, link, look):
    await ask(stick, link)
    for icon in Icon.ERROR, Icon.HOME, Icon.SUN, Icon.LOCK:
        link.send(
            wire.card(1, Card("Front door", ("Kai does not unlock doors.",), icon))
        )
        await look(icon, ICON)
