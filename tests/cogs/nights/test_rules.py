"""Telling one turn of an event from the next, when the bot has not seen the first one end."""

import pytest

from bot.nights.queries import EventLink
from bot.nights.rules import is_new_occurrence
from tests.support.people import DAY, HOUR

OPENED = 100 * DAY


@pytest.mark.parametrize(
    ("opened_for", "starts_at", "now", "is_new"),
    [
        pytest.param(None, OPENED + DAY, OPENED, True, id="the first turn, started early"),
        pytest.param(OPENED, OPENED, OPENED + 2 * DAY, False, id="a long turn"),
        pytest.param(OPENED, OPENED + HOUR, OPENED + 2 * HOUR, False, id="an edited start"),
        pytest.param(OPENED, OPENED + DAY, OPENED + HOUR, False, id="the next time, given early"),
        pytest.param(OPENED, OPENED + 23 * HOUR, OPENED + DAY, True, id="a day with a lost hour"),
    ],
)
def test_a_turn_is_new_only_if_a_later_start_has_passed(opened_for, starts_at, now, is_new):
    link = EventLink(1, 2, 3, "racko", opened_for, said_waiting=False)
    assert is_new_occurrence(link, starts_at, now) == is_new
