"""Setting, listing, cancelling and putting off, by action."""

from datetime import timedelta

from homeassistant.exceptions import ServiceValidationError
from homeassistant.util import dt as dt_util
import pytest

from custom_components.kai.agenda import book


@pytest.mark.parametrize(
    ("fields", "due", "speech"),
    [
        ({"when": "at 3"}, "01-02T15:00", 'the reminder "Tea" for today at 3 PM.'),
        ({"when": "March 3"}, "03-03T09:00", "for Wednesday, March 3 at 9 AM."),
        ({"when": "1:30:00"}, "01-02T10:30", "today at 10:30 AM."),
        ({"when": "01:30:00"}, "01-03T01:30", "tomorrow at 1:30 AM."),
        ({"when": "Monday and Wednesday at 7"}, "01-04T07:00", "every Monday and"),
        ({"when": {"minutes": 90}}, "01-02T10:30", "today at 10:30 AM."),
        ({"when": timedelta(hours=2)}, "01-02T11:00", "today at 11 AM."),
        ({"when": "2027-01-03T08:00:00+00:00"}, "01-03T00:00", "tomorrow at 12 AM."),
        (
            {"when": "every weekday at 6:30", "kind": "alarm"},
            "01-04T06:30",
            "for every weekday, starting Monday at 6:30 AM.",
        ),
        (
            {"when": "the first Monday of the month"},
            "01-04T09:00",
            "for every month on the first Monday, starting Monday at 9 AM.",
        ),
        ({"when": "every other Friday until May"}, "01-08T09:00", "2 weeks on Friday"),
        ({"when": "every 2 hours"}, "01-02T11:00", "for every 2 hours, starting"),
        (
            {"when": "00:10:00", "kind": "timer"},
            "01-02T09:10",
            'the timer "Tea" for 10 minutes. It rings today at 9:10 AM.',
        ),
    ],
)
async def test_what_was_stored_is_read_back(kai, stick, fields, due, speech):
    response = await kai.act("remind", message="Tea", **fields)
    assert response["due"] == f"2027-{due}:00-08:00"
    assert speech in response["speech"]
    assert "for on " not in response["speech"]
    assert response["repeats"] == ("every" in response["speech"])
    assert response["via"] == "stick"
    (item,) = await kai.agenda()
    assert (item["id"], item["due"]) == (response["id"], response["due"])


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"when": "yesterday at noon"}, "in the past"),
        ({"when": "tomorrow at 5"}, '"5" is ambiguous'),
        ({"when": "at teatime"}, 'don\'t understand "teatime"'),
        ({"when": "February 30"}, "no such date"),
        ({"when": "Monday January 5"}, "don't agree"),
        ({"when": "every 5 seconds"}, "once a minute"),
        ({"when": "in 90 years"}, "25 years"),
        ({"when": "10", "kind": "timer"}, "ambiguous"),
        ({"when": "for 1:30", "kind": "timer"}, "ambiguous"),
        ({"when": {"days": 1e12}}, "not valid"),
        ({"when": "at 3", "kind": "siren"}, "not valid"),
        ({"when": "at 3", "message": "x" * 2001}, "2,000 characters"),
        ({"when": "at 3", "message": " "}, "not valid"),
        ({"when": "at 3", "device_id": "toaster"}, "not a Kai stick"),
    ],
)
async def test_a_bad_request_names_its_cause_and_stores_nothing(kai, fields, cause):
    with pytest.raises(ServiceValidationError, match=cause):
        await kai.act("remind", **{"message": "Tea"} | fields)
    assert await kai.agenda() == []


async def test_a_message_is_kept_exactly_through_a_restart(kai):
    message = "薬を飲む 💊 {{ 6 * 7 }} {x}\n‌می‌خواهم <b>"
    await kai.act("remind", message=message, when="at 3")
    await kai.restart()
    assert [it["message"] for it in await kai.agenda()] == [message]


