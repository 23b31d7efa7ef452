"""How long each picture takes to draw, and how large it is: `python -m benchmarks.pictures`."""

import random
import statistics
import time
from collections.abc import Callable
from itertools import accumulate
from pathlib import Path
from typing import Annotated

import typer

from bot.decks.model import Symbol
from bot.decks.sentence import Piece
from bot.drawing.base import Drawing
from bot.drawing.standings import Line, Standings
from cogs.rackare.drawing.best import Best, Quote
from cogs.rackare.drawing.cards import Poem, Sentence
from cogs.rackare.drawing.symbols import Banner
from cogs.racko.drawing.scored_racks import Racks, ScoredRack

NAMES = ("Ada", "Åsa Öberg", "Дмитрий 🎲", "Wilhelmina the Wonderfully Wordy")
WORDS = ("a", "goose", "in", "the", "library", "quietly", "borrowing", "grandmother's", "trombone")


def racks(rng: random.Random) -> Racks:
    rows = [ScoredRack(NAMES[0], (2, 9, 17, 18, 19, 20, 33, 41, 52, 58), 175, 10, (2, 6), True)]
    for name, in_order in zip(NAMES[1:], (7, 4, 1), strict=True):
        low, *cards = sorted(rng.sample(range(1, 61), 10))
        cards.insert(in_order, low)
        rows.append(ScoredRack(name, tuple(cards), 5 * in_order, in_order, None, False))
    return Racks(tuple(rows), 60)


def prose(rng: random.Random, length: int) -> str:
    return " ".join(rng.choices(WORDS, k=length))[:length]


def standings(rng: random.Random, players: int, hands: int) -> Standings:
    games = [(0, *accumulate(rng.choices((5, 20, 35, 75), k=hands))) for _ in range(players)]
    games.sort(key=lambda totals: -totals[-1])
    rows = (Line(NAMES[n % 4], n + 1, n == 0, totals) for n, totals in enumerate(games))
    return Standings(tuple(rows), tuple(range(hands + 1)), "Hand")


def best(rng: random.Random) -> Best:
    *winning, favourite = (
        Quote((Piece(f"{prose(rng, 50)} ", False), Piece(prose(rng, 30), True)), name, "5 laughs")
        for name in NAMES
    )
    return Best("Best of the game", tuple(winning), favourite, "Ada wins")


PICTURES: dict[str, Callable[[random.Random], Drawing]] = {
    "racks of 4": racks,
    "sentence": lambda rng: Sentence(
        "The museum's newest exhibit is ___.", (prose(rng, 40),), "Ada won round 3"
    ),
    "longest sentence": lambda rng: Sentence(
        prose(rng, 1000), tuple(prose(rng, 280) for _ in range(3)), "Ada won round 3"
    ),
    "poem": lambda rng: Poem(tuple(prose(rng, 30) for _ in range(3)), "Ada's haiku"),
    "best of a game": best,
    "banner": lambda rng: Banner(rng.choice(list(Symbol)), "Pro symbol"),
    "standings of 4": lambda rng: standings(rng, 4, 8),
    "standings of 20": lambda rng: standings(rng, 20, 59),
}


def main(
    folder: Annotated[Path | None, typer.Option(help="Save one of each here.")] = None,
) -> None:
    typer.echo(f"{'picture':18}{'first ms':>10}{'median ms':>11}{'median KB':>11}")
    for name, make in PICTURES.items():
        rng = random.Random(1)
        times, pngs = [], []
        for _ in range(9):
            picture = make(rng)
            start = time.thread_time()
            pngs.append(picture.draw())
            times.append((time.thread_time() - start) * 1000)
        size = statistics.median(map(len, pngs)) / 1000
        typer.echo(f"{name:18}{times[0]:10.1f}{statistics.median(times):11.1f}{size:11.1f}")
        if folder:
            folder.mkdir(parents=True, exist_ok=True)
            (folder / f"{name}.png").write_bytes(pngs[0])


if __name__ == "__main__":
    typer.run(main)
