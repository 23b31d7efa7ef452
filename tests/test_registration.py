"""Commands are registered only when they have changed, and a failure says why."""

import discord
import pytest
from aiohttp import web

from bot.registration import register_commands
from tests.support.fake_discord.api import reply
from tests.support.fake_discord.server import TOKEN
from tests.support.loopback import Loopback


async def test_a_restart_registers_only_what_discord_no_longer_holds(loopback):
    fake = loopback.fake
    await loopback.start_and_kill()
    await loopback.start_and_kill()
    assert fake.registrations == 1
    fake.held[0]["version"] = "changed by another program"
    await loopback.start_and_kill()
    assert fake.registrations == 2


async def test_a_changed_translation_is_registered_once_it_succeeds(world, monkeypatch, caplog):
    attempts, bot = [], world.env.bot
    send = bot.http.bulk_upsert_global_commands

    async def failing_at_first(*arguments):
        attempts.append(None)
        if len(attempts) == 1:
            raise ConnectionError
        await send(*arguments)

    monkeypatch.setattr(bot.http, "bulk_upsert_global_commands", failing_at_first)
    await register_commands(bot, world.path)
    assert attempts == []
    monkeypatch.setattr("bot.registration._", str.upper)
    await register_commands(bot, world.path)
    assert "Check the network" in caplog.text
    caplog.clear()
    await register_commands(bot, world.path)
    await register_commands(bot, world.path)
    assert len(attempts) == 2


async def test_a_command_that_has_no_description_is_registered(world):
    async def wave(interaction, member: discord.Member):
        await interaction.response.defer()

    world.env.bot.tree.context_menu(name="Wave")(wave)
    await register_commands(world.env.bot, world.path)
    last = [request for request in world.env.http_requests if request.method == "PUT"][-1]
    assert "Wave" in [command["name"] for command in last.json]


TOO_LONG = {"_errors": [{"code": "BASE_TYPE_BAD_LENGTH", "message": "Must be 100 or fewer."}]}
INVALID = {
    "code": 50035,
    "message": "Invalid Form Body",
    "errors": {"0": {"description": TOO_LONG}},
}
DAILY = {"code": 30034, "message": "Max number of daily application command creates"}
FAILURES = {
    "invalid": (400, INVALID, ["400", "'racko'", "description: Must be 100", "Correct that"]),
    "daily limit": (400, DAILY, ["400", "30034", "Max number of daily", "tomorrow"]),
    "long wait": (429, DAILY | {"retry_after": 7200}, ["429", "in a day", "in 120 min"]),
    "no access": (403, {"code": 50001, "message": "Missing Access"}, ["403", "Missing Access"]),
    "outage": (503, {"code": 0, "message": "Unavailable"}, ["503", "again later"]),
}


class Refusals:
    """A stand-in for the fake's mishaps, which refuses the requests for commands."""

    def __init__(self):
        self.by_method = {}

    @web.middleware
    async def middleware(self, request, handler):
        if not (request.path.endswith("/commands") and request.method in self.by_method):
            return await handler(request)
        status, body = self.by_method[request.method]
        response = reply(body, status)
        response.headers["Via"] = "1.1 google"
        return response


@pytest.fixture
async def refusing(tmp_path):
    loopback = Loopback(tmp_path)
    loopback.fake.mishaps = Refusals()
    async with loopback.fake.serving():
        yield loopback


@pytest.mark.parametrize("failure", FAILURES)
async def test_a_first_registration_that_fails_says_why(refusing, failure):
    status, body, words = FAILURES[failure]
    refusing.fake.mishaps.by_method["PUT"] = status, body
    message = await refusing.refusal(DISCORD_TOKEN=TOKEN)
    assert [word for word in ["could not be registered", *words] if word not in message] == []
    assert "could not be reached" not in message


async def test_the_bot_runs_on_with_earlier_commands_and_tries_again(refusing):
    fake = refusing.fake
    await refusing.start_and_kill()
    fake.held[0]["version"] = "an earlier one"
    for method, failure in (("GET", "outage"), ("PUT", "invalid"), ("PUT", "long wait")):
        status, body, words = FAILURES[failure]
        fake.mishaps.by_method = {method: (status, body)}
        async with refusing.running(DISCORD_TOKEN=TOKEN) as process:
            await fake.gateway.connected.wait()
            lost = fake.gateway.link.lost
            process.kill()
            log = (await process.communicate())[1].decode()
        await lost
        assert [word for word in ["The bot runs on", *words] if word not in log] == [], failure
        assert "Traceback" not in log

    fake.mishaps.by_method.clear()
    await refusing.start_and_kill()
    assert fake.registrations == 2
