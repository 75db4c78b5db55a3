"""A door is unlocked only by a hold of the side button, through the firmware."""

import pytest
import pytest_asyncio

pytestmark = [pytest.mark.e2e, pytest.mark.asyncio(loop_scope="session")]

DEED = ["Unlock Front door"]


@pytest_asyncio.fixture(loop_scope="session")
async def approving(local):
    switch = await local.home.entity_id(local.adopted, "switch", "approvals")
    await local.hass.call("switch.turn_on", entity_id=switch)
    yield local
    await local.hass.call("switch.turn_off", entity_id=switch)


async def ask_to_unlock(household):
    await household.ask("Unlock the front door.")
    request = await household.stick.wait_announcement()
    assert request.said == "Unlock Front door? Hold the side button to approve."
    assert (request.card["lines"], request.outcome) == (DEED, "answered")
    assert request.reply


async def test_the_front_button_keeps_the_door_locked_and_a_hold_unlocks_it(approving):
    stick, notices = approving.stick, len(approving.stick.notices)

    await ask_to_unlock(approving)
    await stick.tap()
    assert (await stick.wait_notice(notices + 1))["title"] == "Not approved"

    await ask_to_unlock(approving)
    assert await approving.changes() == {}
    await stick.side_press()
    done = await stick.wait_announcement()
    await stick.side_release()

    assert (done.said, done.card["lines"]) == ("Done.", DEED)
    assert await approving.changes() == {"lock.front_door": "unlocked"}
