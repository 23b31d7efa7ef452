"""Ratings: Elo's formula, with a game counted as the average of one's duels with each opponent.

The average keeps a game of twenty from weighing more than a duel.
"""

from collections.abc import Mapping
from statistics import fmean
from typing import NamedTuple

FIRST_RATING = 1000
SCALE = 400
"""The lead in rating at which a player is expected to finish ahead ten times as often as behind."""
FIRST_STAKE, LEAST_STAKE = 100, 20
"""The most that a game can move a rating: a newcomer's, and that of a regular player."""
GAMES_TO_HALVE = 8
"""The stake is halved after this many games, a third after twice as many, and so on."""


class Skill(NamedTuple):
    rating: float = FIRST_RATING
    games: int = 0
    """How many rated games it is based on."""

    @property
    def stake(self) -> float:
        """It shrinks with each game, so that a rating first finds its level and then settles."""
        return max(LEAST_STAKE, FIRST_STAKE / (1 + self.games / GAMES_TO_HALVE))

    def chance_against(self, other: "Skill") -> float:
        return 1 / (1 + 10 ** ((other.rating - self.rating) / SCALE))


def rate(skills: Mapping[int, Skill], places: Mapping[int, int]) -> dict[int, Skill]:
    """Each user's skill after a game in which they took these places. A lower place is better."""

    def duel(user: int, other: int) -> float:
        """How much better than expected the user did, where a win is 1 and a tie is a half."""
        score = 0.5 if places[user] == places[other] else float(places[user] < places[other])
        return score - skills[user].chance_against(skills[other])

    rated = {}
    for user in places:
        skill, duels = skills[user], (duel(user, other) for other in places if other != user)
        rated[user] = Skill(skill.rating + skill.stake * fmean(duels), skill.games + 1)
    return rated
