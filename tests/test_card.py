"""The dashboard card's commands, used as the card uses them."""

import asyncio
from base64 import b64decode
from datetime import datetime
from pathlib import Path
import re
import struct

from homeassistant.auth.const import GROUP_ID_READ_ONLY, GROUP_ID_USER
from homeassistant.components.frontend import DATA_EXTRA_MODULE_URL
import pytest
from pytest_homeassistant_custom_component.common import CLIENT_ID

from custom_components.kai import dashboard, overview
from custom_components.kai.base.card import Icon
from custom_components.kai.voice import browsers, turn as turn_module
from tests.household import until
from tests.standins import stick as wire

FRONTEND = Path(dashboard.__file__).with_name("frontend")
CHANGES = {
    "turn": {"credit": 0},
    "inbox/read": {"entry": "1"},
    "inbox/read_all": {},
    "inbox/snooze": {"entry": "1", "minutes": 1},
    "inbox/delete": {"entry": "1"},
    "agenda/snooze": {"entry": "1", "minutes": 1},
    "agenda/cancel": {"entry": "1"},
    "memory/add": {"text": "I sail"},
    "memory/edit": {"entry": "1", "text": "I row"},
    "memory/forget": {"entry": "1"},
}


class Card:
    """One user's socket, with the overview and the latest turn as they stand."""

    def __init__(self, socket, user):
        self.socket = socket
        self.user = user
        self.shown = {}
        self.changes = []
        self._id = self._feed_id = self._turn_id = 0
        self._replies = {}

    async def send(self, name, **fields):
        self._id += 1
        await self.socket.send_json({"id": self._id, "type": name, **fields})
        await self.read_until(lambda: self._id in self._replies)
        return self._replies[self._id]

    async def call(self, name, **fields):
        reply = await self.send(f"kai/{name}", **fields)
        assert reply["success"], reply
        await self.settle()
        return reply["result"]

    async def refusal(self, name, **fields):
        return (await self.send(f"kai/{name}", **fields))["error"]["code"]

    async def settle(self):
        """Read all that has been sent so far."""
        await self.send("ping")
        return self.shown

    async def subscribe(self):
        self._feed_id = self._id + 1
        await self.call("subscribe")
        return self

    async def start(self, credit=10**6, **fields):
        self._turn_id, self.turn, self.closed = self._id + 1, wire.Received(), None
        await self.call("turn", credit=credit, **fields)

    async def tell(self, kind, payload=b""):
        frame = bytes([self._handler_id]) + wire.message(kind, 1, payload)
        await self.socket.send_bytes(frame)

    async def speak(self, **fields):
        await self.start(**fields)
        for at in range(0, len(wire.voice()), wire.PACKET_BYTES):
            await self.tell(wire.AUDIO, wire.voice()[at : at + wire.PACKET_BYTES])
        await self.tell(wire.END)

    async def play(self):
        await self.read_until(lambda: self.turn.outcome)
        await self.tell(wire.DONE, bytes(4))
        await self.read_until(lambda: self.closed)
        return self.turn

    async def type(self, text):
        await self.start(text=text)
        return await self.play()

    async def interrupt(self):
        await self.send("unsubscribe_events", subscription=self._turn_id)

    async def rows(self, part, field="message"):
        return [it[field] for it in (await self.settle())[part]["rows"]]

    async def read_until(self, condition):
        while not condition():
            message = await self.socket.receive_json(timeout=10)
            if message["type"] != "event":
                self._replies[message["id"]] = message
            elif message["id"] == self._feed_id:
                self.shown |= message["event"]
                self.changes.append(set(message["event"]))
            elif message["id"] == self._turn_id:
                self._take(**message["event"])

    def _take(self, handler_id=None, messages="", closed=None):
        self._handler_id = handler_id or self._handler_id
        self.closed, data = closed, b64decode(messages)
        while data:
            kind, _, length = struct.unpack_from(">BBH", data)
            self.turn.take(kind, data[4 : 4 + length])
            data = data[4 + length :]


