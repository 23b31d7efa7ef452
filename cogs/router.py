"""Handing each click, pick and form to whatever its id begins with."""

from collections.abc import Awaitable, Callable

import discord

Handler = Callable[[discord.Interaction, str], Awaitable[None]]


class Router:
    """Listens to raw interactions.

    A `DynamicItem` would drop a click without an answer when its button has just left the message.
    """

    def __init__(self) -> None:
        self._handlers: dict[str, Handler] = {}
        self.fallback: Handler | None = None
        """The handler of an id whose prefix has none."""

    def add(self, prefix: str, handler: Handler) -> None:
        """`prefix` ends at an id's first colon. The handler is given the rest of the id."""
        self._handlers[prefix] = handler

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.custom_id is None:
            return
        name, colon, rest = interaction.custom_id.partition(":")
        if handler := self._handlers.get(name + colon, self.fallback):
            await handler(interaction, rest)
