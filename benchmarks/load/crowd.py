"""Many players at once, and when each may act."""

import asyncio
import random
import time
from collections import defaultdict, deque
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager
from typing import Protocol

from benchmarks.load.stage import Stage

Pace = Callable[[object], Awaitable[None]]
"""Returns when someone at this table may act."""


class Playing(Protocol):
    async def play(self, crowd: "Crowd") -> None: ...


async def at_once(_table: object) -> None:
    """The pace of those who never think."""


class Steady:
    """Someone at each table acts about every `gap` seconds, give or take a third."""

    def __init__(self, gap: float) -> None:
        self._gap = gap
        self._chance = random.Random(0)
        self._locks: dict[object, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._due: dict[object, float] = defaultdict(
            lambda: time.monotonic() + self._chance.uniform(0, 2 * gap)
        )

    async def __call__(self, table: object) -> None:
        async with self._locks[table]:
            await asyncio.sleep(self._due[table] - time.monotonic())
            self._due[table] = time.monotonic() + self._gap * self._chance.uniform(2 / 3, 4 / 3)


class Arrivals:
    """Clicks come as a Poisson process, however slow the answers, from whoever has waited most."""

    def __init__(self, rate: float) -> None:
        self._rate = rate
        self._chance = random.Random(0)
        self._waiting: deque[asyncio.Future[None]] = deque()

    async def __call__(self, _table: object) -> None:
        self._waiting.append(turn := asyncio.get_running_loop().create_future())
        await turn

    async def play(self, _crowd: "Crowd") -> None:
        due = time.monotonic()
        while True:
            due += self._chance.expovariate(self._rate)
            await asyncio.sleep(due - time.monotonic())
            if self._waiting and not (turn := self._waiting.popleft()).done():
                turn.set_result(None)


class Crowd:
    def __init__(self) -> None:
        self.pace: Pace = at_once
        self._stopped = False

    @classmethod
    @asynccontextmanager
    async def of(cls, stage: Stage, tables: Iterable[Playing]) -> AsyncIterator["Crowd"]:
        crowd = cls()
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(table.play(crowd)) for table in tables]
            yield crowd
            crowd.stop()
            await stage.answers()
            for task in tasks:
                task.cancel()

    def stop(self) -> None:
        self._stopped = True

    async def wait(self, table: object) -> None:
        await self.pace(table)
        if self._stopped:
            await asyncio.Future()
