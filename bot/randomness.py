"""Deterministic random generators derived from a game's secret seed."""

import random


def seeded_random(seed: str, *purpose: object) -> random.Random:
    """Return a random generator that depends only on `seed` and `purpose`.

    The same arguments give the same numbers. One purpose's numbers reveal nothing about another's.
    """
    return random.Random(":".join(map(str, (seed, *purpose))))
