"""Routing each button click, menu pick and form to a handler, by the prefix of its custom id."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord

from bot.discord_internals import break_reference_cycle
from bot.errors import UnknownButtonError
from bot.ui import inputs

Handler = Callable[[discord.Interaction, str], Awaitable[None]]


class Router:
    """Routes raw interactions to handlers by the prefix of their custom id.

    discord.py's `DynamicItem` is not used, since it drops a click without an answer if the button
    has just been removed from the message.
    """

    def __init__(self) -> None:
        self._handlers: dict[str, Handler] = {}
        self.fallback: Callable[[discord.Interaction], Awaitable[None]] | None = None
        """The handler for an id with no known prefix, or whose handler raises `UnknownButtonError`.
        """

    def add(self, prefix: str, handler: Handler) -> None:
        """Register a handler for a prefix: an id up to and including its first colon.

        The handler is given the rest of the id.
        """
        self._handlers[prefix] = handler

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.custom_id is not None:
            await self._route(interaction)
            break_reference_cycle(interaction)

    async def _route(self, interaction: discord.Interaction) -> None:
        name, colon, rest = inputs.id_of(interaction).partition(":")
        if handler := self._handlers.get(name + colon):
            with suppress(UnknownButtonError):
                await handler(interaction, rest)
                return
        if self.fallback:
            await self.fallback(interaction)
