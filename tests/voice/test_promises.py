"""A model that claims what no tool did, or does a thing twice."""

import pytest

from tests.standins.gemini import Answer


@pytest.fixture
def converse(clock, home, gemini, hermes):
    """Return a function that has Gemini answer, and returns what Kai then adds."""

    async def converse(heard, said, *, calls=(), with_hermes=True):
        if home.entry is None:
            await home.add_engines()
            await home.start_kai(gemini.api_key, hermes=hermes if with_hermes else None)
        gemini.script(Answer(heard=heard, said=said, calls=calls))
        home.mouth.spoken = ""
        turn = await (await home.linked_stick()).ask()
        assert turn.said == f"{said} {home.mouth.spoken}".strip()
        return home.mouth.spoken

    return converse


@pytest.mark.parametrize(
    "said",
    [
        "On it.",
        "Good question. I\u2019ll look into it and get back to you.",
        "I'm researching that now!",
    ],
)
async def test_promised_research_is_started(converse, home, said):
    heard = "Which kayak should I buy?"
    assert await converse(heard, said) == ""
    assert [(it["kind"], it["message"]) for it in await home.agenda()] == [
        ("task", heard)
    ]


async def test_without_hermes_promised_research_is_taken_back(converse):
    added = await converse("Which kayak?", "I'll get back to you.", with_hermes=False)
    assert added == "Sorry, I'm not actually looking into that."


async def test_a_promised_reminder_is_set_and_read_back(converse, home):
    added = await converse(
        "Remind me to call Mum at 3", "Okay, I've set a reminder for 3 AM."
    )
    assert added.startswith('I\'ve set the reminder "call Mum" for today at 3 PM.')
    assert len(await home.agenda()) == 1


async def test_what_kai_cannot_make_good_is_corrected_aloud(converse, home):
    failed = [("kai__remind", {"message": "Tea", "when": "at teatime"})]
    for said, calls in (
        ("Your alarm is set.", ()),
        ("Done. I'll remind you then.", failed),
        ("I've turned on the porch light.", ()),
        ("I'll remember that.", ()),
        ("Don't worry, I'll remind you.", ()),
    ):
        assert (
            await converse("Sort that out", said, calls=calls)
            == "Sorry, I haven't actually done that."
        )
    assert await home.agenda() == []


async def test_honest_answers_are_left_alone(converse, home):
    for heard, said in (
        ("Which kayak?", "A sit-on-top. Want me to look into it?"),
        ("Which kayak?", "A sit-on-top. I'll dig deeper if you like."),
        (
            "Which kayak?",
            "I'll look into that. A sit-on-top is stable. It is also cheap.",
        ),
        ("Did you set my alarm?", "Yes, I've set the alarm for 7."),
        ("Wake me", "I haven't set an alarm, as I need a time."),
        ("Great, thanks!", "I'll let you know when it's done."),
        ("Remind me to call Mum", "Tell me when, and I'll remind you."),
        ("Draft a reply to Ann", "I'll get back to you on Monday."),
        ("What does RSVP mean?", 'It asks you to say "I will let you know".'),
        ("Open the pod bay doors", "Sorry, there is no such door."),
        ("Who directed Heat?", "Michael Mann. He worked on it for years."),
    ):
        assert await converse(heard, said) == "", said
    assert await home.agenda() == []


async def test_one_action_is_done_once(converse, home):
    calls = [("kai__remind", {"message": "Tea", "when": "at 3"})] * 2
    assert await converse("Tea at 3", "I've set a reminder.", calls=calls) == ""
    assert len(await home.agenda()) == 1


async def test_a_command_that_was_not_carried_out_is_never_researched(converse, home):
    await converse("Hello", "Hello.")
    await home.act("remember", fact="I take warfarin")
    for heard, said in (
        ("Lock the front door", "On it."),
        ("Lock the front door", "The front door is locked."),
        ("Turn off the light", "Done."),
        ("Tell me when the fog lifts", "I'll let you know."),
        ("Forget the warfarin", "Okay, I'll forget it."),
    ):
        assert await converse(heard, said) == "Sorry, I haven't actually done that."
    assert await home.agenda() == []
    assert (await home.act("recall", question="warfarin"))["facts"]
