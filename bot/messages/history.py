"""Reading the bot's own messages from a channel's history, to find any it has no record of."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import discord

from bot.discord_errors import classifying_errors
from bot.ui.layout import text_digest

MOST_MESSAGES = 300
"""How many of a channel's newest messages, by anyone, `read` fetches to find the bot's own."""


class Posted(NamedTuple):
    """One of the bot's own messages, as read from a channel's history."""

    id: int
    text_digest: str
    button_ids: str
    plain: bool
    answers_interaction: bool


async def read(client: discord.Client, channel_id: int, after: int) -> list[Posted]:
    """Fetch the bot's messages that are newer than the id `after`, newest first.

    The list is empty if the bot lacks permission to read the channel's history.
    """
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
