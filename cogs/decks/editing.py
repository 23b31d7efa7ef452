"""`/decks edit`: changing or deleting one of the server's own cards."""

import asyncio

import discord
from discord import ButtonStyle

from bot.decks.model import Prompt, text_of
from bot.decks.removed import Removed
from bot.decks.search import find_card
from bot.decks.server_decks import ServerDecks
from bot.errors import RefusalError, UnknownButtonError
from bot.i18n import _
from bot.store.decks import digest
from bot.store.errors import StoreError
from bot.ui import replies
from bot.ui.layout import Button, Layout, Row, Text
from cogs.channel_context import is_age_restricted
from cogs.decks import card_form
from cogs.decks.button_ids import button_id
from cogs.error_handler import handing_back
from cogs.moderation import removing
from cogs.people import require_manager
from cogs.services import Services


def _code(card: Prompt | str) -> str:
    """Return the hash that identifies a card in a button id."""
    return digest(text_of(card).encode())


def _find(server_decks: ServerDecks, code: str, *, adult: bool) -> Prompt | str:
    decks = (each.deck for each in server_decks.own.values() if adult or not each.adult)
    for card in (card for deck in decks for card in deck.cards):
        if _code(card) == code:
            return card
    raise RefusalError(_("That card has been changed since. Run `/decks edit` again."))


def _layout(card: Prompt | str, heading: str) -> Layout:
    buttons = (
        Button(
            _("Edit"), button_id("edit", card_form.kind_of(card), _code(card)), ButtonStyle.primary
        ),
        Button(_("Delete"), button_id("edit", "delete", _code(card)), ButtonStyle.danger),
    )
    return Layout((Text(heading), card_form.shown(card), Row(buttons)))


async def begin(services: Services, interaction: discord.Interaction, typed: str) -> None:
    server_decks = await services.library.server_decks(require_manager(interaction))
    adult = is_age_restricted(interaction.channel)

    def find(among: ServerDecks) -> str:
        return find_card(among, typed, hidden=False, adult=adult)

    try:
        text = await asyncio.to_thread(find, server_decks.only_own())
    except RefusalError:
        await asyncio.to_thread(find, server_decks)
        message = _(
            "That card is built in, so it cannot be edited. `/decks hide` it, and `/decks add` "
            "your own."
        )
        raise RefusalError(message) from None
    card = await asyncio.to_thread(_find, server_decks, _code(text), adult=adult)
    await replies.send_ephemeral(interaction, _layout(card, _("### Edit a card")))


async def click(
    services: Services, interaction: discord.Interaction, action: str, code: str
) -> None:
    guild_id, library = require_manager(interaction), services.library
    adult = is_age_restricted(interaction.channel)

    async def find() -> Prompt | str:
        await interaction.response.defer()
        server_decks = await library.server_decks(guild_id)
        return await asyncio.to_thread(_find, server_decks, code, adult=adult)

    if action in card_form.KINDS:
        await card_form.ask(interaction, button_id("edit", "edited", code), action)
    elif action == "delete":
        text = text_of(card := await find())
        await library.edit(guild_id, text, None, adult=adult)
        try:
            await removing.from_tables(services, guild_id, Removed(hidden=(text,)))
        except StoreError:
            failed = _("It is deleted, but a game may still have it. `/decks hide` takes it out.")
            raise RefusalError(failed) from None
        deleted = _("Deleted, and taken out of the games in progress:")
        await replies.edit_private(interaction, Layout((Text(deleted), card_form.shown(card))))
    elif action == "edited":
        typed, kind = card_form.submitted_fields(interaction)
        again = Button(_("Edit"), button_id("edit", kind, code))
        async with handing_back(services, interaction, typed, again):
            card = await card_form.edited_card(interaction, old := await find())
            await library.edit(guild_id, text_of(old), card, adult=adult)
            changed = _changed(library.removals[guild_id], text_of(old), text_of(card))
            await replies.edit_private(interaction, _layout(card, changed))
    else:
        raise UnknownButtonError


def _changed(removed: Removed, old: str, new: str) -> str:
    """Return the confirmation of a card's edit from the text `old` to `new`.

    It warns if moderators removed `new`, so that the card is not dealt, or only `old`, so that it
    is dealt again.
    """
    lines = [_("Changed. Games in progress keep the old words, unless you `/decks hide` those.")]
    if removed.has(new):
        lines.append(
            _("⚠️ It is hidden, so nobody gets it. `/decks hide` with `undo` brings it back.")
        )
    elif removed.has(old):
        lines.append(_("⚠️ The old words were hidden. With the new ones it is back in play."))
    return "\n".join(lines)
