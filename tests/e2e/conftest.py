"""Fixtures that outlive a test, so they and the tests run on the session's loop."""

import pytest
import pytest_asyncio
import pytest_socket

from tests.rig.speech import run_speech
from tests.standins.gemini import GeminiStandIn

from .household import run_household

shared = pytest_asyncio.fixture(scope="package", loop_scope="session")
each = pytest_asyncio.fixture(loop_scope="session")


def pytest_itemcollected(item):
    """Mark a test with the home that it shares, for scripts/test to pick its lane."""
    for home in ("gemini", "local"):
        if f"_{home}_household" in item.fixturenames:
            item.add_marker(f"{home}_home")
            break


@pytest.fixture
def verify_cleanup():
    """Replace Home Assistant's check, as shared processes rightly outlive a test."""


@pytest.hookimpl(wrapper=True)
def pytest_fixture_setup():
    """Allow sockets, which Home Assistant's plugin forbids anew before each test."""
    pytest_socket.enable_socket()
    return (yield)


@shared
async def speech(tmp_path_factory):
    async with run_speech(tmp_path_factory.mktemp("speech")) as speech:
        yield speech


@shared
async def stand_in(tmp_path_factory):
    async with GeminiStandIn(tmp_path_factory.mktemp("stand-in"), speed=4) as gemini:
        yield gemini


@shared
async def _local_household(tmp_path_factory, speech):
    async with run_household(tmp_path_factory.mktemp("local"), speech) as household:
        yield household


@shared
async def _gemini_household(tmp_path_factory, speech, stand_in):
    folder = tmp_path_factory.mktemp("gemini")
    async with run_household(folder, speech, stand_in) as household:
        yield household


@each
async def local(_local_household):
    """Give a household whose Kai has no key."""
    async with _local_household.watched():
        yield _local_household


@each
async def online(_gemini_household, stand_in):
    """Give a household whose Kai talks to the stand-in."""
    stand_in.answers.clear()
    stand_in.questions.clear()
    stand_in.refusals.clear()
    async with _gemini_household.watched():
        yield _gemini_household
    assert stand_in.refusals == []
