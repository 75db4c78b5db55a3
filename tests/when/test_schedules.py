"""When reminders ring."""

from zoneinfo import ZoneInfo

import pytest

from custom_components.kai.when import (
    Reason,
    WhenError,
    read_schedule,
)

from .common import NOW, local


def rings(phrase, now=NOW):
    """Return the first three occurrences, by way of the stored form."""
    schedule = read_schedule(phrase, now)
    repeat = schedule.repeat
    moments = [schedule.first]
    while len(moments) < 3 and (moment := repeat.after(moments[-1])):
        moments.append(moment)
    return moments


@pytest.mark.parametrize(
    ("phrase", "first"),
    [
        ("at 9", "01-06 21:00"),
        ("half past six", "01-06 18:30"),
        ("six oh five a m", "01-07 06:05"),
        ("05:45", "01-07 05:45"),
        ("tomorrow", "01-07 09:00"),
        ("tomorrow at 11", "01-07 11:00"),
        ("tomorrow at 4", "01-07 16:00"),
        ("today at 5", "01-06 17:00"),
        ("Wednesday at 8", "01-13 08:00"),
        ("tonight", "01-06 20:00"),
        ("tonight at 1", "01-07 01:00"),
        ("in the morning", "01-07 09:00"),
        ("Friday at midnight", "01-09 00:00"),
        ("Friday at 12 am", "01-08 00:00"),
        ("in an hour and a half", "01-06 11:45"),
        ("in three quarters of an hour", "01-06 11:00"),
        ("in a hundred and twenty minutes", "01-06 12:15"),
        ("for one second", "01-06 10:15:01"),
        ("10 minutes", "01-06 10:25"),
        ("in 3 days at 2", "01-09 14:00"),
        ("at the end of the month", "01-31 09:00"),
    ],
)
def test_once(phrase, first):
    schedule = read_schedule(phrase, NOW)
    assert (schedule.first, schedule.repeat) == (local(first), None)


def test_an_alarm_takes_a_bare_6_as_morning():
    assert read_schedule("Friday at 6", NOW, early=True).first == local("01-08 06:00")


def test_tonight_in_the_small_hours_is_the_night_under_way():
    assert read_schedule("tonight at 2", local("01-07 01:00")).first == local(
        "01-07 02"
    )


@pytest.mark.parametrize(
    ("phrase", "reason"),
    [
        ("tomorrow at 6", Reason.AMBIGUOUS),
        ("every day at 5", Reason.AMBIGUOUS),
        ("next week", Reason.AMBIGUOUS),
        ("later", Reason.AMBIGUOUS),
        ("8 pm tomorrow morning", Reason.AMBIGUOUS),
        ("now", Reason.PAST),
        ("today at 8 am", Reason.PAST),
        ("January 6 at 8 am", Reason.PAST),
        ("every day until yesterday", Reason.PAST),
        ("every February 30th", Reason.NO_SUCH_DATE),
        ("in 99999 years", Reason.NO_SUCH_DATE),
        ("in 3 days on Friday", Reason.WRONG_WEEKDAY),
        ("every 0 days", Reason.NOT_UNDERSTOOD),
        ("every hour on Friday", Reason.NOT_UNDERSTOOD),
        ("tomorrow until Friday", Reason.NOT_UNDERSTOOD),
        ("at 15 am", Reason.NOT_UNDERSTOOD),
    ],
)
def test_refusals(phrase, reason):
    with pytest.raises(WhenError) as refusal:
        read_schedule(phrase, NOW)
    assert refusal.value.reason is reason


@pytest.mark.parametrize(
    ("phrase", "time", "days"),
    [
        ("every weekday at 6:30 am", "06:30", "01-07 01-08 01-11"),
        ("every Friday through Sunday at 7", "07:00", "01-08 01-09 01-10"),
        ("Mondays and Thursdays at 7 pm", "19:00", "01-07 01-11 01-14"),
        ("weekday mornings", "09:00", "01-07 01-08 01-11"),
        ("every evening except Thursdays", "19:00", "01-06 01-08 01-09"),
        ("every other day at 8", "08:00", "01-07 01-09 01-11"),
        ("every other Monday", "09:00", "01-11 01-25 02-08"),
        ("every two weeks", "09:00", "01-20 02-03 02-17"),
        ("every Friday at midnight", "00:00", "01-09 01-16 01-23"),
        ("the first Monday of the month", "09:00", "02-01 03-01 04-05"),
        ("the last Friday of every month", "09:00", "01-29 02-26 03-26"),
        ("the last day of every month", "09:00", "01-31 02-28 03-31"),
        ("monthly on the 30th", "09:00", "01-30 02-28 03-30"),
        ("every March 3rd until December", "09:00", "03-03"),
        ("daily at noon starting Monday", "12:00", "01-11 01-12 01-13"),
        ("every weekday until Friday", "09:00", "01-07 01-08"),
        ("every day at 8 for 2 days", "08:00", "01-07 01-08"),
    ],
)
def test_repeats(phrase, time, days):
    assert rings(phrase) == [local(f"{day} {time}") for day in days.split()]


@pytest.mark.parametrize(
    ("phrase", "now", "expected"),
    [
        ("every day at 7", "03-13 00:00", "07:00-0800 07:00-0700 07:00-0700"),
        ("every day at 2:30 am", "03-13 00:00", "02:30-0800 03:00-0700 02:30-0700"),
        ("every day at 1:30 am", "11-06 00:00", "01:30-0700 01:30-0700 01:30-0800"),
        ("every hour", "11-07 00:30", "01:30-0700 01:30-0800 02:30-0800"),
    ],
)
def test_repeats_across_a_clock_change(phrase, now, expected):
    assert [f"{m:%H:%M%z}" for m in rings(phrase, local(now))] == expected.split()


@pytest.mark.parametrize("now", ["03-14 01:00", "11-07 00:30"])
def test_hours_elapse_across_a_clock_change(now):
    first = read_schedule("in 24 hours", local(now)).first
    assert first.timestamp() - local(now).timestamp() == 24 * 3600


def test_a_time_that_has_rung_does_not_ring_in_the_repeated_hour():
    repeat = read_schedule("every day at 1:30 am", NOW).repeat
    assert repeat.after(local("11-07 01:10").replace(fold=1)) == local("11-08 01:30")


def test_a_repeat_follows_a_change_of_zone():
    repeat = read_schedule("every day at 7", NOW).repeat
    moment = repeat.after(NOW.astimezone(ZoneInfo("Europe/Lisbon")))
    assert moment.isoformat() == "2027-01-07T07:00:00+00:00"
