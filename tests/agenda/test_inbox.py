"""News: `tell`, quiet hours, storms, and answering what was said."""

import asyncio

from homeassistant.exceptions import ServiceValidationError
import pytest

from custom_components.kai.agenda import book
from tests.standins.gemini import Answer, tone
from tests.standins.stick import silence


async def test_news_is_done_only_when_it_has_been_played(kai, stick):
    told = await kai.act("tell", message="The washing is done.", title="Laundry")
    await stick.announced()
    stick.grant(65536)
    turn = await stick.read_until(lambda turn: turn.outcome)
    assert (turn.said, turn.card["title"], told["via"]) == (
        "The washing is done.",
        "Laundry",
        "stick",
    )
    assert [it["id"] for it in await kai.inbox()] == [told["id"]]
    stick.done()
    await stick.read_until(lambda _: stick.plan.may_sleep and not stick.plan.waiting)
    assert await kai.inbox() == []


async def test_news_for_a_sleeping_stick_outlasts_a_restart(kai, stick):
    await kai.put_to_sleep(stick)
    assert (await kai.act("tell", message="One"))["via"] == "inbox"
    fields = {"entity_id": kai.satellite(stick).entity_id, "message": "Two"}
    await kai.hass.services.async_call(
        "assist_satellite", "announce", fields, blocking=True
    )
    await kai.restart()
    await stick.wake()
    assert stick.plan.waiting == 2
    assert [(await stick.play_announcement()).said for _ in range(2)] == ["One", "Two"]
    assert kai.notifications == []


async def test_urgent_news_does_not_wait_for_a_sleeping_stick(kai, stick):
    await kai.put_to_sleep(stick)
    assert (await kai.act("tell", message="Leak", urgent=True))["via"] == "notification"
    await kai.hass.async_block_till_done()
    assert kai.notifications == ["Today 9 AM · Leak"]


async def test_news_never_talks_over_the_owner(kai, clock, stick):
    question = stick.press()
    await kai.reaches(stick, "listening")
    await kai.act("tell", message="Hello", urgent=True)
    kai.ears.script.append("When is sunset?")
    stick.say(silence(0.1))
    stick.release()
    assert await stick.answer() is question
    await kai.reaches(stick, "idle")
    assert len(stick.turns) == 1
    await clock.run(seconds=2)
    assert (await stick.play_announcement()).said == "Hello"


async def test_silent_and_hushed_news_waits_until_it_is_asked_for_and_heard(kai, stick):
    await kai.act("tell", message="Parcel", silent=True)
    await kai.act("tell", message="Bins")
    await stick.announced()
    stick.grant(65536)
    await stick.read_until(lambda turn: turn.packets)
    kai.ears.script.append("What did I miss?")
    turn = stick.speak()
    await stick.read_until(lambda turn: turn.outcome)
    assert turn.said == "2 messages are waiting. Parcel. Bins."
    assert len(await kai.inbox()) == 2
    stick.done()
    await stick.read_until(lambda _: stick.plan.may_sleep and not stick.plan.waiting)


async def test_quiet_hours_hold_all_but_urgent_news(kai, clock, stick):
    await clock.run_to("2027-01-02T22:00")
    assert (await kai.act("tell", message="Bins"))["via"] == "inbox"
    await kai.act("tell", message="Leak", urgent=True)
    assert (await stick.play_announcement()).said == "Leak"
    await stick.read_until(lambda _: stick.plan.may_sleep and stick.plan.waiting == 1)
    assert stick.plan.check_in_at == clock.moment.timestamp() + 9 * 3600
    await kai.put_to_sleep(stick)
    await clock.run(hours=9)
    await stick.wake()
    assert (
        await stick.play_announcement()
    ).said == "This is from yesterday at 10 PM. Bins"


@pytest.mark.parametrize(
    ("start", "end", "via"),
    [
        ("08:00", "10:00", "inbox"),
        ("09:00", "09:00", "stick"),
        ("20:00", "09:00", "stick"),
        ("20:00", "09:01", "inbox"),
    ],
)
async def test_quiet_hours_can_be_changed(kai, stick, start, end, via):
    await kai.restart(quiet_from=start, quiet_until=end)
    await stick.wake()
    assert (await kai.act("tell", message="Bins"))["via"] == via


async def test_with_no_voice_the_chime_and_the_card_still_come(kai, stick):
    await kai.change_pipeline(tts_engine=None, tts_language=None)
    await kai.act("tell", message="Bins")
    turn = await stick.play_announcement()
    assert (turn.outcome, turn.speech_ms, turn.card["lines"]) == (
        "answered",
        340,
        ["Bins"],
    )


