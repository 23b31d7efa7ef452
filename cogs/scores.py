"""`/scores`."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.delivery.answers import whisper
from bot.delivery.page import Page, Text
from bot.i18n import N_, _, ngettext
from bot.store import results
from bot.text import escape
from cogs.guard import guarded
from cogs.services import Services

PLACES = 10


@app_commands.guild_only()
class Scores(commands.GroupCog, group_name="scores", group_description=N_("This server's results")):
    def __init__(self, services: Services) -> None:
        self.services = services

    @app_commands.command(description=N_("Who has won the most on this server"))
    @guarded
    async def leaderboard(self, interaction: discord.Interaction) -> None:
        assert interaction.guild_id is not None
        lines = []
        for game, face in self.services.faces.items():
            lines.append(f"### {face.title}")
            leaders = await results.leaderboard(
                self.services.database, interaction.guild_id, game, PLACES
            )
            for place, (name, wins, games) in enumerate(leaders, start=1):
                record = ngettext(
                    "{wins} of {games} game won", "{wins} of {games} games won", games
                )
                lines.append(f"{place}\\. {escape(name)} · {record.format(wins=wins, games=games)}")
            if not leaders:
                lines.append(_("Nobody yet. Finish a game from `/{game} start`.").format(game=game))
        await whisper(interaction, Page(tuple(map(Text, lines))))
