"""The spans that questions are about."""

import pytest

from custom_components.kai.when import Grain, Reason, Span, WhenError, read_span

from .common import NOW, ZONE, local


@pytest.mark.parametrize(
    ("phrase", "moment"),
    [
        ("now", "01-06 10:15"),
        ("at 3 pm", "01-06 15:00"),
        ("7.30 p.m.", "01-06 19:30"),
        ("seven thirty", "01-06 19:30"),
        ("quarter to 8", "01-06 19:45"),
        ("20 to 5", "01-06 16:40"),
        ("8 tonight", "01-06 20:00"),
        ("tomorrow @ 15h30", "01-07 15:30"),
        ("in 1/2 hour", "01-06 10:45"),
        ("the 20th of the next month at noon", "02-20 12:00"),
        ("last Monday of March at noon", "03-29 12:00"),
        ("Thanksgiving at noon", "11-25 12:00"),
        ("at ten to five", "01-06 16:50"),
        ("in two hours", "01-06 12:15"),
        ("an hour ago", "01-06 09:15"),
        ("an hour before noon tomorrow", "01-07 11:00"),
        ("this time tomorrow", "01-07 10:15"),
        ("yesterday at 3", "01-05 15:00"),
        ("10:00:00", "01-07 10:00"),
        ("2027-01-02 07:00:00", "01-02 07:00"),
        ("2027-01-02 07:00:00.000000-08:00\n", "01-02 07:00"),
        ("2027-01-09T03:00:00Z", "01-08 19:00"),
    ],
)
def test_a_moment_ends_as_it_starts(phrase, moment):
    span = read_span(phrase, NOW)
    assert span == Span(local(moment), local(moment), Grain.MOMENT)
    assert span.start.tzinfo is ZONE


@pytest.mark.parametrize(
    ("phrase", "start", "end", "part"),
    [
        ("this morning", "01-06 06:00", "01-06 12:00", "morning"),
        ("tomorrow afternoon", "01-07 12:00", "01-07 18:00", "afternoon"),
        ("early Saturday morning", "01-09 05:00", "01-09 09:00", "morning"),
        ("in the evening", "01-06 18:00", "01-06 22:00", "evening"),
        ("tonight", "01-06 18:00", "01-07 06:00", "night"),
        ("last night", "01-05 18:00", "01-06 06:00", "night"),
        ("later today", "01-06 10:15", "01-07 00:00", None),
        ("the next 3 hours", "01-06 10:15", "01-06 13:15", None),
        ("from 2 to 5", "01-06 14:00", "01-06 17:00", None),
        ("9 to 5", "01-06 09:00", "01-06 17:00", None),
        ("from 5 to 7 pm on Friday", "01-08 17:00", "01-08 19:00", None),
        ("tomorrow between 11 and 2", "01-07 11:00", "01-07 14:00", None),
        ("Friday 10pm-2am", "01-08 22:00", "01-09 02:00", None),
        ("tomorrow morning from 6 to 8", "01-07 06:00", "01-07 08:00", None),
        ("from 6 to 8 tomorrow evening", "01-07 18:00", "01-07 20:00", None),
        ("Saturday morning and afternoon", "01-09 06:00", "01-09 18:00", None),
        ("tomorrow until 3", "01-07 00:00", "01-07 15:00", None),
        ("until 5 pm", "01-06 10:15", "01-06 17:00", None),
        ("after 9 am", "01-06 09:00", "01-07 00:00", None),
        ("Friday before noon", "01-08 00:00", "01-08 12:00", None),
        ("tomorrow at noon for an hour", "01-07 12:00", "01-07 13:00", None),
    ],
)
def test_part_of_a_day(phrase, start, end, part):
    assert read_span(phrase, NOW) == Span(local(start), local(end), Grain.PART, part)


@pytest.mark.parametrize(
    ("phrase", "start", "end"),
    [
        ("today", "01-06", "01-07"),
        ("Wednesday", "01-06", "01-07"),
        ("  TOMORROW\u2019S, please. \n", "01-07", "01-08"),
        ("all day Saturday", "01-09", "01-10"),
        ("on Sun", "01-10", "01-11"),
        ("next Friday", "01-15", "01-16"),
        ("last Monday", "01-04", "01-05"),
        ("the day before yesterday", "01-04", "01-05"),
        ("a week today", "01-13", "01-14"),
        ("this coming Wednesday", "01-13", "01-14"),
        ("a week from Tuesday", "01-19", "01-20"),
        ("Friday in two weeks", "01-22", "01-23"),
        ("two Wednesdays from now", "01-20", "01-21"),
        ("the 5th", "02-05", "02-06"),
        ("Thursday 21", "01-21", "01-22"),
        ("the first Monday of the month", "02-01", "02-02"),
        ("the last Friday in February", "02-26", "02-27"),
        ("May fifth twenty twenty-seven", "05-05", "05-06"),
        ("Christmas Eve", "12-24", "12-25"),
        ("25/3", "03-25", "03-26"),
        ("2027-01-02", "01-02", "01-03"),
    ],
)
def test_one_day(phrase, start, end):
    assert read_span(phrase, NOW) == Span(local(start), local(end), Grain.DAY)


