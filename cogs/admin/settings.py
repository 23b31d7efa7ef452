"""The `/settings` command, and the menus of its panel."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands

from bot.daily_prompt import schedule
from bot.days import find_zone, search_zones
from bot.decks.search import MOST_CHOICES
from bot.decks.server_decks import DEFAULT
from bot.errors import GameOverError, RefusalError, UnknownButtonError
from bot.games.types import IllegalMoveError
from bot.i18n import N_, _, languages, own_name, speaking
from bot.store.errors import StoreError
from bot.tables import seating
from bot.ui import inputs, replies
from bot.ui.layout import Layout
from cogs.admin import settings_panel
from cogs.admin.settings_panel import AUTO, ON, OPEN, PREFIX
from cogs.channel_context import ChannelContext, is_age_restricted, language_of
from cogs.command_scope import FOR_MANAGERS
from cogs.decks.autocomplete import suggest_decks
from cogs.decks.usual import follow_language
from cogs.error_handler import handles_errors
from cogs.game_ui.options import PACE
from cogs.people import require_manager
from cogs.reply_language import reply_language
from cogs.services import Services

LANGUAGES = [
    Choice(name=N_("As the server is set in Discord"), value=AUTO),
    *(Choice(name=own_name(code), value=code) for code in languages()),
]


def _zone(typed: str) -> str:
    if zone := find_zone(typed):
        return zone
    text = _(
        "I do not know that time zone, so nothing was changed. "
        "Type a large city near you in English, such as Stockholm, and pick from the list."
    )
    raise RefusalError(text)


class SettingsCommand(commands.Cog):
    def __init__(self, services: Services) -> None:
        self.services = services
        services.router.add(PREFIX, self._click)

    @app_commands.command(
        description=N_("Show or change how I play on this server"), extras=FOR_MANAGERS
    )
    @app_commands.guild_only()
    @app_commands.describe(
        language=N_("The language of new games, and of my replies"),
        pace=PACE.help,
        decks=N_("The usual decks, with commas between, or default"),
        pictures=N_("Show results as pictures too, or only as text"),
        write_ins=N_("Let players write cards and penalties of their own in a game"),
        timezone=N_("Where midnight starts a new day and month, such as Europe/Stockholm"),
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
        timezone: Range[str, 1, 100] | None = None,
    ) -> None:
        given: dict[str, object] = {"language": language, "pace": pace, "decks": decks}
        given |= {"pictures": pictures, "write_ins": write_ins, "timezone": timezone}
        changes = {name: value for name, value in given.items() if value is not None}
        await replies.send_ephemeral(interaction, await self._change(interaction, changes))
        await self._update_tables(interaction, changes)
        if timezone:
            await self.services.tables.career_totals.rebuild_stale()

    @settings.autocomplete("timezone")
    async def _zones(self, _interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        return [Choice(name=name, value=name) for name in search_zones(typed)[:MOST_CHOICES]]

    @settings.autocomplete("decks")
    async def _decks(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        return await suggest_decks(
            self.services.library, interaction, typed, adult=True, several=True
        )

    @handles_errors
    async def _click(self, interaction: discord.Interaction, name: str) -> None:
        if name == OPEN:
            await replies.send_ephemeral(interaction, await self._change(interaction, {}))
            return
        if name not in {option.name for option in self.settings.parameters}:
            raise UnknownButtonError
        picked = inputs.selected(interaction)
        if name == "decks":
            picked = await self._default_if_usual(interaction, picked)
        changes = {name: picked == ON if name in {"pictures", "write_ins"} else picked}
        await replies.edit_private(interaction, await self._change(interaction, changes))
        await self._update_tables(interaction, changes)

    @commands.Cog.listener()
    async def on_guild_update(self, before: discord.Guild, after: discord.Guild) -> None:
        """If the server's language changed, switch its chosen built-in decks to that language."""
        old, new = (language_of(guild, self.services.servers) for guild in (before, after))
        await follow_language(self.services, after.id, old, new)

    async def _default_if_usual(self, interaction: discord.Interaction, picked: str) -> str:
        """Return `DEFAULT` if `picked`, a comma-separated list, is exactly the default decks.

        Otherwise return `picked`. `DEFAULT` is stored as an empty setting, so that the decks follow
        later changes of language.
        """
        server_decks = await self.services.library.server_decks(require_manager(interaction))
        language = ChannelContext.of(interaction, self.services.servers).language
        usual = server_decks.defaults((), language, adult=True)
        return DEFAULT if set(picked.split(",")) == set(usual) else picked

    async def _change(self, interaction: discord.Interaction, given: dict[str, Any]) -> Layout:
        """Store the changed settings, and return the settings panel in the resulting language."""
        guild_id, services, changes = require_manager(interaction), self.services, dict(given)
        server_decks = await services.library.server_decks(guild_id)
        if changes.get("language") == AUTO:
            changes["language"] = None
        if "decks" in changes:
            changes["decks"] = server_decks.parse(changes["decks"])
        if "timezone" in changes:
            zone, calendar = _zone(changes.pop("timezone")), services.servers[guild_id].calendar
            changes["calendar"] = calendar.moved_to(zone, services.tables.now())
        before = ChannelContext.of(interaction, services.servers).language
        if changes:
            await services.servers.change(guild_id, **changes)
        if "decks" not in changes:
            after = ChannelContext.of(interaction, services.servers).language
            await follow_language(services, guild_id, before, after)
        if "calendar" in changes:
            await services.tables.career_totals.mark_stale(guild_id)  # Month boundaries moved.
            await schedule.schedule_server(services.database, guild_id, services.tables.now())
            services.timers.set(schedule.TIMER, services.tables.now())
        context = ChannelContext.of(interaction, services.servers)
        with speaking(reply_language(services, interaction)):
            return await settings_panel.panel(services, context, server_decks, saved=bool(changes))

    async def _update_tables(self, interaction: discord.Interaction, changes: object) -> None:
        """Redraw the server's tables, and update its lobbies' language and decks.

        Does nothing if `changes`, the settings that were just changed, is empty.
        """
        services, guild = self.services, interaction.guild
        if not (changes and guild):
            return
        server = ChannelContext.of(interaction, services.servers)
        for table in services.tables.of_guild(guild.id):
            services.messages.refresh(table.id)
            if table.state is None:
                restricted = is_age_restricted(guild.get_channel_or_thread(table.channel_id))
                # If this fails, the lobby is updated, or its start refused, at the deal.
                with suppress(RefusalError, IllegalMoveError, GameOverError, StoreError):
                    context = replace(
                        server, channel_id=table.channel_id, age_restricted=restricted
                    )
                    options = await services.uis[table.game.name].prepare(table.options, context)
                    change = partial(
                        seating.prepared,
                        asked=table.options,
                        ready=options,
                        language=server.language,
                    )
                    await services.tables.change(table.id, change)