async def test_an_id_replaces_even_when_the_agenda_is_full(kai, monkeypatch):
    monkeypatch.setattr(book, "MAX_ITEMS", 1)
    await kai.act("remind", message="Tea", when="at 3", id="tea")
    with pytest.raises(ServiceValidationError, match="already has 1 items"):
        await kai.act("remind", message="Cake", when="at 4")
    await kai.act("remind", message="Coffee", when="at 4", id="tea")
    assert [(it["id"], it["message"]) for it in await kai.agenda()] == [
        ("tea", "Coffee")
    ]


@pytest.fixture
async def busy(kai, clock):
    for name, kind, message, when in (
        ("mum", "reminder", "Call Mum", "at 3"),
        ("dentist", "reminder", "call the dentist", "Friday at 10"),
        ("wind", "reminder", "wind the watch", "tomorrow at 8"),
        ("medicine", "reminder", "薬を飲む", "tonight at 9"),
        ("early", "alarm", "Alarm", "every weekday at 6:30"),
        ("late", "alarm", "Alarm", "tomorrow at 8:15"),
        ("pasta", "timer", "pasta", "11 minutes"),
        ("plain", "timer", "Timer", "1 hour"),
    ):
        clock.moment += timedelta(milliseconds=1)
        await kai.act("remind", id=name, kind=kind, message=message, when=when)
    return kai


@pytest.mark.parametrize(
    ("what", "gone"),
    [
        ("mum", "mum"),
        ("the reminder about calling MUM.", "mum"),
        ("Friday's reminder", "dentist"),
        ("the 3 o'clock reminder", "mum"),
        ("the reminder to wind the watch", "wind"),
        ("薬", "medicine"),
        ("my 6:30 alarm", "early"),
        ("the six thirty a.m. alarm", "early"),
        ("the weekday alarm", "early"),
        ("my last reminder", "medicine"),
        ("tomorrow's alarm", "late"),
        ("my next alarm", "late"),
        ("the pasta timer", "pasta"),
        ("the one hour timer", "plain"),
        ("the 60 minute timer", "plain"),
        ("all my timers", "pasta plain"),
        ("both alarms", "early late"),
    ],
)
async def test_words_cancel_what_they_mean_and_no_more(busy, what, gone):
    before = {it["id"] for it in await busy.agenda()}
    response = await busy.act("cancel", what=what)
    assert {it["id"] for it in response["cancelled"]} == set(gone.split())
    assert {it["id"] for it in await busy.agenda()} == before - set(gone.split())


@pytest.mark.parametrize(
    ("what", "cause"),
    [
        ("my alarm", "2 match. Which do you mean: the alarm tomorrow at 8:15 AM or"),
        ("call", "2 match"),
        ("the", "can't find"),
        ("🍕", "can't find"),
        ("my 7 o'clock alarm", "can't find"),
        ("the rice timer", "can't find"),
        ("the pasta alarm", "can't find"),
    ],
)
async def test_words_that_mean_two_or_none_cancel_nothing(busy, what, cause):
    with pytest.raises(ServiceValidationError, match=cause):
        await busy.act("cancel", what=what)
    assert len(await busy.agenda()) == 8


async def test_nobody_touches_or_sees_another_persons(kai):
    ann, bob, hall = [await kai.adopt() for _ in range(3)]
    await kai.give(ann, "Ann")
    await kai.give(bob, "Bob")
    alarm = {"message": "Alarm", "when": "tomorrow at 7", "kind": "alarm"}
    anns = await kai.act("remind", device_id=ann.device_id, **alarm)
    for other in (bob, hall):
        for action in ("cancel", "snooze"):
            for what in ("my alarm", "all alarms", anns["id"]):
                with pytest.raises(ServiceValidationError, match="can't find"):
                    await kai.act(action, what=what, device_id=other.device_id)
        assert await kai.agenda(device_id=other.device_id) == []
    await kai.act("remind", device_id=bob.device_id, **alarm)
    assert len(await kai.agenda()) == 2
    await kai.act(
        "remind", message="Buy washer fluid", when="at 3", device_id=bob.device_id
    )
    with pytest.raises(ServiceValidationError, match="can't find"):
        await kai.act("cancel", what="washer")
    await kai.act("cancel", what="washer", device_id=bob.device_id)
    await kai.give(ann, "Bob")
    await kai.act("cancel", what="all alarms", device_id=ann.device_id)
    assert [it["id"] for it in await kai.agenda()] == [anns["id"]]


