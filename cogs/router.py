"""Handing each click, pick and form to whatever its id begins with."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord

from bot.discord_internals import let_go_of
from bot.errors import UnknownButtonError
from bot.ui import inputs

Handler = Callable[[discord.Interaction, str], Awaitable[None]]


class Router:
    """Listens to raw interactions.

    A `DynamicItem` would drop a click without an answer when its button has just left the message.
    """

    def __init__(self) -> None:
        self._handlers: dict[str, Handler] = {}
        self.fallback: Callable[[discord.Interaction], Awaitable[None]] | None = None
        """Answers an id that has no handler, or whose handler raises `UnknownButtonError`."""

    def add(self, prefix: str, handler: Handler) -> None:
        """`prefix` ends at an id's first colon. The handler is given the rest of the id."""
        self._handlers[prefix] = handler

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.custom_id is not None:
            await self._route(interaction)
            let_go_of(interaction)

    async def _route(self, interaction: discord.Interaction) -> None:
        name, colon, rest = inputs.id_of(interaction).partition(":")
        if handler := self._handlers.get(name + colon):
            with suppress(UnknownButtonError):
                await handler(interaction, rest)
                return
        if self.fallback:
            await self.fallback(interaction)