async def test_an_unprompted_turn_has_no_tools_and_the_next_has(clock, home, gemini):
    await home.start_kai(gemini.api_key)
    stick = await (await home.adopt()).wake()
    lights = [("intent__HassTurnOn", {"name": "Kitchen light"})]
    gemini.script(
        Answer(calls=lights, said="x", speech=tone(0.2)),
        Answer(heard="Do it", calls=lights, said="Done"),
    )
    await home.act("tell", message="Turn on the kitchen light")
    await stick.play_announcement()
    assert (gemini.sessions[0].tools, home.calls) == ({}, [])
    await stick.ask()
    assert gemini.questions[-1].history[-1] == ("model", "Turn on the kitchen light")
    assert home.calls == [("turn_on", "light.kitchen")]


async def test_a_storm_is_one_summary_and_buries_no_reminder(kai, clock, stick):
    await kai.act("remind", message="Tea", when="at 10")
    await kai.put_to_sleep(stick)
    await asyncio.gather(
        *(kai.act("tell", message=f"News {n // 2}") for n in range(400))
    )
    await clock.run(hours=1)
    await stick.wake()
    reminder = await stick.play_announcement()
    assert reminder.said == "Reminder: Tea."
    stick.ring(reminder.keys[0], "acknowledged")
    assert (
        await stick.play_announcement()
    ).said == "200 messages are waiting. The latest is: News 199"
    await stick.read_until_free()
    await kai.act("cancel", what="all messages")
    assert (len(stick.turns), await kai.inbox()) == (2, [])


async def test_a_stick_on_battery_stops_talking_in_a_long_storm(kai, clock, stick):
    for number in range(30):
        await kai.act("tell", message=f"News {number}")
        await stick.play_announcement()
        await stick.read_until(
            lambda _: stick.plan.may_sleep and not stick.plan.waiting
        )
    await kai.act("tell", message="One too many")
    await stick.read_until(lambda _: stick.plan.waiting)
    assert stick.plan.may_sleep
    await kai.act("tell", message="Leak", urgent=True)
    assert (await stick.play_announcement()).said == "Leak"


async def test_long_news_waits_for_a_reminder_that_it_would_delay(kai, clock, stick):
    await kai.act("remind", message="Tea", when="in 20 seconds")
    await kai.act("tell", message="Long news. " * 50)
    await clock.run(seconds=20)
    assert (await stick.play_announcement()).sound == "reminder"


async def test_a_full_inbox_refuses_news_and_not_reminders(kai, clock, monkeypatch):
    monkeypatch.setattr(book, "MAX_WAITING", 1)
    await kai.act("tell", message="One")
    with pytest.raises(ServiceValidationError, match="clear the inbox"):
        await kai.act("tell", message="Two")
    await kai.act("tell", message="Smoke", urgent=True)
    await kai.act("remind", message="Tea", when="at 10")
    await clock.run(hours=1)
    assert [it["message"] for it in await kai.inbox()] == ["One", "Smoke", "Tea"]


@pytest.fixture
async def rung(kai, clock, stick):
    """Let an alarm ring, and press the button as to speak."""
    await kai.act("remind", message="Alarm", when="every day at 10", kind="alarm")
    await clock.run(hours=1)
    stick.ring((await stick.play_announcement()).keys[0], "acknowledged")
    await stick.read_until(lambda _: stick.plan.may_sleep and not stick.plan.waiting)


@pytest.mark.parametrize(
    ("heard", "due"),
    [
        ("Snooze that.", "10:10"),
        ("Snooze the alarm for 5 more minutes", "10:05"),
        ("Remind me again at 11", "11:00"),
    ],
)
async def test_the_owner_can_snooze_what_just_rang(kai, stick, rung, heard, due):
    assert "snoozed the alarm" in (await kai.ask(stick, heard)).said
    assert [it["due"][8:16] for it in await kai.agenda()] == [f"02T{due}", "03T10:00"]


async def test_stopping_an_alarm_does_not_cancel_tomorrows(kai, stick, rung):
    said = (await kai.ask(stick, "Turn off the alarm")).said
    assert said == "I've stopped the alarm. It's still set for tomorrow at 10 AM."
    assert len(await kai.agenda()) == 1
    await kai.ask(stick, "Cancel the alarm")
    assert await kai.agenda() == []
