"""Kai as a new owner gets it, at both ends of the Home Assistant that it supports."""

from contextlib import AsyncExitStack, asynccontextmanager
import json
import shutil

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version
import pytest
import yaml

from tests.e2e.household import Household
from tests.e2e.sunset import tells_sunset
from tests.e2e.truth import run_outdoors
from tests.rig import audio
from tests.rig.home import Home
from tests.rig.outdoors import env_for, options_for
from tests.rig.paths import CACHE, ROOT
from tests.rig.stick_build import SOURCES, build, compile_host
from tests.standins.gemini import Answer, GeminiStandIn, tone
from tests.standins.stick import voice

from .clean_hass import CleanHass, packages, throwaway_environment
from .repository import release

pytestmark = [pytest.mark.e2e, pytest.mark.usefixtures("socket_enabled")]

BROUGHT_BY_CORE = {"mashumaro", "noiseprotocol"}


@pytest.fixture(scope="module")
def program(url, tmp_path_factory):
    """Return the firmware, built from the git URL."""
    # This fills ccache, from which the build below takes all but two objects.
    build()
    folder = tmp_path_factory.mktemp("firmware")
    config = {
        "packages": {"kai": {"url": url, "file": "esphome/host/kai-host.yaml"}},
        "external_components": [
            {"source": {"type": "git", "url": url}},
            # Not part of what ships. Its path is in the compiler's flags, so from any
            # other place it would make every file miss ccache.
            {"source": str(SOURCES / "host/components")},
        ],
    }
    (folder / "stick.yaml").write_text(yaml.dump(config))
    return compile_host(folder / "stick.yaml", folder)


@pytest.fixture
def from_archive(checkout, tag, tmp_path):
    folder = tmp_path / "unpacked"
    shutil.unpack_archive(release(checkout, tag, tmp_path), folder)
    return folder


@pytest.fixture
def from_git(checkout):
    return checkout / "custom_components/kai"


@pytest.fixture
async def stand_in(tmp_path):
    async with GeminiStandIn(tmp_path, speed=4) as gemini:
        yield gemini


@asynccontextmanager
async def first_install(folder, environment, kai, program, gemini):
    """Start Home Assistant, add Kai, adopt a stick, and yield that household."""
    async with run_outdoors() as outdoors, AsyncExitStack() as stack:
        env = gemini.env | env_for(outdoors)
        hass = CleanHass(folder, environment, kai, env=env)
        home = Home(folder, await stack.enter_async_context(hass), program, stack)
        await home.add_kai(gemini.api_key, options_for(outdoors))
        await home.wait_warm(outdoors)
        household = Household(home, await home.adopt_stick(), None, gemini.api_key)
        async with household.watched():
            yield household


@pytest.mark.parametrize(
    ("source", "name"), [("from_archive", "hass-oldest"), ("from_git", "hass-newest")]
)
async def test_a_first_install_answers_a_question(
    request, source, name, program, stand_in, tmp_path
):
    kai = request.getfixturevalue(source)
    manifest = json.loads((kai / "manifest.json").read_bytes())
    needed = {
        canonicalize_name(Requirement(it).name) for it in manifest["requirements"]
    }
    answer = Answer(
        heard="When is sunset today?",
        said="Sooner than you think.",
        speech=tone(0.5),
        calls=[("kai__get_light", {"day": "today", "about": "sunset"})],
    )
    stand_in.script(answer)

    with throwaway_environment(name) as environment:
        assert needed.intersection(packages(environment)) == BROUGHT_BY_CORE
        async with first_install(tmp_path, environment, kai, program, stand_in) as home:
            turn = await home.ask(voice())
        assert needed.issubset(packages(environment))

    assert (turn.heard, turn.said) == (answer.heard, answer.said)
    assert turn.outcome == "answered"
    assert any(map(tells_sunset, turn.card["lines"]))
    assert audio.duration(turn.reply.strip(b"\0"), audio.ANSWER_RATE) > 0.4


def test_the_oldest_home_assistant_is_of_the_release_that_hacs_asks_for():
    least = Version(json.loads((ROOT / "hacs.json").read_bytes())["homeassistant"])
    oldest = Version(packages(CACHE / "hass-oldest")["homeassistant"])

    assert (oldest.major, oldest.minor) == (least.major, least.minor)
