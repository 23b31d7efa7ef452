"""Posting a message that belongs to no table exactly once, despite a lost reply or a crash."""

import discord

from bot.messages import history, pictures
from bot.messages.client import CLOCK_ERROR_SECONDS, id_at
from bot.ui import render
from bot.ui.layout import Layout


async def find(client: discord.Client, channel_id: int, button_id: str, since: float) -> int | None:
    """Search a channel for the bot's message with this button, posted after the time `since`.

    Return the message's id, or None if no such message is found.
    """
    recent = await history.read(client, channel_id, id_at(since - CLOCK_ERROR_SECONDS))
    return next((each.id for each in recent if button_id in each.button_ids.split()), None)


async def post(channel: discord.abc.Messageable, nonce: str, *layouts: Layout) -> int:
    """Post the first layout that Discord accepts, silently, and return the message's id.

    Each layout is also tried without its picture. Raises `DeliveryError`.
    """
    sent: list[discord.Message] = []

    async def send(layout: Layout) -> None:
        sent.append(await channel.send(**render.send_arguments(layout), nonce=nonce, silent=True))

    await pictures.draw(layouts[0], attached=None)
    await pictures.first_accepted((x for each in layouts for x in pictures.attempts(each)), send)
    return sent[0].id
