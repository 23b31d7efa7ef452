"""Answering an interaction with a message that is not kept up to date."""

from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager

import discord

from bot.discord_errors import RepostError, classifying_errors, logging_failures
from bot.ui import render
from bot.ui.layout import Field, Layout, Select, Text


def is_private(interaction: discord.Interaction) -> bool:
    """Whether a click was on a message that only the clicker can see."""
    message = interaction.message
    return interaction.guild_id is None or bool(message and message.flags.ephemeral)


async def send_ephemeral(interaction: discord.Interaction, layout: Layout) -> None:
    """Answer with a message that only the asker sees."""
    with logging_failures():
        if interaction.response.is_done():
            await interaction.followup.send(**render.sending(layout), ephemeral=True)
        else:
            await interaction.response.send_message(**render.sending(layout), ephemeral=True)


async def send_public(interaction: discord.Interaction, layout: Layout) -> int | None:
    """Answer with a message that the whole channel sees. Returns its id, if Discord took it."""
    with logging_failures():
        return (await interaction.response.send_message(**render.sending(layout))).message_id
    return None


async def say(interaction: discord.Interaction, text: str) -> None:
    """Answer with plain text that only the asker sees."""
    await send_ephemeral(interaction, Layout((Text(text),), plain=True))


async def acknowledge(interaction: discord.Interaction) -> None:
    """Answer with nothing for now. A click changes no message, and a command waits privately."""
    with logging_failures():
        await interaction.response.defer(ephemeral=True)


@asynccontextmanager
async def editing_clicked(interaction: discord.Interaction) -> AsyncIterator[None]:
    """The block answers by editing the clicked message. If that is gone, answer with nothing.

    A message can be deleted while its form is open, and the form still needs an answer.
    """
    try:
        with classifying_errors():
            yield
    except RepostError:
        await interaction.response.defer()


async def edit_ephemeral(interaction: discord.Interaction, layout: Layout) -> None:
    """Answer a click on such a message by changing it."""
    with logging_failures():
        if interaction.response.is_done():
            await interaction.edit_original_response(**render.editing(layout))
        else:
            async with editing_clicked(interaction):
                await interaction.response.edit_message(**render.editing(layout))


async def open_form(
    interaction: discord.Interaction, title: str, custom_id: str, fields: Iterable[Field | Select]
) -> None:
    """Answer with a form. What is entered comes back as an interaction with this `custom_id`."""
    with logging_failures():
        await interaction.response.send_modal(render.form(title, custom_id, fields))
