"""How many turns each level takes at solitaire, and how much a review finds to show."""

import statistics
import time
from collections import Counter

import typer

from bot.games.racko import computer, match, solitaire, turn, views
from bot.games.racko.game import Racko
from bot.games.racko.types import ONE_HAND
from bot.games.types import Level, Presence


def _reviews(seeds: list[str], level: Level) -> str:
    """A row on the reviews of a person who plays as this level does."""
    shown, seconds = Counter[int](), []
    for seed in seeds:
        state = match.start(ONE_HAND, [Presence.HERE], seed)
        while state.winners is None:
            state = turn.apply(state, 0, computer.choose(views.private(state, 0), level))
        start = time.perf_counter()
        shown[len(Racko.solitaire.review(state, 0).shown)] += 1
        seconds.append(time.perf_counter() - start)
    shares = " | ".join(f"{100 * shown[count] / len(seeds):.0f}" for count in (3, 2, 1, 0))
    return f"| {level} | {shares} | {1000 * statistics.mean(seconds):.0f} |"


def main(deals: int = 5000, seed: str = "report") -> None:
    """Play DEALS deals at each level, and review a tenth of them."""
    seeds = [f"{seed} {deal}" for deal in range(deals)]
    typer.echo("| Level | Mean turns | Deals in 8 to 14 turns, % |\n|---|---|---|")
    for level in Level:
        turns = [solitaire.turns_taken(each, level) for each in seeds]
        mean, margin = statistics.mean(turns), 1.96 * statistics.stdev(turns) / deals**0.5
        within = 100 * sum(each in solitaire.PARS for each in turns) / deals
        typer.echo(f"| {level} | {mean:.2f} ± {margin:.2f} | {within:.0f} |")
    typer.echo("\n| Played as | 3 turns shown, % | 2 | 1 | 0 | Mean, ms |\n" + "|---" * 6 + "|")
    for level in Level:
        typer.echo(_reviews(seeds[: deals // 10], level))


if __name__ == "__main__":
    typer.run(main)
