"""How long the battery lasts, by a model that is fed the host firmware's trace."""

import asyncio
import time

import numpy as np
from PIL import Image

from tests.rig import audio
from tests.rig.command import progress
from tests.rig.process import PATIENCE
from tests.standins.gemini import Answer

from .battery_model import ORIGINAL, PARTS, QUESTIONS_A_DAY, Life
from .figures import Figure
from .punctuality import most_wakes
from .scene import LONG_ANSWER, LONG_QUESTION, require, run_online_home, speak

QUESTIONS = 3
REMINDERS_A_DAY = 5
CONDITIONS = (
    f"modelled, for {QUESTIONS_A_DAY} questions a day like the costliest of "
    f"{QUESTIONS}, with estimated currents; keys in _as are ampere-seconds a question"
)

_SECONDS = {"listening": 6, "thinking": 3, "speaking": 10}
# The firmware and the stand-in do not change state at the very same moment.
_SLACK_SECONDS = 0.1
_READABLE_SECONDS = 8
# The last look at the card, which has to be over before the stick may sleep.
_LOOK_SECONDS = _READABLE_SECONDS - 0.3
_SLOW_JOIN_SECONDS = 3
_REMINDER = {"message": "Take the bins out before you leave", "when": "in 25 seconds"}
_SECONDS_TO_PRESS = 2


async def _look(stick):
    path = stick.folder / "screen.png"
    await stick.screenshot(path)
    with Image.open(path) as image:
        return np.array(image)


async def _live(stick, question, bare_face):
    """Ask a sleeping stick. Return its life, and how long the card could be read."""
    start = len(stick.trace)
    turn = await stick.ask(question)
    require((turn.outcome == "answered" and turn.card, "the answer had a card"))
    last_word = turn.first_sample_at + audio.duration(turn.reply, audio.ANSWER_RATE)
    card = await _look(stick)
    await asyncio.sleep(last_word + _LOOK_SECONDS - time.monotonic())
    require((not stick.asleep, "the stick stayed awake for its card"))
    late = await _look(stick)
    await stick.wait_asleep()

    trace = stick.trace[start:]
    lit_at = min(at for at, *event in trace if event == ["screen", "lit"])
    screen = [(at, it) for at, key, it in trace if key == "screen" and at > lit_at]
    dark_at = min((at for at, it in screen if it == "off"), default=trace[-1][0])
    life, readable = Life(trace), dark_at - last_word
    require(
        (turn.underruns == 0, "the answer was played without a gap"),
        (all(at > last_word for at, _ in screen), "the screen was lit for the turn"),
        (readable >= _READABLE_SECONDS, f"the screen stayed on: {readable:.2f} s"),
        ((late != card).sum() < (late != bare_face).sum(), "the card stayed up"),
        *(
            (life.seconds[part] >= seconds - _SLACK_SECONDS, f"{part} took {seconds} s")
            for part, seconds in _SECONDS.items()
        ),
    )
    return life, readable


async def _remind(hass, stick):
    """Return a life that only takes the time, and one that speaks a reminder."""
    await hass.ask("kai.remind", **_REMINDER)
    start = len(stick.trace)
    await stick.fire_timer()
    await stick.wait_asleep()
    require(("speaker" not in stick.traced("audio", start), "one wake was silent"))
    dark, start = Life(stick.trace[start:]), len(stick.trace)

    with stick.timers_running():
        turn = await stick.wait_announcement(PATIENCE)
    require((_REMINDER["message"] in turn.said and turn.reply, "it was spoken"))
    await asyncio.sleep(_SECONDS_TO_PRESS)
    await stick.tap()
    await stick.wait_asleep()
    return dark, Life(stick.trace[start:])


async def measure(folder, speech):
    listening, thinking, speaking = _SECONDS.values()
    question = await speak(speech, LONG_QUESTION, listening, audio.QUESTION_RATE)
    reply = await speak(speech, LONG_ANSWER, speaking, audio.ANSWER_RATE)

    async with run_online_home(folder, speech, thinking_seconds=thinking) as running:
        home, gemini = running
        gemini.unscripted = Answer(
            heard=LONG_QUESTION,
            said=LONG_ANSWER,
            speech=reply,
            calls=[("kai__get_light", {})],
        )
        stick = (await home.adopt_stick(hurry=True)).stick
        bare_face = await _look(stick)
        await stick.set_power(usb=False)
        await stick.wait_asleep()

        lives = []
        for number in range(1, QUESTIONS + 1):
            progress(f"Question {number} of {QUESTIONS}")
            lives.append(await _live(stick, question, bare_face))
        progress("A reminder")
        dark, spoken = await _remind(home.hass, stick)
        progress("One more, with a slow join")
        stick.join_seconds = _SLOW_JOIN_SECONDS
        slow, _ = await _live(stick, question, bare_face)

    life = min((life for life, _ in lives), key=lambda it: it.days)
    # Each question gives the stick the time, so only the wakes since the last count.
    wakes = await asyncio.to_thread(most_wakes, folder, 86400 // QUESTIONS_A_DAY)
    reminder = [dark] * (wakes - 1) + [spoken]
    return [
        Figure("days", life.days, at_least=10),
        Figure("slow_join_days", slow.days),
        Figure("five_reminders_days", life.days_with(reminder * REMINDERS_A_DAY)),
        Figure("reminder_wakes", wakes),
        Figure("reminder_as", sum(it.charge.total() for it in reminder)),
        Figure("dark_wake_as", dark.charge.total()),
        Figure("original_days", Life(ORIGINAL).days),
        Figure("question_as", life.charge.total()),
        *(Figure(f"{part}_as", life.charge[part]) for part in PARTS),
        Figure("asleep_as", life.asleep_as),
        *(Figure(f"{part}_s", life.seconds[part]) for part in PARTS[1:]),
        Figure("bursts_in_modem_sleep", life.bursts),
        Figure("card_readable_s", min(readable for _, readable in lives)),
    ]
