"""Noticing that chat is burying a board."""

import discord
from discord.ext import commands

from cogs.services import Services


class Chatter(commands.Cog):
    def __init__(self, services: Services) -> None:
        self.services = services

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        courier = self.services.courier
        me = courier.office.wire.client.user
        case = courier.in_channel(message.channel.id)
        if case and me and message.author.id != me.id:
            case.chatter += 1
