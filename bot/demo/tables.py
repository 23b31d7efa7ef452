"""The games that the demo offers, each dealt and ready to play."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from bot.errors import NoRoomError
from bot.tables import dealing, seating
from bot.tables.table import Ending, Pace, Person
from cogs.channel_context import ChannelContext
from cogs.game_ui.base import AnyGameUI
from cogs.services import Services
from cogs.table.opening import Setup, new_lobby


class Offer(NamedTuple):
    label: str
    ui: AnyGameUI
    options: object


def offers(services: Services, people: Sequence[Person]) -> list[Offer]:
    return [
        Offer(label, ui, options)
        for ui in services.uis.values()
        for label, options in ui.demos(people[-1].id).items()
    ]


async def abandon(services: Services, channel_id: int) -> None:
    if sitting := services.tables.in_channel(channel_id):
        await services.tables.end(sitting.id, Ending.ABANDONED)
        await services.tasks.drain()


async def deal(
    services: Services,
    offer: Offer,
    people: Sequence[Person],
    context: ChannelContext,
) -> None:
    """Deal a game that the first of `people` hosts. The others join if it takes company."""
    ui, (visitor, *others) = offer.ui, people
    table = await new_lobby(services, ui, Setup(offer.options, pace=Pace.LIVE), visitor, context)
    for person in others if ui.game.fewest_people > 1 else ():
        table = seating.join(table, person)
    table = seating.with_computers(table, int(ui.has_computers))
    with suppress(NoRoomError):  # The visitor has tapped twice.
        await services.tables.open(dealing.deal(table, visitor, services.tables.now()))
