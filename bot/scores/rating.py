"""Skill, by openskill's Plackett-Luce model, which takes any number of players and ties."""

from collections.abc import Mapping
from typing import NamedTuple

from openskill.models import PlackettLuce

from bot.store.results import Result

_MODEL = PlackettLuce()


class Skill(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma

    @property
    def rating(self) -> float:
        """The rating that is shown. It starts at 1000, and is cautious, so luck does not lead."""
        return 1000 + 40 * (self.mu - 3 * self.sigma)


def ranks(result: Result) -> dict[int, int]:
    """The place of each person who is rated in this game. Winners lead, and leavers come last."""
    scores = {
        player.user_id: (False, -1) if player.departure else (player.won, player.total_points)
        for player in result.players
        if player.user_id and player.departure != "kicked" and 2 * player.joined_in <= result.length
    }
    if not result.rated or len(scores) <= 1:
        return {}
    return {user: sum(other > score for other in scores.values()) for user, score in scores.items()}


def rate(skills: Mapping[int, Skill], places: Mapping[int, int]) -> dict[int, Skill]:
    teams = [[_MODEL.rating(*skills[user])] for user in places]
    rated = _MODEL.rate(teams, ranks=list(places.values())) if teams else []
    return {user: Skill(new.mu, new.sigma) for user, [new] in zip(places, rated, strict=True)}
