"""The hello to a new server, and `/help`."""

import re

import discord
import pytest

from tests.support.decks import MANAGER
from tests.support.forms import MODERATOR
from tests.support.options import choose
from tests.support.people import DAY


def invite(world, *, system_channel=True, may_write=True, **server):
    """Have the bot join a new server. It hears of that when the world next settles."""
    world.guild = world.env.create_guild(**server)
    closed = {world.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    world.channel = world.guild.create_text_channel(
        "general", overwrites={} if may_write else closed
    )
    if system_channel:
        world.env.backend.edit_guild(world.guild.id, {"system_channel_id": world.channel.id})


async def test_it_says_hello_once_and_a_button_opens_each_game(world):
    invite(world)
    await world.env.settle()
    await world.restart()
    [hello] = world.screens()
    assert (hello.enabled, hello.pings) == (["Rack-O", "Rackare!", "Daily Rackare!"], [])
    ada, bo = world.friends(2)
    await ada.click(hello, "Rackare!")
    await bo.click(hello, "Rackare!")
    assert "You already have a seat" in await bo.click(hello, "Rackare!")
    assert "(2 of 20): Ada (host), Bo" in world.board
    await ada.slash("rackare stop")
    assert "(1 of 4): Bo" in await bo.click(hello, "Rack-O")


async def test_a_games_button_ends_no_paused_game(world):
    invite(world)
    await world.env.settle()
    ada, bo = friends = world.friends(2)
    await world.start("racko", friends)
    await ada.more("Pause")
    await world.wait(3600)
    for label in ("Rack-O", "Rackare!"):
        assert (await bo.click(world.screens()[0], label)).ephemeral
    assert "Resume" in world.board.buttons


async def test_the_hello_is_in_the_servers_language(world):
    invite(world, preferred_locale="sv-SE")
    await world.env.settle()
    assert "Jag är Rackbot" in world.screens()[0]


@pytest.mark.parametrize("lack", ["system_channel", "may_write"])
async def test_it_tries_nothing_where_it_may_not_write(world, lack):
    invite(world, **{lack: False})
    await world.env.settle()
    assert not [each for each in world.env.http_requests if each.path.endswith("/messages")]


@pytest.mark.parametrize(("seconds", "hellos"), [(600, 1), (2 * DAY, 0)])
async def test_a_server_that_it_joined_while_down_is_greeted_for_a_day(world, seconds, hellos):
    async with world.bot_down(seconds=seconds):
        invite(world)
    assert len(world.screens()) == hellos


async def listed(friend, page):
    """Every command that `/help` names, on any of its pages."""
    texts = [page.markdown]
    for group in [option["label"] for option in page.menus[0]["options"]]:
        picked = await friend.actor_for(page).select(page.message, [group[1:]])
        texts.append(friend.world.answer(picked).markdown)
    return set(re.findall(r"`/([\w -]+)`", "\n".join(texts)))


@pytest.mark.parametrize("permissions", [None, MODERATOR, MANAGER])
async def test_help_leads_to_just_the_commands_that_the_asker_may_use(world, permissions):
    friend, other = world.friend("Ada", permissions=permissions), world.friend("Bo")
    samples = {"player": other.member, "file": ("a.txt", b"Why?"), "adult": False}
    allowed = set()
    for command in world.env.bot.tree.walk_commands():
        if isinstance(command, discord.app_commands.Command):
            given = {p.name: samples.get(p.name, "en") for p in command.parameters if p.required}
            answer = (
                await friend.slash(command.qualified_name, **given)
                if given or command.name != "add"
                else None
            )
            if answer is None or "That needs the Manage" not in answer:
                allowed.add(command.qualified_name)
    assert await listed(friend, await friend.slash("help")) == allowed - {"help"}


async def test_the_first_page_of_help_has_decks_forgetting_and_for_an_admin_the_settings(world):
    page = await world.friend("Bo").slash("help")
    assert all(name in page for name in ("/decks add", "/scores forget-me"))
    assert page.enabled == ["Rack-O", "Rackare!", "Daily Rackare!", "Play today's hand"]
    admin = world.friend("Admin", permissions=MANAGER)
    page = await admin.slash("help")
    assert "This server's settings" in await admin.click(page, "Settings")
    assert "/decks review" in await choose(admin, page, "/decks")
    assert "At the table" in await admin.click(await admin.slash("help"), "Rack-O")


async def test_help_in_a_dm_offers_only_what_works_there(world):
    [ada] = world.friends(1)
    page = await ada.slash_in_dm("help")
    assert page.enabled == ["Rack-O", "Play today's hand"]
    assert "Draw" in (await ada.click(page, "Rack-O")).buttons
    assert await listed(ada, page) == {
        *("racko start", "racko daily", "racko rack", "racko rules"),
        *("racko board", "racko stop", "rackare rules", "scores player", "scores forget-me"),
    }
