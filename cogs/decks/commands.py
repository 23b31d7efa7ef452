"""The `/decks` commands."""

from functools import partial

import discord
from discord import app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands

from bot.decks.server_decks import ServerDecks
from bot.errors import UnknownButtonError
from bot.i18n import N_, _, ngettext
from bot.store import suggestions
from bot.ui import inputs, replies
from bot.ui.layout import Layout, Text
from cogs.channel_context import ChannelContext
from cogs.command_scope import FOR_MANAGERS, FOR_MODERATORS
from cogs.decks import adding, editing, exporting, removing, usual
from cogs.decks.autocomplete import suggest_cards, suggest_decks
from cogs.decks.button_ids import PREFIX
from cogs.decks.describing import about, counts
from cogs.decks.importing import Imports
from cogs.decks.reviewing import Review
from cogs.error_handler import handles_errors
from cogs.moderation import hiding
from cogs.people import is_manager, require_server
from cogs.services import Services

KINDS = [Choice(name=N_("prompt"), value="prompt"), Choice(name=N_("answer"), value="answer")]
DECK_HELP = N_("The deck's name")
CARD_HELP = N_("A few of its words")


@app_commands.guild_only()
class Decks(commands.GroupCog, group_name="decks", group_description=N_("This server's cards")):
    def __init__(self, services: Services) -> None:
        self.services = services
        services.router.add(PREFIX, self._click)
        self._library = services.library
        self._imports = Imports(services)

    @app_commands.command(name="list", description=N_("The decks that this server can play with"))
    @handles_errors
    async def list_(self, interaction: discord.Interaction) -> None:
        guild_id = require_server(interaction)
        server_decks = await self._library.server_decks(guild_id)
        context = ChannelContext.of(interaction, self.services.servers)
        played = server_decks.defaults(context.settings.decks, context.language, adult=True)
        lines = [
            f"- **{name}**{' 🔞' if each.adult else ''} · {counts(each.deck)}"
            + (" · " + _("played by default") if name in played else "")
            + (f" · {about(name)}" if about(name) else "")
            for name, each in server_decks.decks.items()
        ]
        if count := len(server_decks.removed.hidden):
            text = ngettext("{count} card is hidden.", "{count} cards are hidden.", count)
            lines.append(text.format(count=count))
        if not is_manager(interaction):
            lines.append(_("-# `/decks add` suggests a card."))
        else:
            if count := len(await suggestions.waiting(self.services.database, guild_id)):
                text = ngettext(
                    "{count} suggestion waits in `/decks review`.",
                    "{count} suggestions wait in `/decks review`.",
                    count,
                )
                lines.append(text.format(count=count))
            lines.append(_("-# Add a file with `/decks import`, or type cards with `/decks add`."))
        await replies.send_ephemeral(interaction, Layout(tuple(map(Text, lines))))

    @app_commands.command(
        name="import", description=N_("Add a deck from a file"), extras=FOR_MANAGERS
    )
    @app_commands.describe(
        file=N_("A spreadsheet, a text file, or a JSON or YAML deck"),
        adult=N_("Is it for adults? Then it is played only in age-restricted channels"),
        name=N_("What to call it (default: the file's name)"),
        second_file=N_("If prompts and answers are in two files, the other one"),
        kind=N_("Prompts or answers, if the file has only one kind and does not say which"),
    )
    @app_commands.choices(kind=KINDS)
    @handles_errors
    async def import_(
        self,
        interaction: discord.Interaction,
        file: discord.Attachment,
        adult: bool,
        name: Range[str, 1, 100] = "",
        second_file: discord.Attachment | None = None,
        kind: str | None = None,
    ) -> None:
        files = [file, second_file] if second_file else [file]
        await self._imports.begin(interaction, files, name, kind, adult=adult)

    @app_commands.command(description=N_("Add a card to this server's own deck, or suggest one"))
    @app_commands.describe(
        card=N_("The card. Write a prompt's blanks as ___. Leave it out to type several"),
        kind=N_("By default, a card with a blank or a question is a prompt"),
    )
    @app_commands.choices(kind=KINDS)
    @handles_errors
    async def add(
        self,
        interaction: discord.Interaction,
        card: Range[str, 1, 1000] | None = None,
        kind: str | None = None,
    ) -> None:
        require_server(interaction)
        if card is None:
            await adding.ask(interaction, kind)
        else:
            await adding.add(self.services, interaction, card, kind)

    @app_commands.command(
        description=N_("Approve or reject the cards that have been suggested"), extras=FOR_MANAGERS
    )
    @handles_errors
    async def review(self, interaction: discord.Interaction) -> None:
        await Review(self.services, interaction).begin()

    @app_commands.command(
        description=N_("Change or delete one of this server's cards"), extras=FOR_MANAGERS
    )
    @app_commands.describe(card=CARD_HELP)
    @handles_errors
    async def edit(self, interaction: discord.Interaction, card: Range[str, 1, 1000]) -> None:
        await editing.begin(self.services, interaction, card)

    @app_commands.command(description=N_("Get a deck as a sheet, to edit and import again"))
    @app_commands.describe(deck=DECK_HELP)
    @handles_errors
    async def export(self, interaction: discord.Interaction, deck: Range[str, 1, 100]) -> None:
        await exporting.export(self.services, interaction, deck)

    @app_commands.command(description=N_("Remove one of this server's decks"), extras=FOR_MANAGERS)
    @app_commands.describe(deck=DECK_HELP)
    @handles_errors
    async def remove(self, interaction: discord.Interaction, deck: Range[str, 1, 100]) -> None:
        await removing.ask_to_remove(self.services, interaction, deck)

    @app_commands.command(
        description=N_("Keep one card out of this server's games"), extras=FOR_MODERATORS
    )
    @app_commands.describe(card=CARD_HELP, undo=N_("Bring a hidden card back"))
    @handles_errors
    async def hide(
        self, interaction: discord.Interaction, card: Range[str, 1, 1000], undo: bool = False
    ) -> None:
        await hiding.hide(self.services, interaction, card, undo=undo)

    @handles_errors
    async def _click(self, interaction: discord.Interaction, rest: str) -> None:
        services = self.services
        match rest.split(":"):
            case ["save" | "cancel" as choice, ticket]:
                await self._imports.decide(interaction, choice, ticket)
            case ["usual", name]:
                await usual.add(services, interaction, name)
            case ["add", kind]:
                await adding.add(services, interaction, inputs.typed(interaction), kind)
            case ["review", action, number]:
                await Review(services, interaction).click(action, int(number))
            case ["edit", action, code]:
                await editing.click(services, interaction, action, code)
            case ["remove", name, terms]:
                await removing.remove(services, interaction, name, terms)
            case ["keep"]:
                await replies.edit_private(interaction, Layout((Text(_("Nothing was changed.")),)))
            case _:
                raise UnknownButtonError

    @export.autocomplete("deck")
    @remove.autocomplete("deck")
    async def _decks(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        return await suggest_decks(self._library, interaction, typed, adult=True, several=False)

    @hide.autocomplete("card")
    async def _cards(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        return await suggest_cards(interaction, typed, partial(hiding.with_games, self.services))

    @edit.autocomplete("card")
    async def _own_cards(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        async def own(guild_id: int) -> ServerDecks:
            return (await self._library.server_decks(guild_id)).only_own()

        return await suggest_cards(interaction, typed, own)