@pytest.fixture
def log_in(hass, hass_ws_client):
    """Return what opens the card as a new person, who is no administrator."""

    async def log_in(name="Ana", group=GROUP_ID_USER):
        # The first user would be the owner, whom no group limits.
        if not await hass.auth.async_get_users():
            await hass.auth.async_create_user("Owner")
        user = await hass.auth.async_create_user(name, group_ids=[group])
        assert not user.is_admin
        attributes = {"id": name, "user_id": user.id, "friendly_name": name}
        hass.states.async_set(f"person.{name.lower()}", "home", attributes)
        refresh = await hass.auth.async_create_refresh_token(user, CLIENT_ID)
        token = hass.auth.async_create_access_token(refresh)
        return await Card(await hass_ws_client(hass, token), user).subscribe()

    return log_in


@pytest.fixture
async def card(local, log_in):
    await local.warm_up()
    return await log_in()


def running():
    return [it for it in asyncio.all_tasks() if it.get_name() == "kai turn"]


async def test_the_card_is_served_under_a_version_that_follows_its_files(
    local, hass_client_no_auth, monkeypatch, tmp_path
):
    (url,) = local.hass.data[DATA_EXTRA_MODULE_URL].urls
    response = await (await hass_client_no_auth()).get(url)
    assert await response.text() == (FRONTEND / "kai-card.js").read_text()

    monkeypatch.setattr(dashboard, "_FOLDER", tmp_path)
    versions = set()
    for text in "one", "two":
        (tmp_path / "card.js").write_text(text)
        versions.add(dashboard._version())  # noqa: SLF001
    assert len(versions) == 2


def test_the_card_numbers_its_icons_as_the_wire_does():
    source = (FRONTEND / "talk" / "wire.js").read_text()
    assert re.search(r'ICONS =\s*"([^"]+)"', source)[1].split() == list(Icon)


async def test_a_spoken_question_is_answered_with_speech_and_a_card(local, card):
    local.ears.script.append("When is sunset today?")

    await card.speak()
    turn = await card.play()

    assert (turn.heard, turn.outcome) == ("When is sunset today?", "answered")
    assert local.ears.recordings == [wire.voice()]
    assert "sunset today" in turn.said
    assert turn.card["icon"] == "sun"
    assert len(b"".join(turn.packets)) / 48 == pytest.approx(
        len(turn.said) * 10, abs=40
    )


async def test_a_typed_answer_is_spoken_where_there_is_a_voice(local, card):
    turn = await card.type("When is sunset today?")
    assert turn.packets
    assert local.mouth.spoken == turn.said

    await local.change_pipeline(tts_engine=None, tts_language=None)
    silent = await card.type("When is sunset today?")
    assert (silent.said, silent.outcome, silent.packets) == (turn.said, "answered", [])


async def test_a_follow_up_builds_on_its_own_users_question_alone(card, log_in):
    await card.type("When is sunset today?")

    others = await (await log_in("Ben")).type("And tomorrow?")
    own = await card.type("And tomorrow?")

    assert "sunset tomorrow" in own.said
    assert "sunset" not in others.said


async def test_speech_waits_for_the_browsers_credit(card):
    await card.start(credit=10_000, text="When is sunset today?")
    await card.read_until(lambda: card.turn.credit_used > 10_000 - 2884)
    await card.settle()
    assert card.turn.credit_used <= 10_000
    assert card.turn.outcome is None

    await card.tell(wire.PROGRESS, struct.pack(">II", 0, 10**6))

    assert (await card.play()).credit_used > 10_000


async def test_the_home_is_run_in_the_users_own_name(local, card):
    users = []
    local.hass.services.async_register(
        "light", "turn_on", lambda call: users.append(call.context.user_id)
    )

    await card.type("Turn on the kitchen light")

    assert users == [card.user.id]


async def test_a_browser_cannot_have_a_door_opened(local, card):
    local.add_ways_in()
    stick = await local.linked_stick()
    await local.set(stick, "switch", "approvals", "turn_on")

    turn = await card.type("Unlock the front door")

    assert "can't unlock" in turn.said
    assert local.calls == []


async def test_messages_count_as_heard_only_once_they_are_played(local, card):
    await local.act("tell", message="The boat is in.")
    await card.start(text="What's in my inbox?")
    await card.read_until(lambda: card.turn.outcome)
    await card.interrupt()
    await until(lambda: not running())
    await local.hass.async_block_till_done()
    assert await card.rows("inbox", "heard") == [False]

    await card.type("What's in my inbox?")
    await local.hass.async_block_till_done()
    assert await card.rows("inbox", "heard") == [True]


