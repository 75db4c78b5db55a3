"""Approving with a hold of the side button, on the host build."""

from PIL import Image
import pytest

from custom_components.kai.base.card import Card, Icon
from custom_components.kai.link import wire

from .peer import SPEAKER_OFF, answer_packets, ask
from .test_ringing import KEY, NONE, hold, responses

pytestmark = pytest.mark.firmware

ANSWERED = wire.Outcome.ANSWERED
TURN = 130
REQUEST = Card("Approve?", ("Unlock Front door",), Icon.LOCK)
YES, NO = wire.Verdict(TURN, 1), wire.Verdict(TURN, 0)
APPROVED = {"title": "Approved", "lines": ["Unlock Front door"], "icon": "lock"}
NOT_APPROVED = APPROVED | {"title": "Not approved"}
# The parts of the screen that have the card's lines, and the hint.
LINES, HINT = (0, 37, 240, 115), (0, 115, 240, 135)


def begin(link, packets=0, turn=TURN):
    link.send(
        wire.announce(turn, awaits_answer=False, wants_approval=True),
        wire.card(turn, REQUEST),
    )
    link.speak(turn, answer_packets(packets))


async def finish(link, turn=TURN):
    link.send(wire.finish(turn, ANSWERED))
    return await link.until(wire.Done)


async def read_back(link, packets=0, turn=TURN):
    begin(link, packets, turn)
    return await finish(link, turn)


async def hold_side(stick, seconds=2):
    await stick.side_press()
    await stick.hurry(seconds)
    await stick.side_release()


async def verdict(link):
    return (await link.until(wire.Verdict))[-1]


async def further_verdicts(stick, link):
    """Hold the side button in vain, outwait any request, and return the verdicts."""
    await hold_side(stick)
    await stick.hurry(15)
    link.send(wire.announce(127, awaits_answer=False))
    messages = []
    while wire.Cancel(127) not in messages:
        messages += await link.until(wire.Cancel)
    return [it for it in messages if isinstance(it, wire.Verdict)]


async def look(stick, box):
    await stick.screenshot(path := stick.folder / "screen.png")
    with Image.open(path) as image:
        return image.crop(box).tobytes()


@pytest.mark.parametrize(
    ("packets", "flags"),
    [(4, 0), (0, 0), (4, SPEAKER_OFF)],
    ids=["spoken", "only shown", "speaker off"],
)
async def test_a_hold_approves_and_hass_says_what_was_done(stick, link, packets, flags):
    await link.configure(flags=flags)
    await read_back(link, packets)

    await stick.side_press()
    await stick.hurry(2)

    assert await verdict(link) == YES
    link.send(wire.announce(TURN + 1, awaits_answer=False))
    link.speak(TURN + 1, answer_packets(4))
    await stick.side_release()
    assert (await finish(link, TURN + 1))[-1].played_ms > 0
    assert stick.notices == [APPROVED]
    assert await further_verdicts(stick, link) == []


async def test_a_click_and_a_short_hold_do_nothing(stick, link):
    await link.report()
    await read_back(link)

    await stick.side_click()
    await hold_side(stick, 0.8)
    await stick.hurry(2)
    await stick.tap()

    assert await verdict(link) == NO
    assert await stick.wait_notice() == NOT_APPROVED
    # No button was reported before this status.
    await stick.set_power(battery=61)
    assert isinstance(await link.report(), wire.Status)


@pytest.mark.parametrize("is_before_the_request", [True, False])
async def test_a_button_that_is_already_down_has_to_be_pressed_again(
    stick, link, is_before_the_request
):
    if not is_before_the_request:
        begin(link)
        await link.until(wire.Progress)
    await stick.side_press()
    if is_before_the_request:
        begin(link)
    await finish(link)
    notices = list(stick.notices)

    await stick.hurry(3)
    hint = await look(stick, HINT)
    await stick.side_release()
    assert await look(stick, HINT) != hint
    assert stick.notices == notices

    await hold_side(stick)
    assert await verdict(link) == YES


async def test_the_front_button_refuses_even_during_a_hold(stick, link):
    await read_back(link)

    await stick.side_press()
    await stick.tap()
    await stick.hurry(2)
    await stick.side_release()

    assert await link.receive() == NO
    assert await stick.wait_notice() == NOT_APPROVED
    assert await further_verdicts(stick, link) == []


