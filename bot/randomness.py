"""Randomness that follows from a game's secret seed."""

import random


def seeded_random(seed: str, *purpose: object) -> random.Random:
    """The generator for one purpose: it replays from the seed, and says nothing of any other."""
    return random.Random(":".join(map(str, (seed, *purpose))))
