"""Whether a stick that saves power loses any of the question, or breaks the answer."""

import asyncio
import random

from tests.rig import audio
from tests.rig.command import progress
from tests.standins.gemini import Answer, tone

from .alignment import from_first_sound, lost_ms
from .figures import Figure
from .playback import build_player, count_underruns
from .scene import LONG_ANSWER, LONG_QUESTION, require, run_online_home, speak

_JOIN_SECONDS = 3
# One is over before the link is up, and one goes on after.
_QUESTION_SECONDS = 2, 6
_ANSWERS = 200
_LONGEST_ANSWER_MS = 180_000
_JITTER_MS = 150
# Each meter must also notice a fault that is made on purpose.
_CUT_MS = 30
_BAD_JITTER_MS = 1000
_BAD_ANSWERS = 20

CONDITIONS = (
    f"a link {_JOIN_SECONDS} s after the start, and {_ANSWERS} answers with "
    f"0-{_JITTER_MS} ms of jitter in simulated time"
)


async def _measure_loss(folder, speech):
    losses, controls = [], []
    async with run_online_home(folder, speech) as (home, gemini):
        gemini.unscripted = Answer(heard=LONG_QUESTION, said="Soon.", speech=tone(0.3))
        stick = (await home.adopt_stick(hurry=True)).stick
        await stick.set_power(usb=False)
        stick.join_seconds = _JOIN_SECONDS
        for seconds in _QUESTION_SECONDS:
            progress(f"A question of {seconds} s from deep sleep")
            words = await speak(speech, LONG_QUESTION, seconds, audio.QUESTION_RATE)
            spoken = from_first_sound(words)
            await stick.wait_asleep()
            gemini.questions.clear()
            start = len(stick.trace)
            await stick.ask(spoken + audio.silence(0.1))

            trace = stick.trace[start:]
            sent_at = min(at for at, key, _ in trace if key == "burst")
            require((sent_at - trace[0][0] > _JOIN_SECONDS - 0.1, "the link was late"))
            received = b"".join(question.audio for question in gemini.questions)
            losses.append(lost_ms(spoken, received))
            cut = from_first_sound(received)[len(audio.silence(_CUT_MS / 1000)) :]
            controls.append(lost_ms(spoken, cut))
    require((min(controls) > 0, "a cut is noticed"))
    return [
        Figure("lost_ms", max(losses), 0),
        Figure(f"lost_ms_if_{_CUT_MS}_ms_are_cut", min(controls)),
    ]


def _measure_underruns(folder, reply):
    player = build_player(folder)
    chance = random.Random(0)
    lengths = [chance.randint(500, 15_000) for _ in range(_ANSWERS - 1)]
    underruns = count_underruns(
        player, reply, [*lengths, _LONGEST_ANSWER_MS], _JITTER_MS
    )
    control = count_underruns(player, reply, lengths[:_BAD_ANSWERS], _BAD_JITTER_MS)
    require((control > 0, "a gap is noticed"))
    return [
        Figure("underruns", underruns, 0),
        Figure(f"underruns_if_{_BAD_JITTER_MS}_ms_late", control),
    ]


async def measure(folder, speech):
    figures = await _measure_loss(folder, speech)
    progress(f"Playing {_ANSWERS} answers")
    reply = await speech.speak(LONG_ANSWER, audio.ANSWER_RATE)
    return figures + await asyncio.to_thread(_measure_underruns, folder, reply)
