"""Elo ratings. A game counts as the average of a player's duels against each opponent.

Averaging stops a twenty-player game from changing a rating more than a two-player game does.
"""

from collections.abc import Mapping
from statistics import fmean
from typing import NamedTuple

FIRST_RATING = 1000
SCALE = 400
"""The rating lead at which a player is expected to finish ahead ten times as often as behind."""
FIRST_STAKE, LEAST_STAKE = 100, 20
"""The most that one game can change a rating (Elo's K): for a new player, and for a regular."""
GAMES_TO_HALVE = 8
"""Elo's K-factor falls to a half after this many games, to a third after twice as many, etc."""


class Skill(NamedTuple):
    rating: float = FIRST_RATING
    games: int = 0
    """How many rated games the rating is based on."""

    @property
    def stake(self) -> float:
        """The most that one game can change the rating (Elo's K-factor).

        It shrinks with each game, so a new rating moves quickly and then stabilises.
        """
        return max(LEAST_STAKE, FIRST_STAKE / (1 + self.games / GAMES_TO_HALVE))

    def chance_against(self, other: "Skill") -> float:
        return 1 / (1 + 10 ** ((other.rating - self.rating) / SCALE))


def rate(skills: Mapping[int, Skill], places: Mapping[int, int]) -> dict[int, Skill]:
    """Return each user's new skill after a game with these places. A lower place is better."""

    def duel(user: int, other: int) -> float:
        """Return the user's actual minus expected score against `other`. A win is 1, a tie 0.5."""
        score = 0.5 if places[user] == places[other] else float(places[user] < places[other])
        return score - skills[user].chance_against(skills[other])

    rated = {}
    for user in places:
        skill, duels = skills[user], (duel(user, other) for other in places if other != user)
        rated[user] = Skill(skill.rating + skill.stake * fmean(duels), skill.games + 1)
    return rated
