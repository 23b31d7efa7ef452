"""The games that the demo offers, each dealt and ready to play."""

from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum

from bot.games.rackare import game as rackare
from bot.games.rackare.types import Mode
from bot.games.racko import types as racko
from bot.i18n import first_known
from bot.tables import seating
from bot.tables.table import Ending, Person
from cogs.channel_context import ChannelContext
from cogs.services import Services

RACKARE_TARGET = 3


class Offer(StrEnum):
    RACKO = "demo:racko"
    KING = "demo:king"
    DEMOCRACY = "demo:democracy"


async def abandon(services: Services, channel_id: int) -> None:
    if sitting := services.host.in_channel(channel_id):
        await services.host.change(sitting.id, lambda t: replace(t, ending=Ending.ABANDONED))
        await services.tasks.drain()


async def deal(
    services: Services, offer: Offer, people: Sequence[Person], guild_id: int, channel_id: int
) -> None:
    """The first of `people` hosts, and has the first move."""
    host, (visitor, *others) = services.host, people

    settings = services.servers[guild_id]
    context = ChannelContext(
        guild_id, settings, first_known(settings.language), age_restricted=False
    )
    if offer is Offer.RACKO:
        table = host.lobby("racko", racko.Options(), visitor, guild_id, channel_id)
    else:
        mode = Mode.KING if offer is Offer.KING else Mode.DEMOCRACY
        options = rackare.Options(mode=mode, points_target=RACKARE_TARGET, king=others[-1].id)
        options = await services.uis["rackare"].setup.prepare(options, context)
        table = host.lobby("rackare", options, visitor, guild_id, channel_id)
        for person in others:
            table = seating.join(table, person)
    table = replace(table, language=context.language)
    await host.open(seating.deal(seating.with_computers(table, 1), visitor))
