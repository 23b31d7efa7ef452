"""`python -m benchmarks.tastes`: what a Rackare computer gains from its server's memory.

Five people and a computer play game after game with the English deck, by the real rules. People
play by lot. As King, each picks by one hidden liking for every answer, which never changes.
"""

import itertools
import math
import random
import statistics
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

import typer

from bot.decks import shipped
from bot.decks.memory import Remembered, fingerprint, recall
from bot.games.rackare.game import Rackare
from bot.games.rackare.state import State
from bot.games.rackare.types import Card, Options, Phase, Verb
from bot.games.types import Move, Presence, Seat

PEOPLE = 5
COMPUTER = PEOPLE
SEATS = (*(Seat(n + 1, "") for n in range(PEOPLE)), Seat(None, "", Presence.COMPUTER))
FAIR_SHARE = 1 / PEOPLE
"""Four people and the computer play in each round."""
GAMES = {
    "First to 3": Options("en", points_target=3),
    "First to 5": Options("en", points_target=5),
    "First to 10": Options("en"),
}


@dataclass
class Server:
    """A group with its tastes, and what the bot remembers of it."""

    lot: random.Random
    known: dict[int, Remembered] = field(default_factory=dict)
    heard: int = 0
    seats: Sequence[Seat] = SEATS

    def __post_init__(self) -> None:
        self.deck = shipped.load("en")
        self.game = Rackare({"en": self.deck})
        self.liking = {answer: self.lot.random() for answer in self.deck.answers}

    def rounds(self, options: Options, *, learning: bool) -> Iterator[bool]:
        """Play a game, and say for each round whether the computer won it."""
        memory = recall(self.deck, self.known) if self.known else None
        options = replace(options, memory=memory)
        before, state = None, self.game.start(options, self.seats, str(self.lot.random()))
        while True:
            if learning:
                self.remember(before, state)
            if before and state.history != before.history:
                yield state.history[-1].wins[0].seat == COMPUTER
            if state.round.phase is Phase.OVER:
                return
            before, state = state, self.game.proceed(state) or self._move(state)

    def choose(self, hand: Sequence[Card], count: int) -> list[Card]:
        return self.lot.sample(hand, count)

    def remember(self, before: State | None, after: State) -> None:
        for text, credit in self.game.decks.heard(before, after):
            card = self.known.get(fingerprint(text), Remembered(0, 0, 0))
            if credit is None:
                self.heard += 1
                card = card._replace(heard=self.heard)
            else:
                card = card._replace(plays=card.plays + 1, credit=card.credit + credit)
            self.known[fingerprint(text)] = card

    def _move(self, state: State) -> State:
        wait = self.game.status(state).wait
        if not (wait and wait.seats):
            return self.game.go_on(state)
        seat, view = wait.seats[0], self.game.private(state, wait.seats[0])
        if view.public.phase is Phase.READ:
            return self.game.apply(state, seat, Move(Verb.READ_ALL))
        if view.public.phase is Phase.JUDGE:
            liked = [sum(map(self.liking.__getitem__, each)) for each in view.public.sentences]
            return self.game.apply(state, seat, Move(Verb.CHOOSE, (liked.index(max(liked)),)))
        cards = tuple(card.id for card in self.choose(view.hand, view.public.pick))
        for card in cards:
            state = self.game.apply(state, seat, Move(Verb.PICK, (card,)))
        return self.game.apply(state, seat, Move(Verb.PLAY, cards))


def times_fair_share(options: Options, watched: int, measured: int, seed: int) -> float:
    """The computer's share of the rounds of whole games, with its memory as `watched` left it."""
    server = Server(random.Random(seed))
    games = (server.rounds(options, learning=True) for _game in itertools.count())
    for _round in itertools.islice(itertools.chain.from_iterable(games), watched):
        pass
    won: list[bool] = []
    while len(won) < measured:
        won += server.rounds(options, learning=False)
    return statistics.mean(won) / FAIR_SHARE


def main(servers: int = 30, rounds: int = 200) -> None:
    """Measure this many rounds on each server, for each length of game."""
    for name, options in GAMES.items():
        for watched in (0, 300):
            shares = [times_fair_share(options, watched, rounds, seed) for seed in range(servers)]
            margin = 1.96 * statistics.stdev(shares) / math.sqrt(servers)
            share = f"{statistics.mean(shares):.2f} ± {margin:.2f} times its fair share of rounds"
            typer.echo(f"{name}, after {watched} rounds: {share}")


if __name__ == "__main__":
    typer.run(main)
