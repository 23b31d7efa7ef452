"""`/decks import`: reading the attached files, previewing the deck, and storing it if confirmed."""

import asyncio
import secrets
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

import discord
from discord import ButtonStyle

from bot.decks.files.subprocess_reader import read_in_subprocess
from bot.decks.library import require_room, require_unchanged
from bot.decks.model import MOST_BYTES, Deck, DeckError, Reading, text_of
from bot.decks.server_decks import DEFAULT, ServerDecks, tidy_name
from bot.discord_errors import REQUEST_ERRORS
from bot.errors import RefusalError
from bot.i18n import _, spoken
from bot.text import escape
from bot.ui.layout import Block, Button, Layout, Row, Text, fit
from bot.ui.replies import edit_private, send_ephemeral
from cogs.channel_context import ChannelContext, is_age_restricted
from cogs.decks import mentions, preview
from cogs.decks.button_ids import button_id
from cogs.decks.describing import counts, playable
from cogs.decks.exporting import may_show, promise_of_copy, send_copy, visible_cards
from cogs.people import require_manager
from cogs.services import Services

KEPT_SECONDS = 15 * 60
MOST_PENDING = 20


@dataclass(frozen=True, slots=True)
class PendingImport:
    """A deck that has been read and previewed, and waits for the manager to click **Save**."""

    guild_id: int
    name: str
    deck: Deck
    adult: bool
    replaces: str | None
    """The content hash of the existing deck of the same name, or None if there is none."""
    promises_copy: bool
    """True if the preview told the importing user that they would get the replaced deck as CSV."""
    since: float