async def test_an_item_keeps_its_stick_until_that_is_deleted(kai):
    first, second = await kai.adopt(), await kai.adopt()
    await kai.act("remind", message="Tea", when="at 3")
    await kai.restart(default_stick=second.device_id)
    await kai.act("remind", message="Cake", when="at 4")
    sticks = [first.device_id, second.device_id]
    assert [it["device_id"] for it in await kai.agenda()] == sticks
    await kai.hass.config_entries.async_remove(first.entry.entry_id)
    await kai.hass.async_block_till_done()
    assert {it["device_id"] for it in await kai.agenda()} == {second.device_id}


async def test_a_persons_item_is_never_rerouted_to_anothers_stick(kai):
    ann, bob = await kai.adopt(), await kai.adopt()
    await kai.give(ann, "Ann")
    await kai.give(bob, "Bob")
    await kai.act("remind", message="Tea", when="at 3", device_id=ann.device_id)
    await kai.hass.config_entries.async_remove(ann.entry.entry_id)
    await kai.hass.async_block_till_done()
    (item,) = await kai.agenda()
    assert (item["device_id"], item["via"]) == (None, "notification")


@pytest.mark.parametrize(
    ("when", "due"),
    [
        (None, "15:10"),
        ("20 minutes", "15:20"),
        ("in 2 hours", "11:00"),
        ("at 4", "16:00"),
    ],
)
async def test_what_is_still_to_come_can_be_put_off(kai, when, due):
    await kai.act("remind", message="Tea", when="at 3", id="tea")
    response = await kai.act("snooze", what="tea", when=when)
    assert [it["due"] for it in (response, *await kai.agenda())] == [
        f"2027-01-02T{due}:00-08:00"
    ] * 2


async def test_putting_off_a_repeat_moves_one_occurrence(kai):
    await kai.act("remind", message="Pills", when="every day at 10", id="pills")
    await kai.act("snooze", what="pills", when="1 hour")
    assert [it["due"][5:16] for it in await kai.agenda()] == [
        "01-02T11:00",
        "01-03T10:00",
    ]
    await kai.act("cancel", what="pills")
    assert await kai.agenda() == []


async def test_a_paused_timer_keeps_its_time_through_a_restart(kai, clock):
    await kai.act("remind", message="Timer", when="10 minutes", kind="timer")
    await clock.run(minutes=4)
    await kai.act("adjust_timer", change="pause")
    await clock.run(hours=2)
    await kai.restart()
    await kai.act("adjust_timer", change="add", amount="90 seconds")
    resumed = await kai.act("adjust_timer", change="resume")
    assert resumed["due"] == "2027-01-02T11:11:30-08:00"
    assert "7 minutes and 30 seconds left" in resumed["speech"]


async def test_the_calendar_and_the_sensor_follow_the_agenda(kai):
    async def calendar(action, **fields):
        return await kai.hass.services.async_call(
            "calendar",
            action,
            {"entity_id": "calendar.kai_agenda", **fields},
            blocking=True,
            return_response=action == "get_events",
        )

    assert kai.hass.states.get("sensor.kai_next_on_the_agenda").state == "unknown"
    await kai.act("remind", message="Pills", when="every day at 8")
    await calendar("create_event", summary="Tea", **{"in": {"days": 1}})
    await kai.act("remind", message="Cake", when="at 3")
    sensor = kai.hass.states.get("sensor.kai_next_on_the_agenda")
    assert (sensor.state, sensor.attributes["message"]) == (
        "2027-01-02T23:00:00+00:00",
        "Cake",
    )
    found = await calendar(
        "get_events",
        start_date_time="2027-01-03 08:30",
        end_date_time="2027-01-05 00:00",
    )
    assert [
        (it["start"][5:16], it["summary"])
        for it in found["calendar.kai_agenda"]["events"]
    ] == [
        ("01-03T09:00", "Tea"),
        ("01-04T08:00", "Pills"),
    ]


