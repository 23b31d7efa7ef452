"""A table that no interaction has asked for, as the demo opens one."""

import asyncio

from bot.tables.table import Person
from cogs.channel_context import ChannelContext
from cogs.table.opening import Setup, new_lobby
from tests.support.decks import MANAGER
from tests.support.players import hand


async def open_unasked(world, game, host):
    services = world.env.bot.services
    ui, channel = services.uis[game], services.client.get_channel(world.channel.id)
    context = ChannelContext.of_channel(channel, services.servers)

    async def open_it():
        setup, person = Setup(ui.game.options_type()), Person(host.id, host.name)
        await services.tables.open(await new_lobby(services, ui, setup, person, context))

    with world.env._bot_scope():
        opening = asyncio.create_task(open_it())
    await opening
    await world.env.settle()


async def test_its_lobby_is_posted_and_plays_like_any_other(world):
    ada, bo, cy = world.friends(3)
    await open_unasked(world, "rackare", ada)
    assert "Ada (host)" in world.board
    await world.restart()
    for guest in (bo, cy):
        await guest.click(world.board, "Join")
    await ada.click(world.board, "Deal")
    assert len(hand(bo.view)) == 7
    assert len(world.screens()) == 1


async def test_it_has_the_servers_language_and_pace(world):
    admin = world.friend("Admin", permissions=MANAGER)
    await admin.slash("settings", language="sv", pace="relaxed")
    await open_unasked(world, "racko", admin)
    assert "två dagar" in world.board.text.lower()