@pytest.mark.parametrize(
    ("phrase", "start", "end"),
    [
        ("over the weekend", "01-09", "01-11"),
        ("next weekend", "01-16", "01-18"),
        ("next week", "01-11", "01-18"),
        ("early next week", "01-11", "01-14"),
        ("the week of the 20th", "01-18", "01-25"),
        ("the next 3 days", "01-06", "01-09"),
        ("the past two days", "01-04", "01-06"),
        ("in March", "03-01", "04-01"),
        ("next March", "03-01", "04-01"),
        ("in May", "05-01", "06-01"),
        ("Friday to Sunday", "01-08", "01-11"),
        ("Fri-Mon", "01-08", "01-12"),
        ("Tuesday to Friday next week", "01-12", "01-16"),
        ("today and tomorrow", "01-06", "01-08"),
        ("March 5 to 10", "03-05", "03-11"),
        ("the 27th to the 3rd of April", "03-27", "04-04"),
        ("5 to 10 March", "03-05", "03-11"),
        ("2027-02-01 to 2027-02-03", "02-01", "02-04"),
        ("until Friday", "01-06 10:15", "01-09"),
        ("Friday evening to Sunday morning", "01-08 18:00", "01-10 12:00"),
    ],
)
def test_several_days(phrase, start, end):
    assert read_span(phrase, NOW) == Span(local(start), local(end), Grain.DAYS)


@pytest.mark.parametrize(
    "phrase",
    [
        *("Sun Valley", "May Lake", "Friday Harbor", "Pier 39", "Half Moon Bay"),
        "2 upcoming months",
        *("39", "101", "at 101", "7", "the 5", "1 tomorrow", "Sun", "May", "the 70s"),
        *("", "at the", "tomorrow at", "in 5", "in -5 minutes", "every day"),
        *(
            "the one",
            "First",
            "Monday and Friday",
            "the last week of December",
            "today " * 40,
        ),
    ],
)
def test_places_and_fragments_are_not_times(phrase):
    with pytest.raises(WhenError) as refusal:
        read_span(phrase, NOW)
    assert refusal.value.reason is Reason.NOT_UNDERSTOOD


@pytest.mark.parametrize(
    ("phrase", "reason", "part"),
    [
        ("at Año Nuevo on Saturday", Reason.NOT_UNDERSTOOD, "Año Nuevo"),
        ("tomorrow yesterday", Reason.NOT_UNDERSTOOD, "yesterday"),
        ("3/4 at noon", Reason.AMBIGUOUS, "3/4"),
        ("tomorrow at Five", Reason.AMBIGUOUS, "Five"),
        ("the 3rd next year", Reason.AMBIGUOUS, "the 3rd next year"),
        ("10 to 2", Reason.AMBIGUOUS, "10 to 2"),
        ("Feb 30 at noon", Reason.NO_SUCH_DATE, "Feb 30"),
        ("2027-02-29", Reason.NO_SUCH_DATE, "2027-02-29"),
        ("Monday January 8", Reason.WRONG_WEEKDAY, "Monday January 8"),
    ],
)
def test_a_refusal_names_the_cause_and_the_words(phrase, reason, part):
    with pytest.raises(WhenError) as refusal:
        read_span(phrase, NOW)
    assert (refusal.value.reason, refusal.value.part) == (reason, part)


@pytest.mark.parametrize(("month_first", "day"), [(True, "03-04"), (False, "04-03")])
def test_the_country_settles_a_numeric_date(month_first, day):
    assert read_span("3/4", NOW, month_first=month_first).start == local(day)


@pytest.mark.parametrize(("day", "hours"), [("03-14", 23), ("11-07", 25)])
def test_a_day_with_a_clock_change_runs_from_midnight_to_midnight(day, hours):
    span = read_span("today", local(f"{day} 12:00"))
    assert span.grain is Grain.DAY
    assert span.end.timestamp() - span.start.timestamp() == hours * 3600
