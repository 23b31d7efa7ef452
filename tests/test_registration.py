"""Commands are registered only when they have changed, on either side."""

import pytest
from discord import app_commands

from bot.registration import register_commands


async def test_a_restart_registers_only_what_discord_no_longer_holds(loopback):
    fake = loopback.fake
    await loopback.start_and_kill()
    await loopback.start_and_kill()
    assert fake.registrations == 1
    fake.held[0]["version"] = "changed by another program"
    await loopback.start_and_kill()
    assert fake.registrations == 2


async def test_a_changed_translation_is_registered_once_it_succeeds(world, monkeypatch):
    class Shouting(app_commands.Translator):
        async def translate(self, string, locale, context):
            is_description = context.location.name == "command_description"
            return string.message.upper() if is_description else None

    attempts, bot = [], world.env.bot
    sync = bot.tree.sync

    async def failing_at_first():
        attempts.append(None)
        if len(attempts) == 1:
            raise ConnectionError
        await sync()

    monkeypatch.setattr(bot.tree, "sync", failing_at_first)
    await register_commands(bot, world.path)
    assert attempts == []
    await bot.tree.set_translator(Shouting())
    with pytest.raises(ConnectionError):
        await register_commands(bot, world.path)
    await register_commands(bot, world.path)
    await register_commands(bot, world.path)
    assert len(attempts) == 2
