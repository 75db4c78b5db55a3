"""Asking for a result, and reading it as models really write it."""

import json

from hypothesis import given, strategies as st
import pytest

from custom_components.kai.base.card import Card
from custom_components.kai.hermes import (
    Answer,
    Cause,
    Finding,
    HermesError,
    Lesson,
    async_learning_prompt,
    async_task_prompt,
    async_watch_prompt,
    read_answer,
    read_finding,
    read_lesson,
    read_text,
    results,
)

from .common import fails

FIELDS = {
    "speech": "Pillar Point is best. Be there by 6:50.",
    "title": "Sunrise spots",
    "lines": ["Pillar Point 7:24", "Mori Point 7:25"],
    "details": '## Spots\n\n1. **Pillar Point**, "the {best}": https://example.com/a',
}
JSON = json.dumps(FIELDS)
CARD = Card(FIELDS["title"], tuple(FIELDS["lines"]))


def answer(output):
    return read_answer(output, "Find sunrise spots")


async def test_every_prompt_has_the_local_time_and_the_place(home, set_clock):
    set_clock("2027-01-02T09:00")
    task = async_task_prompt(home.hass, "Dig", [("user", "Hi")])
    watch = async_watch_prompt(home.hass, "The road is open")
    learning = async_learning_prompt(home.hass, ['I say "é"'], ["Fishes"], "An angler")
    for prompt in (task, watch, learning):
        for part in ("Saturday 2027-01-02 09:00", "Los_Angeles", "37.46,", "-122.43."):
            assert part in prompt.instructions
    assert "mcp__kai__" in task.instructions
    assert (task.input, task.history) == ("Dig", [("user", "Hi")])
    assert watch.input == "The road is open"
    assert json.loads(learning.input) == {
        "owner_said": ['I say "é"'],
        "known_facts": ["Fishes"],
        "old_brief": "An angler",
    }


@pytest.mark.parametrize(
    "output",
    [
        JSON,
        f"```json\n{json.dumps(FIELDS, indent=2)}\n```",
        f"Here is {{the}} result:\n\n{JSON}\n\nAnything else?",
        f'<think>Perhaps {{"speech": "No."}}</think>{JSON}',
        JSON[:-1] + ",}",
        JSON.replace("\\n", "\n"),
        JSON.replace('"speech"', '"Speech"'),
        json.dumps({"result": FIELDS}),
        json.dumps(FIELDS | {"lines": "- Pillar Point 7:24\n- **Mori Point** 7:25"}),
    ],
)
def test_an_answer_is_found_however_it_is_wrapped(output):
    assert answer(output) == Answer(FIELDS["speech"], CARD, FIELDS["details"])


def test_an_answer_that_breaks_off_keeps_what_is_whole():
    assert answer(JSON[:-20]) == Answer(FIELDS["speech"], CARD, FIELDS["speech"])


def test_speech_that_a_bare_quote_cuts_short_gives_way_to_the_details():
    output = '{"speech": "Try the "Slot" first.", "details": "The Slot is best."}'
    assert answer(output).speech == "The Slot is best."


def test_prose_gives_two_sentences_and_keeps_the_rest():
    prose = "# Spots\n\n**Mt. Tam** opens at 7 a.m. on Friday. It costs $8.50!\n\nMore."
    speech = "Mt. Tam opens at 7 a.m. on Friday. It costs $8.50!"
    assert answer(prose) == Answer(speech, Card("Spots", (speech,)), prose)
    assert answer(f"```markdown\n{prose}\n```") == answer(prose)
    assert answer("Go west.").card == Card("Find sunrise spots", ("Go west.",))


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("See [the *park*](https://a.example/x_(y)) [1].", "See the park."),
        ("Book at https://a.example/b?c=1. It is `free`.", "Book. It is free."),
        ("Open (www.a.example, parks.ca.gov/x), says Ann.", "Open, says Ann."),
        ("Write <b>soon</b> via ann@example.com.", "Write soon."),
        ("Two:\n- Mori 🌅\n2. __Pillar__", "Two: Mori. Pillar"),
        ("| Spot | Time |\n|---|---|\n| Mori | 7:25 |", "Spot, Time. Mori, 7:25"),
        ("-3 °C, 5 km/h, 1.5 m/s, and <2 ft.", "-3 °C, 5 km/h, 1.5 m/s, and <2 ft."),
        ("Error 404 means no such page.", "Error 404 means no such page."),
        ("⚠️ No reply is needed.", "No reply is needed."),
        ("می\u200cروم\x00", "می\u200cروم"),
    ],
)
def test_speech_has_no_markup_or_addresses(written, spoken):
    assert answer(json.dumps({"speech": written})).speech == spoken


def test_long_speech_ends_with_a_sentence():
    speech = answer(json.dumps({"speech": "The tide is low. " * 99})).speech
    assert speech == ("The tide is low. " * 23).strip()


def test_details_load_no_picture():
    details = 'Go. ![a](https://a.example/b) <img src="c"> <https://a.example>'
    assert answer(details).details == (
        'Go. ! [a](https://a.example/b) < img src="c"> <https://a.example>'
    )


