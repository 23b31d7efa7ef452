"""`/decks remove`, which sends the manager a CSV copy of a deck and then deletes the deck."""

import discord
from discord import ButtonStyle

from bot.errors import RefusalError
from bot.i18n import _
from bot.store.decks import StoredDeck
from bot.ui.layout import Button, Layout, Row, Text
from bot.ui.replies import edit_private, send_ephemeral
from cogs.decks.button_ids import button_id
from cogs.decks.describing import counts
from cogs.decks.exporting import may_show, promise_of_copy, send_copy
from cogs.people import require_manager
from cogs.services import Services


def _question_key(interaction: discord.Interaction, stored: StoredDeck) -> str:
    """Return the value that the confirm button carries, so that a stale confirmation is refused.

    It has the deck's content hash, and whether the manager was promised a CSV copy of the deck.
    """
    return f"{stored.digest}-{may_show(interaction, stored):d}"


async def ask_to_remove(services: Services, interaction: discord.Interaction, typed: str) -> None:
    server_decks = await services.library.server_decks(require_manager(interaction))
    if (name := server_decks.find(typed)) not in server_decks.own:
        raise RefusalError(
            _("That deck is built in, so it cannot be removed. `/settings decks` can leave it out.")
        )
    stored = server_decks.own[name]
    question = _("Remove **{name}** ({counts})?").format(name=name, counts=counts(stored.deck))
    copy = promise_of_copy(interaction, stored)
    buttons = (
        Button(
            _("Remove"),
            button_id("remove", name, _question_key(interaction, stored)),
            ButtonStyle.danger,
        ),
        Button(_("Cancel"), button_id("keep")),
    )
    await send_ephemeral(interaction, Layout((Text(question), copy, Row(buttons))))


async def remove(services: Services, interaction: discord.Interaction, name: str, key: str) -> None:
    """Delete the deck once the manager has confirmed.

    Refuse if the confirm button's `key` shows that the deck has changed since they were asked.
    """
    guild_id = require_manager(interaction)
    server_decks = await services.library.server_decks(guild_id)
    stored = server_decks.own.get(name)
    if stored is None or _question_key(interaction, stored) != key:
        raise RefusalError(_("That deck has changed since. `/decks list` shows what is saved."))
    await interaction.response.defer()
    await send_copy(interaction, server_decks, name)
    lines = [_("Removed **{name}**. Games in progress keep their cards.").format(name=name)]
    if name in (usual := services.servers[guild_id].decks):
        await services.servers.change(guild_id, decks=tuple(n for n in usual if n != name))
        lines.append(_("-# It is no longer among the decks in `/settings`."))
    await services.library.remove(guild_id, name)
    await edit_private(interaction, Layout(tuple(map(Text, lines))))
