"""Typed messages and cog loading, on dpytest. It knows no interactions and no sharded bot."""

import discord
import pytest
from discord.ext import commands
from discord.ext import test as dpytest

from bot.app import install
from bot.store.database import Database


@pytest.fixture
async def bot(tmp_path):
    bot = commands.Bot(command_prefix=(), intents=discord.Intents.all())
    await bot._async_setup_hook()
    database = await Database.open(tmp_path / "rackbot.db")
    await install(bot, database)
    dpytest.configure(bot)
    yield bot
    await dpytest.empty_queue()
    await database.close()


async def test_the_cogs_load_with_their_commands(bot):
    assert {"racko", "rackare", "scores", "help"} <= {c.name for c in bot.tree.get_commands()}


async def test_a_mention_gets_the_help(bot):
    await dpytest.message(f"{bot.user.mention} what are you")
    assert "/racko start" in dpytest.get_message().content


async def test_other_chat_gets_no_answer(bot):
    await dpytest.message("rackbot is quiet today")
    assert dpytest.verify().message().nothing()


async def test_a_typed_dm_from_someone_with_no_game_gets_the_help(bot):
    channel = await dpytest.get_config().members[0].create_dm()
    await dpytest.message("hello", channel)
    answer = dpytest.get_message()
    assert answer.channel.id == channel.id
    assert "/rackare start" in answer.content
