"""The `/settings` command."""

from typing import Any

import babel
import discord
from discord import app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands

from bot.i18n import N_, _, languages, spoken
from bot.messages.replies import say
from bot.tables.table import Pace
from cogs.channel_context import ChannelContext, require_manager
from cogs.decks.autocomplete import suggest_decks
from cogs.decks.sizes import playable
from cogs.error_handler import handles_errors
from cogs.services import Services
from cogs.table.options import PACE

AUTO = "auto"


def _language_name(language: str, spoken_in: str) -> str:
    return babel.Locale.parse(language, sep="-").get_display_name(spoken_in[:2]) or language


LANGUAGES = [
    Choice(name=N_("As the server is set in Discord"), value=AUTO),
    *(Choice(name=_language_name(code, code).capitalize(), value=code) for code in languages()),
]


class ServerSettings(commands.Cog):
    def __init__(self, services: Services) -> None:
        self.services = services

    @app_commands.command(description=N_("Show or change how I play on this server"))
    @app_commands.guild_only()
    @app_commands.describe(
        language=N_("The language of new games"),
        pace=PACE.help,
        decks=N_("The usual decks, with commas between, or default"),
        pictures=N_("Draw racks, cards and standings, or play in text alone"),
        write_ins=N_("Let players write cards of their own in a game"),
    )
    @app_commands.choices(language=LANGUAGES, pace=PACE.choices())
    @handles_errors
    async def settings(
        self,
        interaction: discord.Interaction,
        language: str | None = None,
        pace: str | None = None,
        decks: Range[str, 1, 600] | None = None,
        pictures: bool | None = None,
        write_ins: bool | None = None,
    ) -> None:
        guild_id, services = require_manager(interaction), self.services
        server_decks = await services.library.server_decks(guild_id)
        changes: dict[str, Any] = {}
        if language:
            changes["language"] = None if language == AUTO else language
        if pace:
            changes["pace"] = pace
        if decks:
            changes["decks"] = server_decks.parse(decks)
        if pictures is not None:
            changes["pictures"] = pictures
        if write_ins is not None:
            changes["write_ins"] = write_ins
        if changes:
            await services.servers.change(guild_id, **changes)
            for table in services.tables.of_guild(guild_id):
                services.messages.refresh(table.id)

        context = ChannelContext.of(interaction, services.servers)
        name = _language_name(context.language, spoken())
        usual = server_decks.defaults(context.settings.decks, context.language, adult=True)
        paces = {Pace.LIVE: _("live"), Pace.RELAXED: _("relaxed")}
        lines = [
            _("**Saved.** New games will have:") if changes else _("New games here have:"),
            _("- `language`: {language}").format(language=name),
            _("- `pace`: {pace}").format(pace=paces[Pace(context.settings.pace)]),
            _("- `decks`: {decks}").format(decks=", ".join(usual)),
            _("- `pictures`: on") if context.settings.pictures else _("- `pictures`: off"),
            _("- `write_ins`: on") if context.settings.write_ins else _("- `write_ins`: off"),
        ]
        if context.settings.decks:
            mixed = await playable(server_decks, usual, context, services.deck_game.is_enough)
            text = _("⚠️ Those decks have too few cards for a game. Try `/settings decks:{decks}`.")
            lines += [text.format(decks=",".join(mixed))] * (mixed != usual)
        await say(interaction, "\n".join(lines))

    @settings.autocomplete("decks")
    async def _decks(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        return await suggest_decks(
            self.services.library, interaction, typed, adult=True, several=True
        )
