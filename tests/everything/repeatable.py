"""Taking out of a run everything that would make the same seed go differently a second time."""

import asyncio
import random
import secrets
from concurrent.futures import Executor, Future

import aiosqlite

from bot.messages import pictures


class NoThread(Executor):
    def submit(self, function):
        future = Future()
        future.set_result(function())
        return future


def make_repeatable(monkeypatch, seed):
    """Seed the bot's sources of chance, and do the work of its threads on the event loop.

    Such work then takes a seeded number of turns of the loop, so tasks still overtake each other.
    """
    rng = random.Random(f"bot {seed}")

    async def run_here(function, /, *args, **kwargs):
        try:
            return function(*args, **kwargs)
        finally:
            for _turn in range(rng.choice([1, 1, 1, 4])):
                await asyncio.sleep(0)

    monkeypatch.setattr(asyncio, "to_thread", run_here)
    monkeypatch.setattr(pictures, "_THREAD", NoThread())
    monkeypatch.setattr(aiosqlite.Connection, "_execute", staticmethod(run_here))
    monkeypatch.setattr(secrets, "token_bytes", rng.randbytes)
    monkeypatch.setattr(secrets, "randbits", rng.getrandbits)
    for name in ("choice", "randint", "random", "sample", "shuffle"):
        monkeypatch.setattr(random, name, getattr(rng, name))
