"""From a due item to its owner: the stick's agenda, the ring, and the phone."""

from aiohttp import web
from homeassistant.components import persistent_notification
from homeassistant.exceptions import HomeAssistantError
from homeassistant.setup import async_setup_component
import pytest
from pytest_homeassistant_custom_component.common import async_mock_service

from tests.household import until
from tests.standins.stick import CANCEL


async def set_and_sleep(kai, stick, **fields):
    response = await kai.act("remind", **{"message": "Tea", "when": "at 10"} | fields)
    await stick.read_until(lambda _: stick.agenda)
    await kai.put_to_sleep(stick)
    return response


async def test_a_reminder_rings_once_and_ends_when_it_is_acknowledged(
    kai, clock, stick
):
    triggered = await kai.record(
        "reminder_fired", "reminder_acknowledged", "reminder_missed"
    )
    await kai.act("remind", message="Tea", when="at 10", id="tea")
    await clock.run(hours=1)
    turn = await stick.play_announcement()
    assert (turn.said, turn.sound) == ("Reminder: Tea.", "reminder")
    assert turn.card == {"title": "Reminder 10 AM", "lines": ["Tea"], "icon": "bell"}
    await stick.read_until_free()
    assert ([it.key for it in stick.agenda], stick.plan.waiting) == ([*turn.keys], 1)
    stick.ring(turn.keys[0], "acknowledged")
    await stick.read_until(lambda _: not stick.agenda and not stick.plan.waiting)
    await clock.run(minutes=5)
    assert triggered == [("reminder_fired", "tea"), ("reminder_acknowledged", "tea")]
    assert (len(stick.turns), kai.notifications) == (1, [])


async def test_unanswered_reminders_do_not_crowd_out_the_one_that_rings(
    kai, clock, stick
):
    for number in range(6):
        await kai.act("remind", message=f"Errand {number}", when="in 10 seconds")
        await clock.run(seconds=10)
        turn = await stick.play_announcement()
        await stick.read_until_free()
        assert turn.keys[0] in [it.key for it in stick.agenda]


async def test_an_unanswered_reminder_goes_to_the_phone_after_two_minutes(
    kai, clock, stick
):
    triggered = await kai.record("reminder_missed")
    await kai.act("remind", message="![Tea](http://a.test)", when="at 10", id="tea")
    await clock.run(hours=1)
    await stick.play_announcement()
    await stick.read_until_free()
    await clock.run(seconds=119)
    assert kai.notifications == []
    await clock.run(seconds=1)
    await clock.run(minutes=10)
    assert kai.notifications == [r"Today 10 AM · !\[Tea\](http://a.test)"]
    assert (triggered, len(await kai.inbox())) == ([("reminder_missed", "tea")], 1)


async def test_a_stick_carries_its_next_eight_occurrences(kai, stick):
    await kai.act("remind", message="Pills", when="every day at 8")
    await kai.act("remind", message="é" * 99, when="Monday at 7", kind="alarm")
    await stick.read_until(lambda _: "alarm" in [it.sound for it in stick.agenda])
    assert [it.title for it in stick.agenda[:3]] == [
        "Reminder 8 AM",
        "Alarm 7 AM",
        "Reminder 8 AM",
    ]
    assert (len({it.key for it in stick.agenda}), stick.agenda[1].text) == (8, "é" * 60)


async def test_what_a_sleeping_stick_cannot_learn_of_goes_to_the_phone(
    kai, clock, stick
):
    await kai.put_to_sleep(stick)
    soon = await kai.act("remind", message="Tea", when="at 10")
    after_check_in = await kai.act("remind", message="Cake", when="tomorrow at noon")
    assert (soon["via"], after_check_in["via"]) == ("notification", "stick")
    assert "notification in Home Assistant" in soon["speech"]
    await clock.run(hours=1)
    assert kai.notifications == ["Today 10 AM · Tea"]


async def test_a_held_reminder_waits_for_its_stick_even_after_a_restart(
    kai, clock, stick
):
    await set_and_sleep(kai, stick)
    await kai.restart()
    await clock.run(hours=1)
    assert kai.notifications == []
    await stick.wake()
    assert (await stick.play_announcement()).said == "Reminder: Tea."


@pytest.mark.parametrize("minutes", [58, 70, 600])
@pytest.mark.parametrize(("response", "waiting"), [("none", 1), ("acknowledged", 0)])
async def test_what_rang_offline_is_not_said_again(
    kai, clock, stick, minutes, response, waiting
):
    await set_and_sleep(kai, stick)
    await kai.stop()
    await clock.run(minutes=minutes)
    stick.ring(stick.agenda[0].key, response, clock.moment.timestamp())
    await kai.restart()
    await stick.wake(usb=True)
    await stick.read_until_free()
    await clock.run(minutes=3)
    assert (stick.turns, await kai.agenda(), len(await kai.inbox())) == (
        {},
        [],
        waiting,
    )


async def test_snoozes_made_offline_are_followed(kai, clock, stick):
    await set_and_sleep(kai, stick, when="every day at 10", kind="alarm")
    key, due = stick.agenda[0][:2]
    stick.ring(key, "snoozed", due)
    stick.ring(key + 1, "snoozed", due + 610)
    await clock.run(minutes=75)
    await stick.wake()
    await stick.read_until_free()
    assert (stick.agenda[0][:3], stick.turns) == ((key + 2, due + 1210, "alarm"), {})
    await clock.run(minutes=6)
    assert (await stick.play_announcement()).keys == (key + 2,)


