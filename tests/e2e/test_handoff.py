"""The slow brain: a real Hermes, locked down as Kai ships it, with a scripted model.

Learning starts a minute after the owner's last words. So the tests that speak to Kai
come early, the one that needs that minute comes last, and the others fill it.
"""

from datetime import datetime, timedelta
import json

import pytest
import pytest_asyncio

from tests.rig import audio
from tests.rig.hermes import Hermes
from tests.rig.home import HERMES_AGENT
from tests.rig.process import PATIENCE, until
from tests.standins.gemini import Answer, tone
from tests.standins.model import Call, Gate, ScriptedModel

from . import truth
from .sleeper import COFFEE_MAKER, ON_COFFEE, automation, run_sleeper

pytestmark = [pytest.mark.e2e, pytest.mark.asyncio(loop_scope="session")]
shared = pytest_asyncio.fixture(scope="module", loop_scope="session")

BRIEFLY = tone(0.3)
CONFIDED = "My boat is called Petrel."
LEARNT = "The owner's boat is called Petrel."
LEARNING = '{"owner_said"'


@shared
async def model():
    async with ScriptedModel() as model:
        yield model


@shared
async def hermes(tmp_path_factory, _gemini_household, model):
    home = _gemini_household.home
    async with Hermes(tmp_path_factory.mktemp("hermes"), model) as hermes:
        secret = await home.add_hermes(hermes, learn=True)
        _gemini_household.keep_private(hermes.key, secret)
        yield hermes
        await home.remove_hermes()


@pytest.fixture
def household(hermes, online):
    return online


@shared
async def confided(_gemini_household, stand_in, hermes, model):
    """Mention a fact in passing, which Hermes's model will pick out."""
    model.reply(json.dumps({"facts": [LEARNT], "brief": LEARNT}), to=LEARNING)
    stand_in.answers.clear()
    stand_in.script(Answer(heard=CONFIDED, said="Fine name.", speech=BRIEFLY))
    await _gemini_household.stick.wait_linked(PATIENCE)
    await _gemini_household.ask(CONFIDED)


def result(speech, **fields):
    return json.dumps({"speech": speech, **fields})


def tool_result(request):
    """Return what a tool of Kai's gave the model, without Hermes's wrapping."""
    (text,) = request.texts("tool")
    wrapped, _ = json.JSONDecoder().raw_decode(text, text.index("{"))
    return json.loads(wrapped["result"])


async def hear(household):
    """Return what the stick that is always awake next says unasked."""
    turn = await household.stick.wait_announcement(PATIENCE)
    assert turn.outcome == "answered"
    assert turn.reply
    return turn


async def test_the_owner_is_told_when_hermes_is_restarted_and_then_killed_mid_run(
    household, hermes, model
):
    task = "Compare reels"
    model.reply(first := Gate(), to=task)
    model.reply(second := Gate(), to=task)
    await household.hass.ask(
        "kai.ask_agent", task=task, device_id=household.adopted.device_id
    )

    await first.until_reached()
    await hermes.shut_down()
    await hermes.start()
    await second.until_reached()
    await hermes.restart()

    told = [await hear(household), await hear(household)]
    assert [turn.said for turn in told] == [
        'Hermes restarted and lost "Compare reels", so I\'m asking it again.',
        'I have no answer to "Compare reels". Hermes restarted and lost it.',
    ]
    assert (told[1].card["title"], told[1].card["icon"]) == ("No answer", "error")
    assert len(model.asked(task)) == 2