@pytest.mark.parametrize("packet", [b"", b"odd", bytes(1922), bytes(5000)], ids=len)
async def test_a_bad_packet_ends_the_turn_and_not_the_socket(
    local, card, packet, caplog
):
    await card.start()

    await card.tell(wire.AUDIO, packet)
    await card.tell(wire.END)
    await card.settle()

    assert card.closed in ("a bad PCM packet", "a frame is too long")
    await until(lambda: not running())
    assert [it for it in caplog.records if it.levelname == "ERROR"] == []


async def test_a_turn_ends_with_its_socket_or_when_its_question_stalls(
    local, card, monkeypatch
):
    monkeypatch.setattr(turn_module, "HEARTBEAT_S", 0.01)
    with monkeypatch.context() as patch:
        patch.setattr(turn_module, "QUESTION_STALL_S", 0.05)
        await card.start()
        await card.read_until(lambda: card.closed)
    assert card.closed == "the question stopped arriving"

    monkeypatch.setattr(turn_module, "QUESTION_STALL_S", 3600)
    await card.start()
    assert running()
    await card.socket.close()
    await until(lambda: not running())


async def test_too_long_a_question_gets_a_card_that_says_so(card):
    turn = await card.type("tide " * 1000)

    assert (turn.outcome, turn.card["icon"]) == ("failed", "error")


async def test_a_user_has_only_so_many_turns(local, log_in, monkeypatch):
    monkeypatch.setattr(browsers, "MAX_TURNS_AN_HOUR", browsers.MAX_TURNS_AT_ONCE + 1)
    await local.restart()
    ana, ben = await log_in("Ana"), await log_in("Ben")
    for _ in range(browsers.MAX_TURNS_AT_ONCE):
        await ana.start()
    assert await ana.refusal("turn", credit=0) == "too_many_turns"
    await ben.start()

    await ana.interrupt()
    await ana.start()
    await ana.interrupt()

    assert await ana.refusal("turn", credit=0) == "too_many_turns"


async def test_the_card_follows_kai_through_a_reload(local, card):
    await card.start()

    await local.stop()
    assert (await card.settle())["loaded"] is False
    assert (card.closed, running()) == ("Kai stopped", [])
    assert await card.refusal("turn", credit=0) == "not_loaded"
    assert await card.refusal("inbox/read_all") == "home_assistant_error"

    await local.restart()
    await local.warm_up()
    await local.act("tell", message="Back again.")
    assert await card.rows("inbox") == ["Back again."]
    assert card.shown["loaded"] is True
    assert card.changes[-1] == {"inbox"}


async def test_a_user_sees_and_changes_only_their_own_and_the_households(
    clock, local, log_in
):
    await local.warm_up()
    ana, ben = await log_in("Ana"), await log_in("Ben")
    await local.act("remind", message="Bins", when="in 3 hours")
    await local.act("remember", fact="The boat is called Gull")
    await ana.type("Remind me in 2 hours to wrap the present")
    await ana.type("Remind me in 1 minute to hide the cake")
    await ana.call("memory/add", text="I am planning a surprise")
    await clock.run(seconds=61)

    assert await ana.rows("agenda") == ["wrap the present", "Bins"]
    assert [it["shared"] for it in ana.shown["memory"]] == [False, True]
    assert (await ben.rows("agenda"), await ben.rows("inbox")) == (["Bins"], [])
    assert [it["text"] for it in ben.shown["memory"]] == ["The boat is called Gull"]
    before = {**ana.shown}
    hers = {
        "inbox": before["inbox"]["rows"][0]["id"],
        "agenda": before["agenda"]["rows"][0]["id"],
        "memory": before["memory"][0]["id"],
    }
    for name, fields in (CHANGES | {"inbox/details": {"entry": ""}}).items():
        if "entry" in fields:
            entry = {"entry": hers[name.partition("/")[0]]}
            assert await ben.refusal(name, **fields | entry) == "not_found"
    await ben.call("inbox/read_all")
    assert await ana.settle() == before

    await ben.call("memory/edit", entry=before["memory"][1]["id"], text="It is Tern")
    assert (await ana.settle())["memory"][1]["text"] == "It is Tern"


async def test_a_read_only_user_sees_and_can_change_nothing(local, log_in):
    await local.act("tell", message="The boat is in.")
    guest = await log_in("Guest", GROUP_ID_READ_ONLY)

    assert (await guest.rows("inbox"), guest.shown["may_act"]) == (
        ["The boat is in."],
        False,
    )
    for name, fields in CHANGES.items():
        assert await guest.refusal(name, **fields) == "unauthorized"


