"""Spells of some seconds in which the bot cannot reach a game's channel, or not fully."""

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


class Spell(NamedTuple):
    name: str
    begin: Callable[[], None]
    end: Callable[[], None]


class Spells:
    def __init__(self, guilds: Guilds) -> None:
        self.counts: Counter[str] = Counter()
        self._guilds = guilds

    async def run(self, party: Party, chance: random.Random) -> None:
        """Give a game one spell after another, with calm between them, until it has ended."""
        spells = self.possible_in(party.channel)
        while True:
            await asyncio.sleep(chance.uniform(*CALM_SECONDS))
            if party.showing(STANDINGS):
                return
            spell = chance.choice(spells)
            self.counts[spell.name] += 1
            spell.begin()
            await asyncio.sleep(chance.uniform(*SPELL_SECONDS))
            spell.end()

    def possible_in(self, channel: Channel) -> list[Spell]:
        guilds, guild = self._guilds, channel.guild
        assert guild is not None

        def without(name: str, permission: Permissions) -> Spell:
            deny = partial(guilds.deny, channel, permission)
            return Spell(f"no {name}", deny, partial(guilds.restore, channel, permission))

        go_down = partial(guilds.make_unavailable, guild)
        spells = [
            Spell("server unavailable", go_down, partial(guilds.make_available, guild)),
            without("View Channel", Permissions(view_channel=True)),
            without("Send Messages", channel.sending_permission),
        ]
        if isinstance(channel, Thread):
            archive = partial(guilds.archive, channel)
            spells.append(Spell("thread archived", archive, partial(guilds.reopen, channel)))
        return spells
