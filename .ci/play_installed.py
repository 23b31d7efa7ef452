"""Play both games to the end with the installed package, and store them in played.db."""

import asyncio
import sysconfig
from pathlib import Path

import bot
import cogs
import data
from tests.support.players import finish_racko, king_round
from tests.support.world import World


async def play() -> None:
    async with World(Path("played.db")) as world:
        friends = world.friends(3)
        await world.start("racko", friends[:2], hands_played=1)
        await finish_racko(world, friends[:2])
        await world.start("rackare", friends, points_target=1)
        await king_round(world, friends)
        assert "final standings" in world.board


for package in (bot, cogs, data):
    [folder] = package.__path__
    assert Path(folder).parent.samefile(sysconfig.get_path("purelib")), f"{folder} was imported"
asyncio.run(play())
