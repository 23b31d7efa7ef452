"""The demo's game night: a scheduled event that starts when the visitor asks for it."""

from collections.abc import Sequence
from datetime import timedelta

import discord
import simcord
from simcord import ChannelHandle, MemberActor

from bot.demo import simulator
from bot.nights import queries
from cogs.nights.watching import Watcher
from cogs.services import Services


class SimulatedNight:
    def __init__(
        self,
        env: simcord.Env,
        services: Services,
        channel: ChannelHandle,
        interested: Sequence[MemberActor],
    ) -> None:
        """Create the scheduled event now, so that the admin can also try the `night` command."""
        assert channel.guild is not None
        self._env, self._services, self._channel_id = env, services, channel.id
        self._event = channel.guild.create_scheduled_event(
            "Game night",
            start_time=(env.now() + timedelta(days=29, hours=20)).isoformat(),
            entity_type=discord.EntityType.external.value,
            location=channel.name,
        )
        self._event.user_ids.update(member.id for member in interested)

    async def start(self) -> None:
        """Link the event to the channel, start the event, and open its lobby immediately."""
        services, event = self._services, self._event
        game = services.deck_game.name
        await queries.save(services.database, event.id, event.guild_id, self._channel_id, game)
        await queries.note_occurrence(services.database, event.id, None)
        await simulator.start_event(self._env, event.guild_id, event.id)
        watcher = services.client.get_cog(Watcher.__name__)
        assert isinstance(watcher, Watcher)
        await watcher.check(event.guild_id)