async def held(stick):
    """Return the day and hour of what a stick is given to ring, as it wakes."""
    await (await stick.wake()).read_until_free()
    moments = (
        dt_util.as_local(dt_util.utc_from_timestamp(it.due)) for it in stick.agenda
    )
    return [f"{moment:%a %H:%M}" for moment in moments][:4]


@pytest.mark.parametrize(
    ("sentences", "rings"),
    [
        (
            ["Turn off my alarm for Monday"],
            "Tue 06:30, Wed 06:30, Thu 06:30, Fri 06:30",
        ),
        (["Skip Tuesday's alarm"], "Mon 06:30, Wed 06:30, Thu 06:30, Fri 06:30"),
        (["Turn off the alarm"], "Mon 06:30, Tue 06:30, Wed 06:30, Thu 06:30"),
        (
            ["Turn on the kitchen light", "Cancel that"],
            "Mon 06:30, Tue 06:30, Wed 06:30, Thu 06:30",
        ),
        (
            ["Remind me to run at 3", "Cancel that"],
            "Mon 06:30, Tue 06:30, Wed 06:30, Thu 06:30",
        ),
        (
            ["Snooze my 6.30 alarm until 7"],
            "Mon 07:00, Tue 06:30, Wed 06:30, Thu 06:30",
        ),
        (
            ["Change Wednesday's alarm to 6"],
            "Mon 06:30, Tue 06:30, Wed 06:00, Thu 06:30",
        ),
        (["Move my alarm to tomorrow"], "Sun 06:30, Tue 06:30, Wed 06:30, Thu 06:30"),
        (["Snooze my alarm"] * 2, "Mon 06:50, Tue 06:30, Wed 06:30, Thu 06:30"),
    ],
)
async def test_one_occurrence_changes_and_the_repeat_goes_on(
    kai, clock, stick, sentences, rings
):
    alarm = {"message": "Alarm", "when": "every weekday at 6:30", "kind": "alarm"}
    await kai.act("remind", id="work", **alarm)
    for sentence in sentences:
        clock.moment += timedelta(seconds=1)
        await kai.type(sentence, "chat", stick.device_id)
    await kai.restart()
    # As an automation does when it runs again.
    await kai.act("remind", id="work", **alarm)
    assert await held(stick) == rings.split(", ")


async def test_the_calendar_deletes_one_occurrence_or_the_rest(
    kai, stick, hass_ws_client
):
    await kai.act("remind", message="Pills", when="every day at 8", id="pills")
    client = await hass_ws_client()
    for day, more, rings in (
        (4, {}, ["Sun 08:00", "Tue 08:00", "Wed 08:00", "Thu 08:00"]),
        (6, {"recurrence_range": "THISANDFUTURE"}, ["Sun 08:00", "Tue 08:00"]),
    ):
        fields = {
            "uid": "pills",
            "recurrence_id": f"2027-01-0{day}T16:00:00+00:00",
            **more,
        }
        await client.send_json_auto_id(
            {
                "type": "calendar/event/delete",
                "entity_id": "calendar.kai_agenda",
                **fields,
            }
        )
        assert (await client.receive_json())["success"]
        assert await held(stick) == rings


async def test_a_search_that_finds_nothing_says_what_was_sought(kai):
    found = await kai.act("list_agenda", what="dentist")
    assert (found["items"], "dentist" in found["speech"]) == ([], True)