@pytest.mark.usefixtures("confided")
async def test_a_spoken_request_is_researched_and_the_stick_wakes_with_the_result(
    household, stand_in, model
):
    question, task = "Research tide pools.", "Find tide pools near Pillar Point"
    speech = "The reef is the best place to go."
    day = datetime.now(truth.ZONE).date() + timedelta(2)
    tides = Call("mcp__kai__get_tides", {"place": "Pillar Point", "day": str(day)})
    model.reply(gate := Gate(), tides, to=task)
    model.reply(result(speech, title="Tide pools", lines=["The reef"]), to=task)
    stand_in.script(
        Answer(
            heard=question,
            calls=[("kai__ask_agent", {"task": task})],
            said=lambda results: results[0]["speech"],
            speech=BRIEFLY,
        )
    )

    async with run_sleeper(household) as sleeper:
        promise = await household.ask(question, sleeper.stick)
        await sleeper.stick.wait_asleep(PATIENCE)
        assert sleeper.stick.wake_after <= 30
        gate.open()
        await sleeper.wait_for("check_inbox")
        turn = await sleeper.wake_and_hear()
        await sleeper.wait_for_empty_inbox()

    assert promise.said == "On it. I'll let you know."
    assert turn.said == speech
    assert turn.card == {"title": "Tide pools", "lines": ["The reef"], "icon": "mail"}
    played = await household.speech.transcribe(turn.reply, audio.ANSWER_RATE)
    assert "best place to go" in played.lower()
    first, second = model.asked(task)
    assert first.tools == {
        *("web_search", "web_extract"),
        *(f"mcp__kai__{it}" for it in ("get_tides", "get_weather", "get_light")),
        "mcp__kai__notify",
    }
    times, kinds, feet = zip(*truth.tides(day), strict=True)
    read = tool_result(second)["tides"]
    assert [it["type"] for it in read] == list(kinds)
    assert [it["height"] for it in read] == pytest.approx(feet, abs=0.01)
    assert [it["time"] for it in read] == [at.isoformat() for at in times]


async def test_an_automation_waits_for_a_result_and_uses_it(household, model):
    task = "Find the best coffee"
    model.reply(result("Try Moka.", details="It opens at six."), to=task)
    actions = [
        {
            "action": "kai.ask_agent",
            "data": {"task": task, "wait": True},
            "response_variable": "found",
        },
        {
            "action": "kai.tell",
            "data": {
                "message": "{{ found.speech }} {{ found.details }}",
                "device_id": household.adopted.device_id,
            },
        },
    ]

    async with automation(household.hass, triggers=ON_COFFEE, actions=actions):
        await household.hass.call("switch.turn_on", entity_id=COFFEE_MAKER)
        turn = await hear(household)

    assert turn.said == "Try Moka. It opens at six."


async def test_a_briefing_with_a_free_prompt_is_researched(household, model):
    prompt, speech = "News of the harbor", "The ramp is shut."
    model.reply(result(speech), to=prompt)

    await household.hass.call(
        "kai.brief", prompt=prompt, device_id=household.adopted.device_id
    )

    assert speech in (await hear(household)).said


async def test_a_watch_in_words_is_checked(household, model):
    condition, why = "The crab season has opened", "It opened today."
    model.reply(json.dumps({"met": True, "why": why}), to=condition)

    await household.hass.call(
        "kai.watch", condition=condition, device_id=household.adopted.device_id
    )

    assert why in (await hear(household)).said


async def test_hermes_converses_and_can_leave_a_notice(household, model):
    text, notice = "Leave me a note on the swell", "The swell is up."
    model.reply(Call("mcp__kai__notify", {"message": notice}), to=text)
    model.reply("I have **left** it.", " Take care.", to=text)

    reply = await household.hass.ask(
        "conversation.process", text=text, agent_id=HERMES_AGENT
    )

    assert (
        reply["response"]["speech"]["plain"]["speech"] == "I have left it. Take care."
    )
    turn = await hear(household)
    assert (turn.said, turn.card["title"]) == (notice, "Hermes")


@pytest.mark.usefixtures("confided")
async def test_facts_told_or_learnt_are_in_the_prompt_after_a_reload(
    household, stand_in, model
):
    fact = "I fish from the north jetty."
    calls = [("kai__remember", {"fact": fact})]
    stand_in.script(
        Answer(heard=f"Remember: {fact}", calls=calls, said="I will.", speech=BRIEFLY),
        Answer(heard="Good morning.", said="Morning to you.", speech=BRIEFLY),
    )

    async def has_learnt():
        return (await household.hass.ask("kai.recall", question="boat"))["facts"]

    await household.ask("Remember the jetty.")
    await until(has_learnt, "Kai to learn from the conversation")
    await household.home.reload_kai()
    await household.stick.wait_linked(PATIENCE)
    await household.ask("Good morning.")

    today, tomorrow = stand_in.questions
    assert fact not in today.instructions
    assert fact in tomorrow.instructions
    assert LEARNT in tomorrow.instructions
    assert tomorrow.history == []
    (lesson,) = model.asked(LEARNING)
    assert CONFIDED in json.loads(lesson.input)["owner_said"]
