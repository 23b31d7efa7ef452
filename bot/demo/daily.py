"""The demo's daily prompt: simulated members who vote and answer, and skipping to tomorrow."""

import random
from collections.abc import Callable, Sequence

import discord
from simcord import ChannelHandle, MemberActor

from bot.demo.simulated_players import enabled_ids
from bot.demo.simulator import Input
from cogs.daily_prompt.buttons import button_id
from cogs.daily_prompt.posting import process_next_due
from cogs.services import Services

WANTED = tuple(map(button_id, ("vote", "play", "pick")))
"""The id prefixes of the buttons that a simulated member clicks, in order of preference."""


class SimulatedDays:
    def __init__(
        self,
        services: Services,
        channel: ChannelHandle,
        members: Sequence[MemberActor],
        sender: Input,
        move_date: Callable[[], None],
        seed: int | None,
    ) -> None:
        self._services = services
        self._channel = channel
        self._members = members
        self._input = sender
        self._move_date = move_date
        self._random = random.Random(seed)

    async def end_day(self, clicked_message: discord.Message) -> None:
        """Have each simulated member play today's prompt, and then advance the date by one day.

        A click needs a message, so each member opens the prompt by a click on `clicked_message`.
        """
        for member in self._members:
            await self._visit(member, clicked_message)
        self._move_date()

    async def _visit(self, member: MemberActor, message: discord.Message) -> None:
        choices: list[str] | None = [button_id("open")]
        while choices:
            await self._input.click(member.id, message, self._random.choice(choices))
            await self._services.tasks.drain()
            message = next(
                each
                for each in reversed(self._channel.history(viewer=member))
                if each.flags.ephemeral
            )
            ids = list(enabled_ids(message.components))
            by_kind = ([each for each in ids if each.startswith(kind)] for kind in WANTED)
            choices = next(filter(None, by_kind), None)

    async def post(self) -> None:
        """Send the daily prompt's post now if it is due, without waiting for the bot's timer."""
        await self._services.tasks.drain()
        await process_next_due(self._services)
        await self._services.tasks.drain()
