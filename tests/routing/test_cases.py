"""The shipped cases, and what a user is told of a faulty one."""

import pytest

from .cases import SHIPPED, CaseError, load_cases


async def test_every_shipped_case_can_be_set_up_and_names_real_tools_and_fields(exam):
    cases = load_cases(SHIPPED)
    await exam.check(cases)
    assert len(cases) >= 120
    assert len({(it.conversation, *it.facts) for it in cases}) == len(cases)


def test_values_stay_as_they_were_written(write):
    (case,) = load_cases(write("g: {c: {say: yes, expect: {remind: {when: 6:30}}}}"))
    assert (case.say, case.expect) == ("yes", [("remind", {"when": ["6:30"]})])


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("", "must hold groups"),
        ("g: [say: Hi]", "must hold groups"),
        ("g: {c: [", "(?s)not valid YAML.*line 1"),
        ("g:\n  c: {}\n  c: {}", "(?s)c is there twice.*line 3"),
        ("g: {c: Hi}", "case g/c: expected a"),
        ("g: {c: {say: Hi}}", "case g/c: required.*expect"),
        ("g: {c: {say: ' ', expect: answer}}", "case g/c: .*say"),
        ("g: {c: {say: Hi, expect: []}}", "case g/c: .*expect"),
        ("g: {c: {say: Hi, expect: answer, fact: A}}", "case g/c: .*fact"),
        ("g: {c: {say: Hi, expect: answer, history: {owner: A}}}", "case g/c: .*kai"),
    ],
)
def test_a_malformed_file_is_refused_with_the_place(write, text, error):
    with pytest.raises(CaseError, match=error):
        load_cases(write(text))


async def test_a_case_that_could_never_be_right_is_refused(exam, write):
    for rest, error in (
        ("expect: get_tide", "get_tide is not one of answer, .*get_tides"),
        ("expect: {remind: {at: noon}}", "no field at. It has message, when, kind"),
        ("expect: {remind: {when: noon|teatime}}", "teatime"),
        ("expect: answer, setup: {remind: {message: Tea}}", "remind failed: .*when"),
    ):
        with pytest.raises(CaseError, match=f"case g/c: .*{error}"):
            await exam.check(load_cases(write(f"g: {{c: {{say: Hi, {rest}}}}}")))
