"""Registers moderation's handlers with the bot.

They are the **Strike** button, which removes a text, the timer that deletes copies of removed
texts, and the buttons for temporary bars on writing cards.
"""

from functools import partial

import discord
from discord.ext import commands

from bot.moderation import limits
from cogs.error_handler import handles_errors
from cogs.moderation import bars, removing, striking
from cogs.services import Services
from cogs.table.features import Feature


class Moderation(commands.Cog):
    def __init__(self, services: Services) -> None:
        self.services = services
        services.router.add(bars.PREFIX, self._click)
        services.timers.handlers[removing.JOB] = partial(removing.run_timer, services)

    @handles_errors
    async def _click(self, interaction: discord.Interaction, action: str) -> None:
        await bars.click(self.services, interaction, action)


MODERATION = Feature(
    limits.record,
    Moderation,
    buttons=striking.buttons,
    for_moderators=striking.offers,
    actions={striking.STRIKE: striking.click},
)
