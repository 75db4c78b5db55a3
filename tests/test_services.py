"""What a user who is no administrator can do through the actions."""

from homeassistant.auth.const import GROUP_ID_USER
from homeassistant.core import Context
from homeassistant.exceptions import ServiceValidationError, Unauthorized, UnknownUser
import pytest


def as_user(home, user):
    return lambda action, **fields: home.hass.services.async_call(
        "kai", action, fields, True, Context(user.id), return_response=True
    )


async def test_a_user_reaches_only_their_own(local, hass_owner_user):
    user = await local.hass.auth.async_create_user("Bob", group_ids=[GROUP_ID_USER])
    ann, bob = await local.adopt(), await local.adopt()
    await local.give(ann, "Ann")
    await local.give(bob, "Bob", user_id=user.id)
    await local.act("remember", fact="I have a secret")
    await local.act("remind", message="Secret", when="in 1 hour", id="anns")
    act = as_user(local, user)
    assert (await act("recall", question="secret"))["facts"] == []
    assert (await act("list_agenda"))["items"] == []
    with pytest.raises(ServiceValidationError):
        await act("cancel", what="anns")
    with pytest.raises(Unauthorized):
        await act("recall", question="secret", device_id=ann.device_id)
    with pytest.raises(Unauthorized):
        await act("remind", message="Mine", when="in 1 hour", id="anns")
    assert (await act("remind", message="Mine", when="in 1 hour"))[
        "device_id"
    ] == bob.device_id


async def test_a_read_only_user_can_only_read(local, hass_read_only_user):
    act = as_user(local, hass_read_only_user)
    assert (await act("get_light"))["sunset"]
    with pytest.raises(Unauthorized):
        await act("tell", message="Hello")


async def test_an_administrator_acts_for_any_stick_and_a_stranger_for_none(
    hass, local, hass_admin_user
):
    stick = await local.adopt()
    await local.give(stick, "Ada")

    async def remember_as(user_id):
        fields = {"fact": "Likes tea", "device_id": stick.device_id}
        await hass.services.async_call(
            "kai", "remember", fields, blocking=True, context=Context(user_id=user_id)
        )

    with pytest.raises(UnknownUser):
        await remember_as("deleted")
    await remember_as(hass_admin_user.id)
    found = await local.act("recall", question="tea", device_id=stick.device_id)
    assert len(found["facts"]) == 1
