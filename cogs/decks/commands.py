"""The `/decks` commands."""

import asyncio

import discord
from discord import app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands

from bot.decks.files import cards, csv_decks
from bot.decks.model import Prompt
from bot.decks.server_decks import OWN
from bot.errors import RefusalError
from bot.i18n import N_, _, ngettext
from bot.messages import render
from bot.messages.layout import File, Layout, Text
from bot.messages.replies import say, send_ephemeral
from bot.store.decks import StoredDeck
from bot.text import escape
from cogs.channel_context import ChannelContext, is_age_restricted, require_manager, require_server
from cogs.decks.importing import PREFIX, Imports, counts
from cogs.decks.suggestions import find_card, suggest_cards, suggest_decks
from cogs.error_handler import handles_errors
from cogs.services import Services

KINDS = [Choice(name=N_("prompt"), value="prompt"), Choice(name=N_("answer"), value="answer")]
DECK_HELP = N_("The deck's name")


async def _as_sheet(name: str, stored: StoredDeck) -> Layout:
    file = File(f"{name}.csv", await asyncio.to_thread(csv_decks.export, stored.deck))
    return Layout((Text(f"**{name}** · {counts(stored.deck)}"), file), plain=True)


def _typed_card(text: str, kind: str | None) -> Prompt | str:
    is_prompt = kind == "prompt" if kind else "_" in text or text.rstrip().endswith("?")
    return cards.prompt(text) if is_prompt else cards.answer(text)


@app_commands.guild_only()
class Decks(commands.GroupCog, group_name="decks", group_description=N_("This server's cards")):
    def __init__(self, services: Services) -> None:
        self.services = services
        self._library = services.library
        self._imports = Imports(services)

    @app_commands.command(name="list", description=N_("The decks that this server can play with"))
    @handles_errors
    async def list_(self, interaction: discord.Interaction) -> None:
        server_decks = await self._library.server_decks(require_server(interaction))
        context = ChannelContext.of(interaction, self.services.servers)
        usual = server_decks.defaults(context.settings.decks, context.language, adult=True)
        lines = [
            f"- **{name}**{' 🔞' * each.adult} · {counts(each.deck)}"
            + (" · " + _("played by default") if name in usual else "")
            for name, each in server_decks.decks.items()
        ]
        if count := len(server_decks.hidden):
            text = ngettext("{count} card is hidden.", "{count} cards are hidden.", count)
            lines.append(text.format(count=count))
        lines.append(_("-# `/decks import` takes a file, and `/decks add` a single card."))
        await send_ephemeral(interaction, Layout(tuple(map(Text, lines))))

    @app_commands.command(name="import", description=N_("Add a deck from a file"))
    @app_commands.describe(
        file=N_("A spreadsheet, a text file or a JSON deck"),
        adult=N_("Is it for adults? Then it is played only in age-restricted channels"),
        name=N_("What to call it (default: the file's name)"),
    )
    @handles_errors
    async def import_(
        self,
        interaction: discord.Interaction,
        file: discord.Attachment,
        adult: bool,
        name: Range[str, 1, 100] = "",
    ) -> None:
        await self._imports.begin(interaction, file, name, adult=adult)

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.custom_id and interaction.custom_id.startswith(PREFIX):
            await self._imports.decide(interaction, interaction.custom_id)

    @app_commands.command(description=N_("Put one card into this server's own deck"))
    @app_commands.describe(
        card=N_("The card. Write a prompt's blanks as ___"),
        kind=N_("By default, a card with a blank or a question is a prompt"),
    )
    @app_commands.choices(kind=KINDS)
    @handles_errors
    async def add(
        self, interaction: discord.Interaction, card: Range[str, 1, 1000], kind: str | None = None
    ) -> None:
        guild_id, typed = require_manager(interaction), _typed_card(card, kind)
        await self._library.add(guild_id, typed)
        if isinstance(typed, Prompt):
            text, card = _("The prompt “{card}” is now in the deck **{name}**."), typed.text
        else:
            text, card = _("The answer “{card}” is now in the deck **{name}**."), typed
        if (usual := self.services.servers[guild_id].decks) and OWN not in usual:
            text += "\n" + _("-# Add it to `/settings decks` to have it played by default.")
        await say(interaction, text.format(card=escape(card), name=OWN))

    @app_commands.command(description=N_("Get a deck as a sheet, to edit and import again"))
    @app_commands.describe(deck=DECK_HELP)
    @handles_errors
    async def export(self, interaction: discord.Interaction, deck: Range[str, 1, 100]) -> None:
        server_decks = await self._library.server_decks(require_server(interaction))
        stored = server_decks.decks[name := server_decks.find(deck)]
        if stored.adult and not is_age_restricted(interaction.channel):
            raise RefusalError(_("I show an adult deck's cards only in an age-restricted channel."))
        await interaction.response.defer(ephemeral=True, thinking=True)
        await send_ephemeral(interaction, await _as_sheet(name, stored))

    @app_commands.command(description=N_("Remove one of this server's decks"))
    @app_commands.describe(deck=DECK_HELP)
    @handles_errors
    async def remove(self, interaction: discord.Interaction, deck: Range[str, 1, 100]) -> None:
        guild_id = require_manager(interaction)
        server_decks = await self._library.server_decks(guild_id)
        if (name := server_decks.find(deck)) not in server_decks.own:
            raise RefusalError(_("That deck comes with me. `/settings decks` can leave it out."))
        await interaction.response.defer(ephemeral=True, thinking=True)
        stored = server_decks.own[name]
        if not stored.adult or is_age_restricted(interaction.channel):
            # Not by `send_ephemeral`: if the copy cannot be sent, the deck must stay.
            copy = await _as_sheet(name, stored)
            await interaction.followup.send(**render.sending(copy), ephemeral=True)
        await self._library.remove(guild_id, name)
        text = _("Removed **{name}**. Games in progress keep their cards.")
        await say(interaction, text.format(name=name))

    @app_commands.command(description=N_("Keep one card out of this server's games"))
    @app_commands.describe(card=N_("A few of its words"), undo=N_("Bring a hidden card back"))
    @handles_errors
    async def hide(
        self, interaction: discord.Interaction, card: Range[str, 1, 1000], undo: bool = False
    ) -> None:
        guild_id, adult = require_manager(interaction), is_age_restricted(interaction.channel)
        server_decks = await self._library.server_decks(guild_id)
        card = await asyncio.to_thread(find_card, server_decks, card, hidden=undo, adult=adult)
        if undo:
            await self._library.unhide(guild_id, card)
            text = _("“{card}” is back in play.")
        else:
            await self._library.hide(guild_id, card)
            text = _("“{card}” is hidden from the next game on. `undo` brings it back.")
        await say(interaction, text.format(card=escape(card)))

    @export.autocomplete("deck")
    @remove.autocomplete("deck")
    async def _decks(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        return await suggest_decks(self._library, interaction, typed, adult=True, several=False)

    @hide.autocomplete("card")
    async def _cards(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        return await suggest_cards(self._library, interaction, typed)
