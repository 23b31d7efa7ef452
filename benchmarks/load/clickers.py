"""Those who click on the baselines."""

import asyncio

from benchmarks.load import baseline
from benchmarks.load.crowd import Arrivals, Crowd
from benchmarks.load.stage import Stage
from benchmarks.load.tally import Tally
from tests.support.fake_discord.model import COMPONENTS_V2, Message, User, snowflake


class Clicker:
    """Has a view in a DM, and two messages in a server for the durable baseline to edit.

    Like a player who waits for a turn, it does not click again until it has seen the edits.
    """

    def __init__(self, stage: Stage, *, durable: bool) -> None:
        self._stage, self._user, self._durable = stage, User("Ada"), durable
        self._edits: asyncio.Queue[Message] = asyncio.Queue()
        channels, guild_id = stage.fake.channels, snowflake()
        self._view = Message(channels.add_user(self._user))
        others = [Message(channels.add_channel(guild_id)) for _ in range(2)]
        self._custom_id = ":".join(f"{other.channel.id}-{other.id}" for other in others)
        body = {
            "flags": COMPONENTS_V2,
            "components": [
                item.to_component_dict() for item in baseline.page(self._custom_id).children
            ],
        }
        for message in (self._view, *others):
            stage.fake.messages.write(message, body)
        for other in others:
            other.channel.watcher = self._edits.put_nowait

    async def play(self, crowd: Crowd) -> None:
        interactions = self._stage.fake.interactions
        while True:
            await crowd.wait(self)
            click = interactions.click(self._user, self._view, f"{self._custom_id}:0")
            if await self._stage.answer(click) and self._durable:
                await self._edits.get()
                await self._edits.get()


async def measure_baseline(
    kind: str, clickers: int, seconds: float, warm_up: float, rate: float | None = None
) -> Tally:
    """At `rate` clicks a second, or else as fast as it will go."""
    async with Stage.set() as stage:
        players = [Clicker(stage, durable=kind == "durable") for _ in range(clickers)]
        arrivals = [Arrivals(rate)] if rate else []
        async with (
            stage.bot(kind, "benchmarks.load.baseline"),
            Crowd.of(stage, [*players, *arrivals]) as crowd,
        ):
            if arrivals:
                [crowd.pace] = arrivals
            return await stage.measure(seconds, after=warm_up)
