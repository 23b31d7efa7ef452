"""Each undocumented part of discord.py that the bot uses is still there, and does what it did."""

import gc
import inspect
import time
from types import SimpleNamespace

import discord
import pytest
from discord import app_commands
from discord.http import HTTPClient, handle_message_parameters
from discord.webhook.async_ import AsyncWebhookAdapter

from bot import discord_internals
from bot.discord_internals import JsonView, TokenRequests
from bot.i18n import _, first_known, speaking
from tests.support.players import racko_turn, whose_turn

BY_TOKEN = {"application_id": 1, "token": "t", "session": None}
BODY = dict.fromkeys(("payload", "multipart", "files"))


@pytest.mark.parametrize(
    ("method", "arguments"),
    [
        (AsyncWebhookAdapter.get_original_interaction_response, BY_TOKEN),
        (AsyncWebhookAdapter.edit_original_interaction_response, BY_TOKEN | BODY),
        (AsyncWebhookAdapter.delete_original_interaction_response, BY_TOKEN),
        (HTTPClient.get_global_commands, {"application_id": 1}),
        (
            HTTPClient.get_scheduled_event_users,
            {
                "guild_id": 1,
                "guild_scheduled_event_id": 2,
                "limit": 3,
                "with_member": 1,
                "after": 0,
            },
        ),
    ],
)
def test_a_request_takes_the_arguments_that_it_is_given(method, arguments):
    assert inspect.signature(method).bind(None, **arguments).arguments.keys() >= arguments.keys()


def test_the_voice_warnings_have_their_switches(monkeypatch):
    for switch in ("warn_nacl", "warn_dave"):
        monkeypatch.setattr(discord.VoiceClient, switch, True)  # fails if there is none
    discord_internals.silence_voice_warnings()
    assert (discord.VoiceClient.warn_nacl, discord.VoiceClient.warn_dave) == (False, False)


@pytest.mark.parametrize("plain", [True, False])
async def test_a_json_view_is_sent_as_it_is(plain):
    components = [{"type": 10, "content": "Hello"}]
    payload = handle_message_parameters(view=JsonView(components, plain=plain)).payload
    assert payload["components"] == components
    assert discord.MessageFlags._from_value(payload.get("flags", 0)).components_v2 != plain


async def test_a_click_is_freed_without_the_garbage_collector(world):
    def clicks():
        return sum(isinstance(each, discord.Interaction) for each in gc.get_objects())

    friends = world.friends(2)
    await world.start("racko", friends)
    gc.disable()
    try:
        before = clicks()
        await racko_turn(whose_turn(friends))
        assert clicks() == before
    finally:
        gc.enable()


async def test_the_echo_of_an_edit_is_not_parsed(world):
    heard = []

    async def on_raw_message_edit(event):
        heard.append(event)

    world.env.bot.add_listener(on_raw_message_edit)
    await world.start("racko", world.friends(2))
    assert "MESSAGE_UPDATE" in [event for _kind, event, _data in world.env.backend.transcript]
    assert heard == []


def without_empty_values(value):
    if isinstance(value, dict):
        return {key: without_empty_values(each) for key, each in value.items() if each != {}}
    return list(map(without_empty_values, value)) if isinstance(value, list) else value


async def test_the_commands_are_sent_as_discord_py_would_and_read_as_discord_holds_them(world):
    class KeepingNames(app_commands.Translator):
        async def translate(self, string, locale, context):
            if context.location.name in {"command_name", "group_name", "parameter_name"}:
                return None
            with speaking(first_known(locale)):
                translated = _(string.message)
            return None if translated == string.message else translated

    bot = world.env.bot
    await bot.tree.set_translator(KeepingNames())
    await bot.tree.sync()
    ours, theirs = (request.json for request in world.env.http_requests if request.method == "PUT")
    assert ours == without_empty_values(theirs)
    assert len(await discord_internals.registered_versions(bot)) == len(ours)


async def test_a_stored_token_finds_edits_follows_up_and_deletes(world):
    [ada] = world.friends(1)
    answer = await ada.slash("racko rack")
    [token] = world.env.backend.interaction_tokens
    original, later = (TokenRequests(world.env.bot, token, original=each) for each in (True, False))

    with world.env._bot_scope():
        assert await original.original_id() == answer.id
        follow_up = await original.follow_up({"content": "two"})
        await original.edit(answer.id, {"content": "1"})
        await later.edit(follow_up, {"content": "2"})
        assert [screen.text for screen in ada.ephemerals] == ["1", "2"]
        await later.delete(follow_up)
        await original.delete(answer.id)
    assert ada.ephemerals == []


async def test_a_click_that_is_answered_by_editing_counts_as_answered(world):
    [ada], seen = world.friends(1), []
    lobby = await ada.slash("racko start")

    async def answer(interaction, _rest):
        await discord_internals.answer_by_editing(
            interaction, {"view": JsonView(text, plain=False)}
        )
        seen.append(interaction.response.is_done())

    text = [{"type": 10, "content": "Hello"}]
    world.env.bot.services.router.add("table:", answer)
    assert (await ada.click(lobby, "Join")).text == "Hello"
    assert seen == [True]


async def test_unused_rate_limits_are_dropped_but_not_at_each_new_one(monkeypatch):
    client = discord.Client(intents=discord.Intents.none())
    discord_internals.sweep_rate_limits_seldom(client)
    for channel in range(300):
        client.http.get_ratelimit(str(channel))._last_request -= 1000
    assert len(client.http._buckets) == 300
    later = time.monotonic() + discord_internals.SWEEP_SECONDS
    monkeypatch.setattr(discord_internals, "time", SimpleNamespace(monotonic=lambda: later))
    client.http.get_ratelimit("new")
    assert list(client.http._buckets) == ["new"]
