"""`get_weather`, as an action and by sentence."""

import re

from homeassistant.exceptions import ServiceValidationError
import pytest

MPH = 0.44704


@pytest.fixture
def weather(home, outdoors, set_clock):
    """Return a function that starts Kai under a given forecast."""

    async def start(now="2027-01-02T09:00", options=None, **values):
        set_clock(now)
        outdoors.forecast.set(**values)
        await home.start_kai(**options or {})
        await home.warm_up()
        return home

    return start


async def test_the_action_gives_today_in_has_units(weather, outdoors):
    home = await weather(
        temperature_2m=lambda time: time.hour,
        wind_speed_10m=10 * MPH,
        precipitation=2.54,
    )
    outdoors.clear()
    today = await home.act("get_weather")
    assert outdoors.count == 0
    assert (today["low"], today["high"], today["max_wind"]) == (32, 73.4, 10)
    assert today["current"]["temperature"] == 48.2
    assert [row["time"] for row in today["hourly"]] == [
        f"2027-01-02T{hour:02}:00:00-08:00" for hour in range(24)
    ]
    assert today["hourly"][0]["precipitation"] == 0.1
    assert today["sea"]["wave_height"] == 4.92
    assert today["card"]["lines"][0] == "Now 48°F"


@pytest.mark.parametrize(
    ("units", "options", "speed", "spoken"),
    [
        ("metric", {}, 36, "36 kilometres an hour"),
        ("metric", {"knots": True}, 19.4, "19 knots"),
    ],
)
async def test_wind_is_in_has_unit_or_knots(
    hass, weather, units, options, speed, spoken
):
    await hass.config.async_update(unit_system=units)
    home = await weather(options=options, wind_speed_10m=10)
    today = await home.act("get_weather", about="wind")
    assert today["max_wind"] == speed
    assert spoken in today["speech"]


@pytest.mark.parametrize(
    ("now", "day", "hours"),
    [("2027-03-10T09:00", "March 14", 23), ("2027-11-03T09:00", "Nov 7", 25)],
)
async def test_a_day_with_a_clock_change_is_whole(weather, now, day, hours):
    home = await weather(now, temperature_2m=lambda time: time.hour)
    rows = (await home.act("get_weather", day=day))["hourly"]
    assert len({row["time"] for row in rows}) == hours
    for row in rows:
        assert row["temperature"] == pytest.approx(int(row["time"][11:13]) * 1.8 + 32)


async def test_another_zone_has_its_own_tomorrow(weather):
    home = await weather()
    rows = (await home.act("get_weather", place="Sydney", day="tomorrow"))["hourly"]
    assert rows[0]["time"] == "2027-01-04T00:00:00+11:00"


@pytest.mark.parametrize(
    ("day", "message"),
    [
        ("March 3", "doesn't reach Wednesday, March 3. It ends on Sunday, January 17"),
        ("yesterday", "no weather for yesterday"),
    ],
)
async def test_a_day_outside_the_forecast_is_never_given_another(weather, day, message):
    home = await weather()
    with pytest.raises(ServiceValidationError, match=message):
        await home.act("get_weather", day=day)


async def test_a_range_past_the_end_says_where_it_stops(weather):
    month = await (await weather()).act("get_weather", days=30)
    assert month["hourly"][-1]["time"].startswith("2027-01-17")
    assert month["speech"].endswith("The forecast ends on Sunday, January 17.")


async def test_a_stale_forecast_says_how_old_it_is(weather, outdoors, set_clock):
    home = await weather(temperature_2m=lambda time: time.hour)
    outdoors.fail()
    set_clock("2027-01-02T14:00")
    stale = await home.act("get_weather")
    assert stale["speech"].endswith("that forecast is 5 hours old.")
    assert stale["card"]["lines"][0] == "Forecast 5 hours old"
    assert "cloud" not in (await home.act("get_light"))["speech"]
    assert stale["current"]["temperature"] == 57.2


async def test_figures_that_are_missing_are_left_unsaid(weather):
    home = await weather(
        wind_gusts_10m=None, wind_direction_10m=None, weather_code=None
    )
    speech = (await home.act("get_weather", day="tomorrow"))["speech"]
    assert speech.startswith("At home, tomorrow it's at 48 to 63 degrees. The wind ")
    assert "gust" not in speech


async def test_inland_there_is_no_sea(weather):
    inland = await (await weather()).act("get_weather", place="Denver", about="sea")
    assert inland["sea"] is None
    assert "no sea forecast" in inland["speech"]


@pytest.mark.parametrize(
    ("slope", "told"),
    [(-2, "drops from 19 to 11"), (2, "builds from 21 to 29"), (0, "is about 20")],
)
async def test_will_the_wind_drop(weather, slope, told):
    home = await weather(
        wind_speed_10m=lambda time: (20 + slope * (time.hour % 12 - 6)) * MPH,
        wind_gusts_10m=35 * MPH,
    )
    assert await home.type("Will the wind drop tomorrow morning?") == (
        f"At home, the northwest wind tomorrow morning {told} miles an hour,"
        " with gusts to 35."
    )
    card = (await home.act("get_weather", day="tomorrow morning"))["card"]
    speeds = " → ".join(re.findall(r"\d+", told))
    assert card["lines"][2:4] == [f"Wind NW {speeds} mph", "Gusts 35, rain 5%"]


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("Will it rain today?", "it should stay dry today."),
        ("Do I need an umbrella tomorrow?", "rain is likely from 3 PM tomorrow."),
        ("When will it rain next?", "it should stay dry for the next 24 hours."),
        ("Is it going to rain next week?", "rain is likely on Tuesday."),
        ("How big are the waves?", "waves right now reach 4.9 feet, every 9 seconds."),
    ],
)
async def test_a_sentence_gets_what_it_asks_about(weather, text, answer):
    wet = {(2, 5), (3, 15), (3, 16), (5, 8)}
    home = await weather(
        precipitation_probability=lambda time: 80 * ((time.day, time.hour) in wet)
    )
    assert (await home.type(text)).startswith(f"At home, {answer}")


async def test_late_at_night_a_question_looks_past_midnight(weather):
    home = await weather(
        "2027-01-02T23:30",
        precipitation_probability=lambda time: 80 * (time.hour in (23, 0, 1)),
        wind_speed_10m=lambda time: 15 if time.hour in (23, 0, 1, 2) else 2,
    )
    assert "until 2 AM tomorrow" in await home.type("When will the rain stop?")
    assert "next 12 hours drops" in await home.type("When will the wind die down?")


async def test_just_after_midnight_tonight_is_this_night(weather):
    home = await weather("2027-01-02T00:30")
    tonight = await home.act("get_weather", day="tonight")
    assert tonight["hourly"][-1]["time"].startswith("2027-01-02T05")
    assert tonight["speech"].startswith("At home, tonight")
    saturday = await home.act("get_weather", day="Saturday night")
    assert saturday["hourly"][0]["time"].startswith("2027-01-02T18")


@pytest.mark.parametrize("action", ["get_weather", "get_light", "get_tides"])
async def test_this_week_does_not_go_back_to_monday(weather, action):
    week = await (await weather()).act(action, day="this week")
    assert "2026-12" not in str(week)
    assert "December" not in week["speech"]
