"""What the host build draws. Each picture is left in the test's folder."""

import asyncio
import math

from PIL import Image
import pytest

from custom_components.kai.base.card import Card, Curve, Icon
from custom_components.kai.link import wire

from .peer import PATIENCE, answer_packets, ask, pair

pytestmark = pytest.mark.firmware

# The screen less the character, who moves.
LABEL = (0, 105, 240, 135)
BODY = (0, 37, 240, 135)
ICON = (208, 0, 240, 34)

# As the display has them, in 16 bits.
WATER = (16, 80, 106)
PRESENT = (255, 202, 74)


def tide(count, hours):
    """Return the heights of a tide with two unequal highs a day."""
    times = (hours * i / (count - 1) - 7.6 for i in range(count))
    levels = [
        math.cos(math.tau * t / 12.4) + 0.6 * math.cos(math.tau * (t + 2) / 24.8)
        for t in times
    ]
    low, high = min(levels), max(levels)
    return tuple(round(255 * (level - low) / (high - low)) for level in levels)


DAY = tide(97, 24)
TIDES = Card(
    "Pillar Point",
    ("Saturday", "High 7:20 AM 5.9 ft", "Low 2:20 PM -0.4 ft", "High 8:20 PM 3.9 ft"),
    Icon.WAVE,
    Curve(
        DAY, 42, ((4, "12:55 AM"), (29, "7:20 AM"), (57, "2:20 PM"), (81, "8:20 PM"))
    ),
)
CURVES = {
    "typical": TIDES.curve,
    "flat": Curve((128,) * 97, 96, ((48, "Slack"),)),
    "two-points": Curve((0, 255)),
    "six-marks": Curve(DAY, 0, tuple((at, "Low 1:12 PM") for at in range(20, 80, 10))),
    "edges": Curve(
        DAY, None, ((0, "12:00 AM"), (2, "12:30 AM"), (96, "High 11:59 PM"))
    ),
    "month": Curve(tide(120, 720), 60, ((10, "Jan 3"), (110, "Jan 28"))),
}


def colours(path, box=BODY):
    with Image.open(path) as image:
        return {colour for _, colour in image.convert("RGB").crop(box).getcolors(65536)}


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
                    return path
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
    for icon in list(Icon)[1:]:
        link.send(
            wire.card(1, Card("Front door", ("Kai does not unlock doors.",), icon))
        )
        await look(icon, ICON)


@pytest.mark.parametrize("name", CURVES)
async def test_a_curve_is_drawn_within_the_margins(stick, link, look, name):
    card = Card(TIDES.title, TIDES.lines[:1], Icon.WAVE, CURVES[name])
    await ask(stick, link)
    link.send(wire.card(1, card), wire.finish(1, wire.Outcome.ANSWERED))
    turn = await stick.wait_turn()
    picture = await look(name, BODY)

    assert turn.card == card.as_dict()
    assert WATER in colours(picture)
    assert (PRESENT in colours(picture)) == (card.curve.now is not None)
    for margin in (0, 37, 5, 135), (235, 37, 240, 135), (0, 134, 240, 135):
        assert colours(picture, margin) == {(0, 0, 0)}


async def test_a_curve_stays_above_the_captions(stick, link, look):
    await ask(stick, link)
    link.send(
        wire.card(1, TIDES),
        *wire.caption(1, 0, "The tide is falling, to a low at 2:20 this afternoon."),
    )
    link.speak(1, answer_packets(100))
    await stick.wait_state("speaking")
    picture = await look("curve-and-caption", BODY)

    assert WATER in colours(picture, (0, 37, 240, 95))
    assert WATER not in colours(picture, (0, 95, 240, 135))
    assert len(colours(picture, (0, 95, 240, 135))) > 1


async def test_the_lines_that_a_curve_displaces_get_the_next_page(stick, link, look):
    await ask(stick, link)
    link.send(wire.card(1, TIDES), wire.finish(1, wire.Outcome.ANSWERED))
    await stick.wait_turn()

    assert WATER in colours(await look("tides-1", BODY))
    assert WATER not in colours(await look("tides-2", BODY))


async def test_the_next_card_takes_the_curve_away(stick, link, look):
    lines = (
        "Tomorrow morning",
        "52–58°F, partly cloudy",  # noqa: RUF001
        "Wind 8 mph NW, gusts 15",
        "Waves 6 ft, 12 s",
    )
    card = Card("Half Moon Bay", lines, Icon.PARTLY_CLOUDY)
    await ask(stick, link)
    link.send(
        wire.card(1, TIDES), wire.card(1, card), wire.finish(1, wire.Outcome.ANSWERED)
    )

    assert (await stick.wait_turn()).card == card.as_dict()
    assert WATER not in colours(await look("weather", BODY))