async def test_an_entry_is_picked_by_its_id_alone(local, card):
    await local.act("remind", message="Up", when="in 2 hours", kind="alarm", id="all")
    kept = await local.act("remind", message="All", when="in 3 hours")
    assert await card.refusal("agenda/cancel", entry="Up") == "not_found"

    await card.call("agenda/cancel", entry="all")

    assert await card.rows("agenda", "id") == [kept["id"]]


async def test_snoozing_a_repeat_moves_its_next_time_alone(clock, local, card):
    alarm = await local.act("remind", message="Up", when="every day at 7 am")
    first = datetime.fromisoformat(alarm["due"])

    await card.call("agenda/snooze", entry=alarm["id"], minutes=10)

    dues = map(datetime.fromisoformat, await card.rows("agenda", "due"))
    assert [(it - first).total_seconds() for it in dues] == [600, 86_400]
    assert await card.rows("agenda", "repeat") == [None, "every day"]


async def test_what_has_rung_is_snoozed_and_what_is_read_is_deleted(clock, local, card):
    await local.act("remind", message="Bait", when="in 1 minute")
    await clock.run(seconds=61)
    (entry,) = await card.rows("inbox", "id")

    await card.call("inbox/snooze", entry=entry, minutes=60)

    (due,) = map(datetime.fromisoformat, await card.rows("agenda", "due"))
    assert (due - clock.moment).total_seconds() == pytest.approx(3600, abs=1)
    assert card.shown["inbox"]["unread"] == 0
    await card.call("inbox/delete", entry=entry)
    assert await card.rows("inbox") == []


async def test_unread_messages_are_never_crowded_out(local, card, monkeypatch):
    monkeypatch.setattr(overview, "MOST_LISTED", 2)
    told = [await local.act("tell", message=it) for it in ("One", "Two", "Three")]
    for each in told[1:]:
        await card.call("inbox/read", entry=each["id"])

    assert await card.rows("inbox") == ["Three", "One"]
    assert (card.shown["inbox"]["total"], card.shown["inbox"]["unread"]) == (3, 1)


async def test_a_task_runs_in_the_agenda_and_lands_with_details(home, hermes, log_in):
    await home.start_kai(hermes=hermes)
    card = await log_in()
    await home.act("remind", message="Bait", when="in 5 minutes")
    await home.act("ask_agent", task="Find sunrise spots")
    assert await card.rows("agenda", "kind") == ["task", "reminder"]

    run = await hermes.next_run()
    run.finish(speech="Try the point.", title="Spots", lines=[], details="# Spots")
    await card.read_until(lambda: card.shown["inbox"]["rows"])

    (row,) = card.shown["inbox"]["rows"]
    assert (row["title"], row["details"]) == ("Spots", True)
    assert await card.call("inbox/details", entry=row["id"]) == {"details": "# Spots"}


async def test_too_long_a_fact_is_refused_and_not_logged(card, caplog):
    caplog.set_level("INFO")
    reply = await card.send("kai/memory/add", text="private " * 100)

    assert "500" in reply["error"]["message"]
    assert "private" not in caplog.text


async def test_today_agrees_with_the_actions(local, card):
    today = card.shown["today"]
    tides, light = (
        await local.act("get_tides", day="today"),
        await local.act("get_light"),
    )

    def unix(text):
        return datetime.fromisoformat(text).timestamp()

    assert [(it["time"], it["height"]) for it in today["tide"]["turns"]] == [
        (unix(it["time"]), it["height"]) for it in tides["tides"]
    ]
    assert today["sunset"] == pytest.approx(unix(light["sunset"]), abs=60)
    for series in (
        [it[0] for it in today["tide"]["heights"]],
        [it["time"] for it in today["hours"]],
    ):
        assert (series[0], series[-1]) == (today["start"], today["end"])


async def test_inland_there_is_weather_and_light_and_no_tide(hass, home, log_in):
    await hass.config.async_update(latitude=36.7394, longitude=-119.7848)
    await home.start_kai()
    card = await log_in()
    await home.warm_up()

    today = (await card.settle())["today"]

    assert today["tide"] is None
    assert len(today["golden_hours"]) == 2
    assert today["hours"][12]["temperature"] is not None
