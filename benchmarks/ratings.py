"""How true the ratings' order is in simulated leagues, beside openskill's Plackett-Luce model.

    uv run python -m benchmarks.ratings

Twenty players have skills from a normal distribution, and play until each has 30 games. A figure is
the share of pairs of players whose ratings are in the order of their skills.
"""

import math
import random
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from itertools import combinations
from statistics import fmean

import typer
from openskill.models import PlackettLuce

from bot.scores import rating

PLAYERS, GAMES_EACH, ROUNDS = 20, 30, 12
TABLES = {"2": (2,), "2 to 4": (2, 3, 4), "3 to 8": (3, 4, 5, 6, 7, 8), "20": (20,)}

Places = dict[int, int]
Scoring = Callable[[Mapping[int, float], random.Random], Mapping[int, float]]


def by_luck(skills: Mapping[int, float], chance: random.Random) -> dict[int, float]:
    """Like Rack-O: each total is skill plus luck, and the luck varies twice as much."""
    return {player: chance.gauss(skill, 2) for player, skill in skills.items()}


def by_rounds(skills: Mapping[int, float], chance: random.Random) -> dict[int, float]:
    """Like Rackare: each round gives one point, more likely to a better player. Ties are common."""
    weights = [math.exp(skill / 2) for skill in skills.values()]
    points = Counter(chance.choices(list(skills), weights, k=ROUNDS))
    return {player: points[player] for player in skills}


def _games(
    skills: Sequence[float], sizes: Sequence[int], scoring: Scoring, chance: random.Random
) -> list[Places]:
    """Each game seats those who have played least."""
    played, games = [0] * PLAYERS, []
    while min(played) < GAMES_EACH:
        waiting = sorted(range(PLAYERS), key=lambda player: (played[player], chance.random()))
        scores = scoring({each: skills[each] for each in waiting[: chance.choice(sizes)]}, chance)
        games.append(
            {each: sum(s > score for s in scores.values()) for each, score in scores.items()}
        )
        played = [count + (player in scores) for player, count in enumerate(played)]
    return games


def _ours(games: Sequence[Places]) -> list[float]:
    skills = dict.fromkeys(range(PLAYERS), rating.Skill())
    for places in games:
        skills |= rating.rate(skills, places)
    return [skill.rating for skill in skills.values()]


def _plackett_luce(games: Sequence[Places]) -> list[float]:
    model = PlackettLuce()
    skills = {player: model.rating() for player in range(PLAYERS)}
    for places in games:
        teams = model.rate([[skills[player]] for player in places], ranks=list(places.values()))
        skills |= {player: skill for player, [skill] in zip(places, teams, strict=True)}
    return [skill.ordinal() for skill in skills.values()]


def _in_order(skills: Sequence[float], ratings: Sequence[float]) -> float:
    pairs = combinations(range(PLAYERS), 2)
    return fmean([(skills[a] - skills[b]) * (ratings[a] - ratings[b]) > 0 for a, b in pairs])


def measure(sizes: Sequence[int], scoring: Scoring, leagues: int) -> tuple[float, float]:
    """The share of pairs in the right order: by the bot's ratings, and by Plackett-Luce."""
    ours, theirs = [], []
    for seed in range(leagues):
        chance = random.Random(seed)
        skills = [chance.gauss(0, 1) for _player in range(PLAYERS)]
        games = _games(skills, sizes, scoring, chance)
        ours.append(_in_order(skills, _ours(games)))
        theirs.append(_in_order(skills, _plackett_luce(games)))
    return fmean(ours), fmean(theirs)


def main(leagues: int = 200) -> None:
    for name, sizes in TABLES.items():
        shares = (measure(sizes, scoring, leagues) for scoring in (by_luck, by_rounds))
        cells = (f"{ours:.1%} ({theirs:.1%})" for ours, theirs in shares)
        typer.echo(f"| {name} | {' | '.join(cells)} |")


if __name__ == "__main__":
    typer.run(main)