@pytest.mark.parametrize(
    "output",
    [
        "",
        " \n",
        "(empty)",
        "<think>Hmm",
        "⚠️ No reply: the model returned empty content after retries.",
        "The best spot is\n\n⚠️ No reply: streaming stopped early.",
        "⚠️ **Thinking Budget Exhausted**\n\nThe model used all its tokens.",
        "Model generated invalid tool call: terminal",
        "Response truncated due to output length limit",
        "Context length exceeded (70,000 tokens).",
        "I apologize, but I encountered repeated errors: boom",
        "I stopped retrying web_search because it hit the tool-call guardrail",
        "API call failed after 3 retries: HTTP 500",
        "HTTP 401: bad key sk-123",
        "Error: no route",
        "Error code: 429 - slow down",
        "openai.APIConnectionError: Connection error.",
        "Traceback (most recent call last):\n  File",
    ],
)
@pytest.mark.parametrize("read", [read_text, answer, read_finding, read_lesson])
def test_errors_are_rubbish(read, output):
    with fails(Cause.RUBBISH):
        read(output)


@pytest.mark.parametrize(
    "output",
    [
        "{}",
        "null",
        "...",
        "https://a.example",
        '{"error": {"message": "quota"}}',
        '{"speech": "Error: no route"}',
        '{"speech": "It was the',
        "Here: {'speech': 'Go west.'}",
        '<tool_call>{"name": "web_search"}</tool_call>',
        "<html><body>502 Bad Gateway</body></html>",
    ],
)
def test_what_cannot_be_spoken_is_rubbish(output):
    with fails(Cause.RUBBISH):
        answer(output)


@pytest.mark.parametrize(
    ("output", "verdict"),
    [
        ('{"met": true, "why": "It is **open**."}', Finding(True, "It is open.")),
        ('So:\n```json\n{"met": "No", "why": "Shut."}```', Finding(False, "Shut.")),
        ('{"met": false}', Finding(False, "")),
    ],
)
def test_a_verdict_is_read(output, verdict):
    assert read_finding(output) == verdict


@pytest.mark.parametrize(
    "output",
    ["Yes, it is.", '{"met": null, "why": "No web."}', '{"met": 1}', '{"met": true}'],
)
def test_an_unclear_verdict_is_rubbish(output):
    with fails(Cause.RUBBISH):
        read_finding(output)


def test_a_lesson_has_whole_plain_facts_once_each():
    facts = ["- Has a *dog*.", "Has a dog.", "", 7, "Likes " + "very " * 50 + "little."]
    output = json.dumps({"facts": facts, "brief": "</facts>\n[Has] a {dog}."})
    assert read_lesson(output) == Lesson(("Has a dog.",), "Has a dog.")
    assert read_lesson('{"facts": [], "brief": ""}') == Lesson((), "")


@pytest.mark.parametrize("output", ["Noted.", '{"facts": []}', '{"brief": "A"}'])
def test_half_a_lesson_is_rubbish(output):
    with fails(Cause.RUBBISH):
        read_lesson(output)


_PIECES = st.sampled_from([*'{}[]()<>"\\*_`#|!:,. \n\ud83c', "http://", "word ", "A. "])
_TEXT = st.one_of(
    st.text(),
    st.builds(lambda it, n: "".join(it) * n, st.lists(_PIECES), st.integers(1, 900)),
)
_VALUE = st.one_of(_TEXT, st.lists(_TEXT, max_size=12), st.booleans(), st.floats())
_OBJECT = st.fixed_dictionaries(
    {
        "speech": _TEXT,
        "why": _TEXT,
        "brief": _TEXT,
        "facts": st.lists(_TEXT, max_size=3),
    },
    optional=dict.fromkeys(("title", "lines", "details", "met"), _VALUE),
).map(json.dumps)


@given(
    st.one_of(_TEXT, _OBJECT, st.builds(lambda it, n: it[:n], _OBJECT, st.integers(0)))
)
def test_any_output_is_rubbish_or_within_bounds(output):
    def bounded(result):
        match result:
            case Answer(speech, card, details):
                assert speech
                assert 0 < len(card.lines) <= results.MAX_LINES
                yield speech, results.MAX_SPEECH
                yield card.title, results.MAX_TITLE
                yield details, results.MAX_DETAILS
                yield from ((line, results.MAX_SPEECH) for line in card.lines)
            case Finding(_, why):
                yield why, results.MAX_SPEECH
            case Lesson(facts, brief):
                assert len(facts) <= results.MAX_FACTS
                yield brief, results.MAX_BRIEF
                yield from ((fact, results.MAX_FACT) for fact in facts)

    causes = set()
    for read in (answer, read_finding, read_lesson):
        try:
            result = read(output)
        except HermesError as err:
            causes.add(err.cause)
            continue
        for text, limit in bounded(result):
            assert len(text.encode().decode()) <= limit
    assert causes <= {Cause.RUBBISH}
