"""Taking the games up when the bot connects."""

from discord.ext import commands

from cogs.services import Services


class Connection(commands.Cog):
    def __init__(self, services: Services) -> None:
        self.services = services

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        courier = self.services.courier
        for case in list(courier.cases.values()):
            case.recount = True
            await self.services.alarms.resume(case.table.id)
            courier.wake(case)