class Imports:
    def __init__(self, services: Services) -> None:
        self.services = services
        self._pending: dict[str, PendingImport] = {}
        self._reader = asyncio.Lock()

    async def begin(
        self,
        interaction: discord.Interaction,
        files: Sequence[discord.Attachment],
        name: str,
        kind: str | None,
        *,
        adult: bool,
    ) -> None:
        guild_id = require_manager(interaction)
        if any(file.size > MOST_BYTES for file in files):
            text = _("That file is over {size} MB, which is my limit. Nothing was saved.")
            raise RefusalError(text.format(size=MOST_BYTES // 2**20))
        server_decks = await self.services.library.server_decks(guild_id)
        name = _name(server_decks, name or PurePosixPath(files[0].filename).stem)
        require_room(server_decks, name, Deck((), ()))
        await interaction.response.defer(ephemeral=True, thinking=True)
        reading = await self._read(files, kind)
        require_room(server_decks, name, reading.deck)
        deck = await _with_names(interaction, reading.deck)

        now, ticket = self.services.tables.now(), secrets.token_hex(8)
        fresh = [item for item in self._pending.items() if now < item[1].since + KEPT_SECONDS]
        old = server_decks.own.get(name)
        replaces, has_copy = (old.digest, may_show(interaction, old)) if old else (None, False)
        pending = PendingImport(guild_id, name, deck, adult, replaces, has_copy, now)
        self._pending = dict([*fresh, (ticket, pending)][-MOST_PENDING:])
        shows_cards = not adult or is_age_restricted(interaction.channel)
        fallback = (
            deck
            if deck.prompts and deck.answers
            else await self._default_cards(interaction, server_decks)
        )
        title = f"{name} 🔞" if adult else name
        shown = preview.blocks(title, replace(reading, deck=deck), fallback, cards=shows_cards)
        question = await _question(interaction, server_decks, pending, ticket)
        await send_ephemeral(interaction, fit([*shown, *question]))

    async def _default_cards(
        self, interaction: discord.Interaction, server_decks: ServerDecks
    ) -> Deck:
        """The cards that the server plays by default, without the adult ones."""
        context = ChannelContext.of(interaction, self.services.servers)
        names = server_decks.defaults(context.settings.decks, context.language, adult=False)
        return await asyncio.to_thread(server_decks.mix, names)

    async def _read(self, files: Sequence[discord.Attachment], kind: str | None) -> Reading:
        try:
            contents = [await file.read() for file in files]
        except REQUEST_ERRORS:
            raise RefusalError(_("I could not fetch that file from Discord. Try again.")) from None
        async with self._reader:
            return await asyncio.to_thread(read_in_subprocess, contents, spoken(), kind)

    async def decide(self, interaction: discord.Interaction, choice: str, ticket: str) -> None:
        """Handle a click on **Save** or **Cancel**. `ticket` identifies the pending import."""
        guild_id, pending = require_manager(interaction), self._pending.get(ticket)
        if choice == "cancel":
            blocks: list[Block] = [Text(_("Nothing was saved."))]
        elif pending is None or pending.guild_id != guild_id:
            raise RefusalError(_("I no longer have that file. `/decks list` shows what is saved."))
        else:
            await self._save(interaction, pending)
            blocks = await self._saved(interaction, pending)
        self._pending.pop(ticket, None)
        await edit_private(interaction, Layout(tuple(blocks)))

    async def _save(self, interaction: discord.Interaction, pending: PendingImport) -> None:
        """Store the deck.

        If it replaces one, first send the user the old deck as CSV, if allowed here.

        Raise `RefusalError` if the old deck has changed since the preview, or if a promised copy
        can no longer be shown in this channel.
        """
        library, name = self.services.library, pending.name
        server_decks = await library.server_decks(pending.guild_id)
        require_unchanged(server_decks, name, pending.replaces)
        if name in server_decks.own:
            if pending.promises_copy and not may_show(interaction, server_decks.own[name]):
                text = _("I show an adult deck's cards only in an age-restricted channel.")
                raise RefusalError(text)
            await interaction.response.defer()
            await send_copy(interaction, server_decks, name)
        await library.save(
            pending.guild_id, name, pending.deck, adult=pending.adult, replaces=pending.replaces
        )

    async def _saved(self, interaction: discord.Interaction, saved: PendingImport) -> list[Block]:
        """Build the confirmation, with a command to play the deck and a button to make it a
        default.
        """
        services, game = self.services, self.services.deck_game
        context = ChannelContext.of(interaction, services.servers)
        server_decks = await services.library.server_decks(saved.guild_id)
        names = await playable(server_decks, [saved.name], context, services.has_enough_cards)
        if len(names) == 1:
            text = _("Saved **{name}**: {counts}. Play it with `/{game} start decks:{decks}`.")
        else:
            text = _(
                "Saved **{name}**: {counts}. That is too few for a game, so mix it: "
                "`/{game} start decks:{decks}`."
            )
        if saved.adult and not context.age_restricted:
            text += "\n" + _("-# 🔞 That works in an age-restricted channel.")
        decks = ",".join(names)
        text = text.format(name=saved.name, counts=counts(saved.deck), game=game.name, decks=decks)
        if saved.name in server_decks.defaults(
            context.settings.decks, context.language, adult=True
        ):
            return [Text(text), Text(_("-# It is among the usual decks."))]
        button = Button(_("Add to the usual decks"), button_id("usual", saved.name))
        what = _("-# Then it is played whenever a host names no decks.")
        # The button is not where Save was, so a double click cannot hit it.
        return [Text(text), Row((button,)), Text(what)]


async def _with_names(interaction: discord.Interaction, deck: Deck) -> Deck:
    """Replace the mentions in the deck's cards with names, unless a card would become too long."""
    codes = await mentions.look_up(interaction.user, [text_of(card) for card in deck.cards])
    resolved = list(deck.cards)
    for place, card in enumerate(deck.cards):
        with suppress(DeckError):
            resolved[place] = codes.resolved_card(card)
    return Deck.of(resolved)


def _name(server_decks: ServerDecks, text: str) -> str:
    """Turn `text` into a name for an imported deck, and refuse an empty or reserved name.

    A built-in deck's name is allowed only if the server already has its own deck by that name.
    """
    name = tidy_name(text)
    if not name or name == DEFAULT or name in server_decks.shipped.keys() - server_decks.own.keys():
        message = _("A deck cannot be called “{name}”. Give it another `name`.")
        raise RefusalError(message.format(name=escape(text[:100])))
    return name


async def _question(
    interaction: discord.Interaction, server_decks: ServerDecks, pending: PendingImport, ticket: str
) -> tuple[Block, ...]:
    texts: list[Block] = [Text(_("Save it?"))]
    label, style = _("Save"), ButtonStyle.success
    if old := server_decks.own.get(pending.name):
        deck = await visible_cards(interaction, server_decks, pending.name)
        question = _("⚠️ This replaces the deck **{name}** ({counts}).")
        texts = [
            Text(question.format(name=pending.name, counts=counts(deck))),
            *await asyncio.to_thread(
                preview.lost_cards, deck, pending.deck, cards=pending.promises_copy
            ),
            promise_of_copy(interaction, old),
        ]
        label, style = _("Replace"), ButtonStyle.danger
    buttons = (
        Button(label, button_id("save", ticket), style),
        Button(_("Cancel"), button_id("cancel", ticket)),
    )
    return *texts, Row(buttons)
