"""The `/status` command, and its button."""

import logging

import discord
from discord import app_commands
from discord.ext import commands

from bot.errors import UnknownButtonError
from bot.i18n import ENGLISH, N_, _, speaking
from bot.moderation.limits import DISCORD_TESTS
from bot.ui import replies
from cogs.command_scope import FOR_MANAGERS
from cogs.double_clicks import DoubleClicks
from cogs.error_handler import handles_errors
from cogs.people import require_manager
from cogs.server_rules.channels import require_asker_may_post
from cogs.services import Services
from cogs.status import screens
from cogs.status.discord_test import DiscordTest
from cogs.status.tidying import Tidying

log = logging.getLogger(__name__)


class Status(commands.Cog):
    def __init__(self, services: Services) -> None:
        self.services = services
        self._started_at = services.tables.now()
        self._double_clicks, self._tidying = DoubleClicks(), Tidying(services)
        services.router.add(screens.PREFIX, self._click)

    @app_commands.command(
        description=N_("Show how I am doing, what has gone wrong here, and test Discord"),
        extras=FOR_MANAGERS,
    )
    @app_commands.guild_only()
    @handles_errors
    async def status(self, interaction: discord.Interaction) -> None:
        require_manager(interaction)
        layout = screens.status(self.services, interaction, self._started_at)
        await replies.send_ephemeral(interaction, layout)

    @handles_errors
    async def _click(self, interaction: discord.Interaction, name: str) -> None:
        if name != screens.TEST:
            raise UnknownButtonError
        guild_id = require_manager(interaction)
        require_asker_may_post(interaction)
        with self._double_clicks.once(
            interaction, _("That test has started. Its report is above.")
        ):
            async with self.services.limits.counting(DISCORD_TESTS, guild_id, guild_id):
                test = DiscordTest(interaction, self._tidying)
                await test.run()
        with speaking(ENGLISH):
            text = "\n".join(screens.report(interaction, test).texts)
        log.info("A test of Discord in channel %s:\n%s", interaction.channel_id, text)
        await replies.edit_private(interaction, screens.report(interaction, test))