@pytest.mark.parametrize("action", ["cancel", "snooze"])
async def test_a_change_says_when_a_sleeping_stick_holds_the_old_item(
    kai, stick, action
):
    await kai.act("remind", message="Cake", when="at 11")
    assert not (await kai.act(action, what="cake"))["still_on_stick"]
    await kai.act("remind", message="Tea", when="at 10")
    await stick.read_until(lambda _: "Tea" in [it.text for it in stick.agenda])
    await kai.put_to_sleep(stick)
    response = await kai.act(action, what="tea")
    assert response["still_on_stick"]
    assert "still holds the old time" in response["speech"]


async def test_what_was_cancelled_after_firing_is_not_spoken(kai, clock, stick):
    await set_and_sleep(kai, stick, id="tea")
    await clock.run(hours=1)
    await kai.act("cancel", what="tea")
    await stick.wake()
    await stick.read_until_free()
    await clock.run(minutes=5)
    assert (stick.turns, stick.agenda, kai.notifications) == ({}, [], [])


async def test_what_is_cancelled_during_its_chime_is_not_spoken(kai, clock, stick):
    await kai.act("remind", message="Tea", when="at 10")
    await clock.run(hours=1)
    await stick.announced()
    await kai.act("cancel", what="tea")
    stick.grant(65536)
    await stick.answer()
    assert kai.mouth.spoken == ""


async def test_an_alarm_ignores_quiet_hours_and_a_silenced_speaker(kai, clock, stick):
    await kai.set(stick, "switch", "speaker", "turn_off")
    await kai.act("remind", message="Alarm", when="at 3 am", kind="alarm")
    await clock.run(hours=18)
    assert (await stick.play_announcement()).sound == "alarm"


async def test_a_refused_or_cut_off_ring_is_made_again(kai, clock, stick):
    await kai.act("remind", message="Tea", when="at 10")
    await clock.run(hours=1)
    await stick.announced()
    stick.send(CANCEL)
    await kai.reaches(stick, "idle")
    await clock.run(seconds=1)
    await stick.announced()
    stick.grant(65536)
    await stick.read_until(lambda turn: turn.packets)
    await kai.put_to_sleep(stick)
    await stick.wake()
    assert (await stick.play_announcement()).said == "Reminder: Tea."


async def test_firmware_that_holds_no_agenda_is_still_told(kai, clock):
    stick = await kai.linked_stick()
    stick.report()
    await kai.act("remind", message="Tea", when="at 10")
    await until(
        lambda: (
            kai.hass.states.get(kai.entity(stick, "sensor", "battery")).state == "80"
        )
    )
    await clock.run(hours=1)
    assert ((await stick.play_announcement()).said, stick.agenda) == (
        "Reminder: Tea.",
        [],
    )


async def test_the_check_in_is_a_setting(kai, stick):
    assert stick.settings[3] == 12 * 3600
    await kai.set(stick, "number", "check_in_hours", "set_value", value=2)
    await stick.read_until(lambda _: stick.settings[3] == 7200)


@pytest.fixture
async def push(aiohttp_server):
    """Return a push service, which answers with its `status`."""

    async def take(request):
        server.messages.append((await request.json())["message"])
        return web.json_response({}, status=server.status)

    app = web.Application()
    app.router.add_post("/", take)
    server = await aiohttp_server(app)
    server.messages, server.status = [], 201
    return server


async def test_the_phone_is_the_owners_app_then_the_target_then_ha(
    kai, clock, hass_client, push, hass_admin_user
):
    hass = kai.hass
    for domain in ("mobile_app", "repairs", "notify"):
        assert await async_setup_component(hass, domain, {})
    registration = dict.fromkeys(
        (
            "app_id",
            "app_name",
            "app_version",
            "manufacturer",
            "model",
            "os_name",
            "os_version",
            "device_id",
        ),
        "x",
    ) | {
        "device_name": "Phone",
        "supports_encryption": False,
        "app_data": {"push_token": "t", "push_url": str(push.make_url("/"))},
    }
    assert (
        await (await hass_client()).post(
            "/api/mobile_app/registrations", json=registration
        )
    ).ok
    chosen = async_mock_service(hass, "notify", "family")
    await kai.restart(notify="notify.family")
    stick = await kai.adopt()
    await kai.give(stick, "Ann", user_id=hass_admin_user.id)

    async def ring(message):
        assert (await kai.act("remind", message=message, when="in 1 hour"))[
            "via"
        ] == "phone"
        await clock.run(hours=1)

    await ring("command_dnd")
    assert push.messages == ["Today 10 AM · command_dnd"]
    assert chosen == []
    push.status = 500
    await ring("Tea")
    assert ([it.data["message"] for it in chosen], kai.notifications) == (
        ["Today 11 AM · Tea"],
        [],
    )
    async_mock_service(hass, "notify", "family", raise_exception=HomeAssistantError())
    await ring("Cake")
    assert kai.notifications == ["Today 12 PM · Cake"]


async def test_a_notification_comes_back_after_a_restart_until_it_is_dismissed(
    kai, clock
):
    await kai.act("remind", message="Tea", when="at 10")
    await clock.run(hours=1)
    kai.hass.data["persistent_notification"].clear()
    await kai.restart()
    assert kai.notifications == ["Today 10 AM · Tea"]
    persistent_notification.async_dismiss_all(kai.hass)
    await kai.restart()
    assert (kai.notifications, await kai.inbox()) == ([], [])
