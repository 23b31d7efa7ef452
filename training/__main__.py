"""The training command: for each size of table, learn the game without Bonus and then with it."""

from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from bot.games.racko.computer.network import Weights, file_name
from training import model
from training.observation import Observation
from training.selfplay import self_play

HANDS = {2: (400_000, 100_000), 4: (120_000, 40_000), 3: (120_000, 40_000)}
"""How many hands to train on, by the number of seats: without Bonus, and then with it."""
HANDS_AT_ONCE = 250
NOVICE_HANDS = 5_000
BATCH = 512
RATE = 0.002


def learn(weights: Weights, hands: int, seats: int, bonus: bool, rng: np.random.Generator) -> None:
    adam = model.Adam(weights)
    for played in range(0, hands, HANDS_AT_ONCE):
        novice = not bonus and played < NOVICE_HANDS
        obs, outputs, targets = self_play(weights, HANDS_AT_ONCE, seats, bonus, rng, novice)
        for batch in np.array_split(rng.permutation(len(targets)), len(targets) // BATCH):
            seen = Observation._make(array[batch] for array in obs)
            grads = model.gradient(weights, seen, outputs[batch], targets[batch])
            adam.step(grads, RATE * (1 - played / hands))


def train(seats: int, seed: int, share: float, folder: Path) -> None:
    rng = np.random.default_rng([seed, seats])
    weights = model.untrained(rng)
    for bonus, hands in zip((False, True), HANDS[seats], strict=True):
        learn(weights, round(hands * share), seats, bonus, rng)
        path = folder / file_name(seats, bonus)
        halves = {name: array.astype(np.float16) for name, array in weights._asdict().items()}
        np.savez_compressed(path, **halves)
        typer.echo(f"Wrote {path}")


def main(
    seed: int = 1,
    share: Annotated[float, typer.Option(min=0, help="Of the usual number of hands.")] = 1,
    folder: Path = Path("data/racko"),
) -> None:
    """Train the expert's weights, on two cores."""
    folder.mkdir(parents=True, exist_ok=True)
    with ProcessPoolExecutor(2) as pool:
        list(pool.map(partial(train, seed=seed, share=share, folder=folder), HANDS))


if __name__ == "__main__":
    typer.run(main)
