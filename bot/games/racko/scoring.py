"""Scoring a Rack-O rack."""

from itertools import pairwise

from bot.games.racko.types import SLOTS, Rack

POINTS_A_CARD = 5
RACKO_POINTS = 75
BONUS_POINTS = {3: 125, 4: 175, 5: 275, 6: 475}
"""The points for a winning rack with the `bonus_racko` option, by its longest run's length."""


def ascending(rack: Rack) -> int:
    """Return how many cards are in ascending order from slot 1, up to the first that is not."""
    return next((slot for slot in range(1, SLOTS) if rack[slot] < rack[slot - 1]), SLOTS)


def is_racko(rack: Rack) -> bool:
    return ascending(rack) == SLOTS  # R5


def longest_run(rack: Rack) -> int:
    """The length of the longest run: consecutive numbers in adjacent slots."""
    best = run = 1
    for lower, upper in pairwise(rack):
        run = run + 1 if upper == lower + 1 else 1
        best = max(best, run)
    return best


def score(rack: Rack, *, bonus: bool) -> int:
    if not is_racko(rack):
        return POINTS_A_CARD * ascending(rack)  # R6
    if bonus:
        return BONUS_POINTS.get(min(longest_run(rack), max(BONUS_POINTS)), RACKO_POINTS)  # R7
    return RACKO_POINTS
