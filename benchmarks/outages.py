"""Outages: some seconds in which the bot cannot reach a game's channel, or not fully."""

import asyncio
import random
from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from discord import Permissions

from benchmarks.players.party import STANDINGS, Party
from tests.support.fake_discord.guilds import Guilds
from tests.support.fake_discord.model import Channel, Thread

SPELL_SECONDS = 5, 20
CALM_SECONDS = 5, 40


class Outage(NamedTuple):
    name: str
    begin: Callable[[], None]
    end: Callable[[], None]


class Outages:
    def __init__(self, guilds: Guilds) -> None:
        self.counts: Counter[str] = Counter()
        self._guilds = guilds

    async def run(self, party: Party, chance: random.Random) -> None:
        """Give a game one outage after another, with calm between them, until it has ended."""
        outages = self.possible_in(party.channel)
        while True:
            await asyncio.sleep(chance.uniform(*CALM_SECONDS))
            if party.showing(STANDINGS):
                return
            outage = chance.choice(outages)
            self.counts[outage.name] += 1
            outage.begin()
            await asyncio.sleep(chance.uniform(*SPELL_SECONDS))
            outage.end()

    def possible_in(self, channel: Channel) -> list[Outage]:
        guilds, guild = self._guilds, channel.guild
        assert guild is not None

        def without(name: str, permission: Permissions) -> Outage:
            deny = partial(guilds.deny, channel, permission)
            return Outage(f"no {name}", deny, partial(guilds.restore, channel, permission))

        go_down = partial(guilds.make_unavailable, guild)
        outages = [
            Outage("server unavailable", go_down, partial(guilds.make_available, guild)),
            without("View Channel", Permissions(view_channel=True)),
            without("Send Messages", channel.sending_permission),
        ]
        if isinstance(channel, Thread):
            archive = partial(guilds.archive, channel)
            outages.append(Outage("thread archived", archive, partial(guilds.reopen, channel)))
        return outages
