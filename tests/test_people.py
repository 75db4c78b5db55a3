"""Keeping people's things apart, by every way in, and together for one who is alone."""

from homeassistant.auth.const import GROUP_ID_READ_ONLY, GROUP_ID_USER
from homeassistant.components import conversation, persistent_notification
from homeassistant.components.calendar import DATA_COMPONENT
from homeassistant.core import Context
from homeassistant.exceptions import ServiceValidationError
import pytest

from tests.household import until


class Person:
    def __init__(self, home, user):
        self.home, self.user = home, user

    async def type(self, text, conversation_id=None, device_id=None):
        result = await conversation.async_converse(
            self.home.hass,
            text,
            conversation_id,
            Context(self.user.id),
            agent_id="conversation.kai",
            device_id=device_id,
        )
        return result.response.speech["plain"]["speech"]

    async def call(self, action, entity_id, **fields):
        await self.home.hass.services.async_call(
            entity_id.partition(".")[0],
            action,
            {"entity_id": entity_id, **fields},
            blocking=True,
            context=Context(self.user.id),
        )


async def move_in(home, name, group=GROUP_ID_USER, *, is_person=True):
    user = await home.hass.auth.async_create_user(name, group_ids=[group])
    user.is_owner = False
    user.invalidate_cache()
    if is_person:
        attributes = {"id": name, "friendly_name": name, "user_id": user.id}
        home.hass.states.async_set(f"person.{name.lower()}", "home", attributes)
    await home.hass.async_block_till_done()
    return Person(home, user)


@pytest.fixture
async def ana(clock, local):
    return await move_in(local, "Ana")


@pytest.fixture
async def ben(ana, local):
    return await move_in(local, "Ben")


async def test_naming_anothers_stick_in_assist_gives_nothing(local, ana, ben):
    stick = await local.adopt()
    await local.set(stick, "select", "owner", "select_option", option="Ana")
    await ana.type("Remember that I am planning a surprise")
    question = "What do you know about me?"
    assert "surprise" in await ana.type(question, device_id=stick.device_id)
    assert "isn't allowed" in await ben.type(question, device_id=stick.device_id)


async def test_a_read_only_user_can_ask_and_not_act(local, ana):
    guest = await move_in(local, "Guest", GROUP_ID_READ_ONLY)
    assert "sunset" in await guest.type("When is sunset?")
    assert "isn't allowed" in await guest.type("Remind me at 3 to leave")
    assert await local.agenda() == []


async def test_naming_anothers_conversation_gives_nothing(local, ana, ben):
    await local.use_model()
    local.model.script = ["In the shed.", "Hello.", "Hello."]
    await ana.type("Where shall I hide the cake?", "ours")
    await ben.type("Hi there", "ours")
    assert "cake" not in str(local.model.logs[-1].content)
    await ana.type("Hi there", "ours")
    assert "cake" in str(local.model.logs[-1].content)


async def test_one_who_lives_alone_shares_all_with_the_households_stick(local, ana):
    stick = await local.linked_stick()
    await local.ask(stick, "Remember that I fish from the north jetty")
    await ana.type("Remember that I like tea")
    await ana.type("Remind me at 3 to hide the cake")
    assert "jetty" in await ana.type("What do you know about me?")
    assert "tea" in (await local.ask(stick, "What do you know about me?")).said
    assert "cake" in (await local.ask(stick, "What's on my agenda?")).said

    guest = await move_in(local, "Guest", is_person=False)
    said = await guest.type("What do you know about me?", device_id=stick.device_id)
    assert ("jetty" in said, "tea" in said) == (True, False)

    await ana.type("Forget the north jetty")
    await move_in(local, "Ben")
    assert "don't" in (await local.ask(stick, "What do you know about me?")).said
    assert "cake" not in (await local.ask(stick, "What's on my agenda?")).said


async def test_forgetting_everything_leaves_what_others_share(local, ana, ben):
    await local.act("remember", fact="The bins go out on Tuesday")
    await ana.type("Remember that I like tea")
    await ana.type("Forget everything")
    said = await ana.type("What do you know about me?")
    assert ("bins" in said, "tea" in said) == (True, False)


async def test_a_notification_names_a_person_and_not_their_message(
    hass, local, clock, ana, ben
):
    await ana.type("Remind me at 10 to hide the cake")
    await clock.run(hours=1)
    await until(lambda: local.notifications)
    assert local.notifications == [
        "It waits in the inbox of Kai's card, for Ana to read."
    ]
    persistent_notification.async_dismiss_all(hass)
    await hass.async_block_till_done()
    assert "cake" in await ana.type("What did I miss?")


async def test_only_an_administrator_gives_a_stick_away_or_lets_it_approve(
    hass, local, ben
):
    stick = await local.adopt()
    owner = local.entity(stick, "select", "owner")
    approvals = local.entity(stick, "switch", "approvals")
    with pytest.raises(ServiceValidationError, match="administrator"):
        await ben.call("select_option", owner, option="Ana")
    with pytest.raises(ServiceValidationError, match="administrator"):
        await ben.call("turn_on", approvals)
    states = [hass.states.get(it).state for it in (owner, approvals)]
    assert states == ["household", "off"]


async def test_the_calendar_deletes_nobodys_own_item(hass, local, ana, ben):
    await ana.type("Remind me at 3 to hide the cake")
    (item,) = await local.agenda()
    calendar = hass.data[DATA_COMPONENT].get_entity("calendar.kai_agenda")
    with pytest.raises(ServiceValidationError, match="Ana's"):
        await calendar.async_delete_event(item["id"])
    assert await local.agenda() == [item]


async def test_a_deleted_persons_things_are_not_every_users(hass, local, ana, ben):
    await ana.type("Remind me at 3 to hide the cake")
    hass.states.async_remove("person.ana")
    assert "cake" not in await ben.type("What's on my agenda?")
    assert len(await local.agenda()) == 1
