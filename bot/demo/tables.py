"""The games that the demo offers, each dealt and ready to play."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.i18n import first_known
from bot.tables import seating
from bot.tables.table import Ending, Person
from cogs.channel_context import ChannelContext
from cogs.services import Services
from cogs.table.game_ui import AnyGameUI


class Offer(NamedTuple):
    label: str
    ui: AnyGameUI
    options: object


def offers(services: Services, people: Sequence[Person]) -> dict[str, Offer]:
    """Every game's demos, by the id of the button that deals each."""
    return {
        f"demo:{label}": Offer(label, ui, options)
        for ui in services.uis.values()
        for label, options in ui.demos(people[-1].id).items()
    }


async def abandon(services: Services, channel_id: int) -> None:
    if sitting := services.tables.in_channel(channel_id):
        await services.tables.end(sitting.id, Ending.ABANDONED)
        await services.tasks.drain()


async def deal(
    services: Services, offer: Offer, people: Sequence[Person], guild_id: int, channel_id: int
) -> None:
    """Deal a game that the first of `people` hosts. The others join if it takes company."""
    ui, (visitor, *others), settings = offer.ui, people, services.servers[guild_id]
    context = ChannelContext(guild_id, settings, first_known(settings.language))
    options = await ui.prepare(offer.options, context)
    table = services.tables.lobby(ui.game, options, visitor, guild_id, channel_id)
    for person in others if ui.game.fewest_people > 1 else ():
        table = seating.join(table, person)
    table = seating.with_computers(replace(table, language=context.language), int(ui.has_computers))
    await services.tables.open(seating.deal(table, visitor))
