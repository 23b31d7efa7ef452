"""How many cards that nobody wants to play are in the first hands of a server's games.

    uv run python -m benchmarks.freshness

Five people play the English deck. They avoid one answer in ten, and play the others at random.
"""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import fmean

import typer

from benchmarks.tastes import PEOPLE, SEATS, Server
from bot.games.rackare.state import State
from bot.games.rackare.types import Card, Options

AVOIDED = 10
"""They avoid each answer whose place in the deck is a multiple of this."""


@dataclass
class PickyServer(Server):
    in_first_hands: list[int] = field(default_factory=list)
    """For each game, how many of the 35 cards that it began with are avoided."""
    dealt: set[int] = field(default_factory=set)
    repeats_while_fresh: int = 0
    """How many cards were dealt again while the deck had one that had never been dealt."""

    def choose(self, hand: Sequence[Card], count: int) -> list[Card]:
        shuffled = self.lot.sample(hand, len(hand))
        return sorted(shuffled, key=lambda card: card.id % AVOIDED == 0)[:count]

    def remember(self, before: State | None, after: State) -> None:
        super().remember(before, after)
        new = _held(after) - _held(before)
        if before is None:
            self.in_first_hands.append(sum(card % AVOIDED == 0 for card in new))
        if len(self.dealt | new) < len(self.deck.answers):
            self.repeats_while_fresh += len(self.dealt & new)
        self.dealt |= new


def _held(state: State | None) -> set[int]:
    return {card for player in state.players for card in player.hand} if state else set()


def measure(points: int, games: int, seed: int) -> PickyServer:
    server = PickyServer(random.Random(seed), seats=SEATS[:PEOPLE])
    for _game in range(games):
        list(server.rounds(Options("en", points_target=points), learning=True))
    return server


def main(games: int = 12, servers: int = 40) -> None:
    """Print each game's mean over the servers, and how many cards came again too soon in all."""
    for points in (3, 5, 10):
        runs = [measure(points, games, seed) for seed in range(servers)]
        by_game = zip(*(run.in_first_hands for run in runs), strict=True)
        means = ", ".join(f"{fmean(counts):.1f}" for counts in by_game)
        repeats = sum(run.repeats_while_fresh for run in runs)
        typer.echo(f"First to {points}: {means}. Dealt again too soon: {repeats}")


if __name__ == "__main__":
    typer.run(main)
