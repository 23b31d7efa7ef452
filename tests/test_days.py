"""A server's calendar."""

from datetime import datetime

import pytest

from bot.days import Calendar, continues_streak, date_of

NOON = datetime.fromisoformat("2026-06-10T12:00Z").timestamp()
TODAY = Calendar().day_at(NOON)


@pytest.mark.parametrize(
    "zone", ["UTC", "Europe/Stockholm", "America/Santiago", "America/Havana", "Australia/Lord_Howe"]
)
def test_every_day_of_a_year_starts_just_where_the_one_before_ends(zone):
    """Summer time skips midnight in Santiago, repeats it in Havana, and is half an hour in one."""
    calendar = Calendar(zone)
    for day in range(TODAY, TODAY + 366):
        start = calendar.start_of(day)
        assert (calendar.day_at(start - 1), calendar.day_at(start)) == (day - 1, day)
        assert calendar.month_at(start) == date_of(day).isoformat()[:7]
        assert calendar.month_at(start - 1) == date_of(day - 1).isoformat()[:7]


@pytest.mark.parametrize(
    ("old", "new", "excused"),
    [
        ("UTC", "UTC", ()),
        ("UTC", "America/Chicago", ()),
        ("UTC", "Europe/Stockholm", (0,)),
        ("UTC", "Pacific/Kiritimati", (0, 1)),
    ],
)
def test_only_a_change_to_the_east_excuses_days(old, new, excused):
    assert Calendar(old).moved_to(new, NOON) == (new, tuple(TODAY + each for each in excused))


def test_a_streak_passes_over_excused_days_and_no_others():
    assert [continues_streak(10, day, (11, 13)) for day in range(9, 15)] == [True] * 4 + [False] * 2