async def test_a_front_button_that_stays_down_goes_on_to_ask(stick, link):
    await read_back(link)

    start = await ask(stick, link)

    messages = [message for frame in link.frames for message in frame]
    assert messages.index(NO) < messages.index(start)


async def test_the_request_stays_up_and_lit_for_15_s_and_is_then_gone(stick, link):
    await read_back(link)
    await stick.set_power(usb=False)
    request = await look(stick, LINES)

    await stick.hurry(12)
    assert await look(stick, LINES) == request
    assert (stick.traced("screen")[-1], stick.notices) == ("lit", [])
    await stick.set_power(usb=True)
    await stick.hurry(3)

    assert await verdict(link) == NO
    assert await stick.wait_notice() == NOT_APPROVED
    await stick.hurry(12)
    await stick.side_click()
    assert await look(stick, LINES) != request
    assert await further_verdicts(stick, link) == []


async def test_a_hold_shows_its_progress_and_a_release_takes_that_back(stick, link):
    await read_back(link)
    hints = [await look(stick, HINT)]

    await stick.side_press()
    hints.append(await look(stick, HINT))
    await stick.hurry(0.2)
    hints.append(await look(stick, HINT))
    await stick.side_release()

    assert len(set(hints)) == 3
    assert await look(stick, HINT) == hints[0]


async def test_an_interrupted_read_back_cannot_be_approved(stick, link):
    begin(link, packets=50)
    await stick.wait_state("speaking")

    await stick.tap()
    link.send(wire.finish(TURN, ANSWERED))

    assert await verdict(link) == NO
    assert await stick.wait_notice() == NOT_APPROVED
    assert await further_verdicts(stick, link) == []


@pytest.mark.parametrize(
    "messages",
    [
        [wire.card(TURN, REQUEST), wire.finish(TURN, wire.Outcome.FAILED)],
        [wire.finish(TURN, ANSWERED)],
    ],
    ids=["failed", "no card"],
)
async def test_what_failed_or_was_not_shown_cannot_be_approved(stick, link, messages):
    link.send(wire.announce(TURN, awaits_answer=False, wants_approval=True), *messages)
    await link.until(wire.Done)

    assert await further_verdicts(stick, link) == [NO]


@pytest.mark.parametrize("packets", [0, 100], ids=["waiting", "reading back"])
async def test_a_lost_link_is_a_no_that_the_next_link_does_not_hear(
    stick, link, listener, packets
):
    begin(link, packets)
    link.send(wire.finish(TURN, ANSWERED))
    await (stick.wait_state("speaking") if packets else link.until(wire.Done))

    link.close()

    assert await stick.wait_notice() == NOT_APPROVED
    await stick.hurry(1)
    link = await listener.link()
    await link.report()
    assert await further_verdicts(stick, link) == []


async def test_a_ring_during_the_wait_is_a_no(stick, link):
    await hold(stick, link, 4)
    await read_back(link)

    await stick.hurry(5)
    await stick.hurry(2)

    assert responses(await link.report()) == [(KEY, NONE)]
    assert await verdict(link) == NO
    await stick.wait_notice(2)
    assert [it["title"] for it in stick.notices] == ["Not approved", "Pills"]
    assert await further_verdicts(stick, link) == []


async def test_a_reminder_that_waits_takes_neither_screen_nor_hold(stick, link):
    await hold(stick, link, -1)
    await stick.hurry(5)
    assert responses(await link.report()) == [(KEY, NONE)]
    await read_back(link)

    await stick.hurry(5)
    await hold_side(stick)

    assert await verdict(link) == YES
    await stick.hurry(2)
    await stick.wait_notice(3)
    assert [it["title"] for it in stick.notices] == ["Pills", "Approved", "Pills"]


async def test_a_hold_for_one_request_does_not_approve_the_next(stick, link):
    await read_back(link)
    await stick.side_press()

    assert NO in await read_back(link, turn=TURN + 1)
    await stick.hurry(15)

    assert await verdict(link) == wire.Verdict(TURN + 1, 0)


async def test_a_stick_that_is_in_a_turn_refuses_a_request(stick, link):
    await ask(stick, link)

    begin(link)

    assert await link.until(wire.Verdict) == [wire.Cancel(TURN), NO]
