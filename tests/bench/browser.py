"""What the card adds to the standard turn."""

from statistics import median

from tests.rig import audio
from tests.rig.browser import run_browser
from tests.rig.command import progress
from tests.rig.dashboard import CARD, show_cards
from tests.standins.gemini import Answer

from .figures import Figure
from .scene import require, run_online_home, speak
from .turn import (
    ANSWER,
    ANSWER_SECONDS,
    QUESTION,
    QUESTION_SECONDS,
    ROUNDS,
    run_floor,
)

CONDITIONS = f"medians of {ROUNDS} turns in Chromium, with stand-ins for the services"


async def _take_turn(tab, gemini, *, continued):
    """Return the milliseconds from the release to the first audio in the page."""
    await tab.press()
    await tab.has_sent(QUESTION_SECONDS)
    await tab.release()
    await tab.reaches("over")
    played = audio.duration(await tab.played(), audio.ANSWER_RATE)
    caption = await tab.card.locator(".caption").text_content()
    require(
        (caption.strip() == ANSWER, "the captions were the answer"),
        (played >= ANSWER_SECONDS, "all of the answer was played"),
        (bool(gemini.questions[-1].history) == continued, "context was right"),
    )
    return await tab.probe("firstAudioAt") - await tab.probe("releasedAt")


async def _end_conversation(hass):
    """Only a long pause, or forgetting something, starts a new conversation."""
    await hass.command("kai/memory/add", text="This is to be forgotten.")
    async with hass.connect() as connection:
        await connection.command("kai/subscribe")
        (fact,) = (await anext(connection.events()))["memory"]
    await hass.command("kai/memory/forget", entry=fact["id"])


async def measure(folder, speech):
    question = await speak(speech, QUESTION, QUESTION_SECONDS, audio.QUESTION_RATE)
    reply = await speak(speech, ANSWER, ANSWER_SECONDS, audio.ANSWER_RATE)

    async with (
        run_online_home(folder, speech) as (home, gemini),
        run_floor(folder, gemini, question) as take_floor_turn,
        run_browser(folder, home.hass) as browser,
    ):
        gemini.unscripted = Answer(heard=QUESTION, said=ANSWER, speech=reply)
        browser.load_microphone(question)
        await show_cards(home.hass, CARD)
        async with browser.tab() as tab:
            # These two warm both sides up.
            await take_floor_turn()
            await _take_turn(tab, gemini, continued=False)
            rounds = []
            for number in range(1, ROUNDS + 1):
                progress(f"Round {number} of {ROUNDS}")
                await _end_conversation(home.hass)
                new = await _take_turn(tab, gemini, continued=False)
                floor = (await take_floor_turn()).packet_ms
                continued = await _take_turn(tab, gemini, continued=True)
                rounds.append((floor, new, continued))

    floor, new, continued = map(median, zip(*rounds, strict=True))
    return [
        Figure("extra_ms", max(new, continued) - floor, 20),
        Figure("browser_floor_ms", floor),
        Figure("browser_new_ms", new),
        Figure("browser_continued_ms", continued),
    ]
