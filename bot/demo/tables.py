"""The games that the demo's welcome offers, and starting one without a lobby."""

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
    if current := services.tables.in_channel(channel_id):
        await services.tables.end(current.id, Ending.ABANDONED)
        await services.tasks.drain()


async def deal(
    services: Services,
    offer: Offer,
    people: Sequence[Person],
    context: ChannelContext,
) -> None:
    """Start the offered demo game, hosted by the first of `people`.

    The others are seated only if the game needs several people. One computer joins if it has any.
    """
    ui, (visitor, *others) = offer.ui, people
    table = await new_lobby(services, ui, Setup(offer.options, pace=Pace.LIVE), visitor, context)
    for person in others if ui.game.fewest_people > 1 else ():
        table = seating.join(table, person)
    table = seating.with_computers(table, 1 if ui.has_computers else 0)
    with suppress(NoRoomError):  # The visitor clicked twice.
        await services.tables.open(dealing.deal(table, visitor, services.tables.now()))
