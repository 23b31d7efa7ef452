"""Reading back what the bot has posted in a channel, to find messages that the record lacks."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import discord

from bot.discord_errors import classifying_errors
from bot.ui.layout import text_digest

MOST_MESSAGES = 300
"""How far back from the newest message the bot looks."""


class Posted(NamedTuple):
    """One of the bot's own messages."""

    id: int
    text_digest: str
    button_ids: str
    plain: bool
    answers_interaction: bool


async def read(client: discord.Client, channel_id: int, after: int) -> list[Posted]:
    """The bot's messages after an id, newest first. Without the right to read them, none."""
    assert client.user is not None
    channel, start = client.get_partial_messageable(channel_id), discord.Object(after)
    with classifying_errors():
        return [
            _posted(message)
            async for message in channel.history(
                limit=MOST_MESSAGES, after=start, oldest_first=False
            )
            if message.author.id == client.user.id
        ]


def _posted(message: discord.Message) -> Posted:
    parts = list(_walk(message.components))
    texts = [part.content for part in parts if isinstance(part, discord.TextDisplay)]
    buttons = [part.custom_id or "" for part in parts if isinstance(part, discord.Button)]
    return Posted(
        message.id,
        text_digest([message.content, *texts]),
        " ".join(buttons),
        plain=not message.flags.components_v2,
        answers_interaction=message.interaction_metadata is not None,
    )


def _walk(components: Iterable[discord.Component]) -> Iterator[discord.Component]:
    for component in components:
        yield component
        if isinstance(component, discord.Container | discord.ActionRow):
            yield from _walk(component.children)
