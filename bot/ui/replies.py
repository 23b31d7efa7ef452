"""Answering an interaction with a message that is not kept up to date."""

from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager

import discord
from discord import InteractionResponseType

from bot.discord_errors import RepostError, classifying_errors, logging_failures
from bot.discord_internals import answer_by_editing
from bot.ui import inputs, render
from bot.ui.layout import Field, Layout, Select, Text

TOKEN_SECONDS = 14 * 60
"""How long an interaction's token is used to edit its answer. Discord allows fifteen minutes."""
_ANSWERED = "answered"


def is_private(interaction: discord.Interaction) -> bool:
    """True if the interaction came from a DM or from an ephemeral message."""
    message = interaction.message
    return interaction.guild_id is None or bool(message and message.flags.ephemeral)


async def send_ephemeral(interaction: discord.Interaction, layout: Layout) -> None:
    """Answer with a message that only the interaction's user sees."""
    is_thinking = interaction.response.type is InteractionResponseType.deferred_channel_message
    with logging_failures():
        if is_thinking and not interaction.extras.get(_ANSWERED):
            await edit_private(interaction, layout)  # Discord deprecates a follow-up here.
        elif interaction.response.is_done():
            await interaction.followup.send(**render.send_arguments(layout), ephemeral=True)
        else:
            await interaction.response.send_message(**render.send_arguments(layout), ephemeral=True)


async def send_public(interaction: discord.Interaction, layout: Layout) -> int | None:
    """Answer with a message that the whole channel sees.

    Return its id, or None if sending failed.
    """
    with logging_failures():
        return (await interaction.response.send_message(**render.send_arguments(layout))).message_id
    return None


async def say(interaction: discord.Interaction, text: str) -> None:
    """Answer with plain text that only the interaction's user sees."""
    await send_ephemeral(interaction, Layout((Text(text),), plain=True))


async def acknowledge(interaction: discord.Interaction, *, thinking: bool = False) -> None:
    """Defer the response.

    A command, or a click with `thinking`, shows a private "thinking" message.
    """
    with logging_failures():
        await interaction.response.defer(ephemeral=True, thinking=thinking)


@asynccontextmanager
async def editing_clicked(interaction: discord.Interaction) -> AsyncIterator[None]:
    """Wrap a block that responds by editing the clicked message. If that is deleted, only defer.

    A message can be deleted while its form is open, and the form still needs a response.
    """
    try:
        with classifying_errors():
            yield
    except RepostError:
        await interaction.response.defer()


async def edit_private(interaction: discord.Interaction, layout: Layout) -> None:
    """Answer by editing the private message that was clicked, or the response already sent."""
    with logging_failures():
        if interaction.response.is_done():
            interaction.extras[_ANSWERED] = True
            await interaction.edit_original_response(**render.edit_arguments(layout))
        else:
            async with editing_clicked(interaction):
                await answer_by_editing(interaction, render.edit_arguments(layout))


async def open_form(
    interaction: discord.Interaction, title: str, custom_id: str, fields: Iterable[Field | Select]
) -> None:
    """Answer with a form. On submission, `inputs.id_of` returns this `custom_id`.

    A unique suffix is added each time, as an iPhone shows a cached form for an id that it has seen.
    """
    form = render.form(title, f"{custom_id}{inputs.OPENING}{interaction.id}", fields)
    with logging_failures():
        await interaction.response.send_modal(form)
