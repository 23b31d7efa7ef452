"""The rules of the fake Discord, which the benchmarks rely on."""

import asyncio
import json
from contextlib import asynccontextmanager
from typing import NamedTuple

import aiohttp
import discord
import pytest
from discord import Permissions

from tests.support.fake_discord import interactions, mishaps
from tests.support.fake_discord.model import BOT, COMPONENTS_V2, EPHEMERAL, Message, Upload, User
from tests.support.fake_discord.redirect import redirect
from tests.support.fake_discord.server import PNG_SIGNATURE, TOKEN, FakeDiscord

pytestmark = pytest.mark.slow

ADA = User("Ada")
HELLO = {"content": "Hello"}
LAYOUT = {"flags": COMPONENTS_V2, "components": [{"type": 10, "content": "Laid out"}]}
VIEW = Permissions(view_channel=True)
OK, NO_ACCESS, NO_PERMISSION = "ok", (403, 50001), (403, 50013)
ARCHIVED, INVALID, UNAVAILABLE = (400, 50083), (400, 50035), (503, 0)
ROUTES = "send", "history", "fetch", "edit", "react", "reactors", "delete"


class Reply(NamedTuple):
    status: int
    headers: object
    body: object

    @property
    def outcome(self):
        return OK if self.status < 300 else (self.status, self.body.get("code"))


@pytest.fixture
async def fake():
    """A fake with no rate limits, and an HTTP client for it."""
    fake, headers = FakeDiscord(), {"Authorization": f"Bot {TOKEN}"}
    fake.limits.enforced = False
    async with (
        fake.serving(),
        aiohttp.ClientSession(f"{fake.url}/api/", headers=headers) as fake.client,
    ):
        yield fake


@pytest.fixture
def channel(fake):
    return fake.channels.add_channel(1)


@pytest.fixture
def events(fake, channel, monkeypatch):
    """The names of the events that are sent once the channel is there."""
    names = []
    monkeypatch.setattr(fake.gateway, "dispatch", lambda name, _data: names.append(name))
    return names


@pytest.fixture
def limits(fake, monkeypatch):
    """Turn the rate limits on, with buckets that never reset."""
    fake.limits.enforced = True
    monkeypatch.setattr("tests.support.fake_discord.limits.Bucket.reset_after", 1)


@pytest.fixture
def connect(fake, monkeypatch):
    """A way to connect discord.py to the fake, to see what it makes of the payloads."""
    monkeypatch.setattr(discord.http.Route, "BASE", None)  # so that both are put back
    monkeypatch.setattr(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", None)
    redirect(fake.url)

    @asynccontextmanager
    async def connected():
        client = discord.Client(intents=discord.Intents.default(), guild_ready_timeout=0.1)
        async with asyncio.timeout(20), client:
            await client.login(TOKEN)
            running = asyncio.create_task(client.connect(reconnect=False))
            await client.wait_until_ready()
            yield client
        await running

    return connected


async def ask(fake, method, path, body=None, **request):
    async with fake.client.request(method, path, json=body, **request) as response:
        return Reply(response.status, response.headers, await response.json(content_type=None))


async def send(fake, channel, body=HELLO, **request):
    return await ask(fake, "POST", f"channels/{channel.id}/messages", body, **request)


async def upload(fake, channel, body=HELLO, picture=PNG_SIGNATURE):
    form = aiohttp.FormData()
    form.add_field("payload_json", json.dumps(body))
    form.add_field("files[0]", picture, filename="rack.png")
    return await send(fake, channel, None, data=form)


async def edit(fake, message, body):
    return await ask(fake, "PATCH", f"channels/{message.channel.id}/messages/{message.id}", body)


async def history(fake, channel, **query):
    return await ask(fake, "GET", f"channels/{channel.id}/messages", params=query)


async def answer(fake, interaction, body=HELLO, kind=4):
    path = f"interactions/{interaction.id}/{interaction.token}/callback?with_response=1"
    return await ask(fake, "POST", path, {"type": kind, "data": body})


async def by_token(fake, interaction, method, path="/messages/@original", body=HELLO):
    return await ask(fake, method, f"webhooks/{BOT.id}/{interaction.token}{path}", body)


def post(fake, channel, body=HELLO, viewer=None):
    message = Message(channel, viewer)
    fake.messages.write(message, body)
    return message


def command(fake, channel):
    return fake.interactions.command(ADA, channel, "racko start", {})


async def refusals(fake, message):
    """Try every route of a message and its channel, sending last. Returns those that failed."""
    messages = f"channels/{message.channel.id}/messages"
    one = f"{messages}/{message.id}"
    requests = {
        "history": ("GET", messages),
        "fetch": ("GET", one),
        "edit": ("PATCH", one),
        "react": ("PUT", f"{one}/reactions/🇦/@me"),
        "reactors": ("GET", f"{one}/reactions/🇦"),
        "delete": ("DELETE", one),
        "send": ("POST", messages),
    }
    outcomes = {name: (await ask(fake, *each, HELLO)).outcome for name, each in requests.items()}
    return {name: outcome for name, outcome in outcomes.items() if outcome != OK}


async def token_outcomes(fake, interaction):
    """The outcomes of an answer, a follow-up, and a fetch, an edit and a deletion by token."""
    replies = [await answer(fake, interaction), await by_token(fake, interaction, "POST", "")]
    replies += [await by_token(fake, interaction, method) for method in ("GET", "PATCH", "DELETE")]
    return {reply.outcome for reply in replies}


async def event_after(client, name, change):
    """Make a change, and return what discord.py passes to the listeners of its event."""
    heard = asyncio.ensure_future(client.wait_for(name))
    change()
    return await heard


def stir(fake, channel):
    """Do each thing that sends an event from inside a channel, and use a command."""
    message = post(fake, channel)
    fake.messages.write(message, HELLO)
    fake.messages.react(message, ADA, "🇦")
    fake.messages.remove(message)
    command(fake, channel)


STIRRED = [
    "MESSAGE_CREATE",
    "MESSAGE_UPDATE",
    "MESSAGE_REACTION_ADD",
    "MESSAGE_DELETE",
    "INTERACTION_CREATE",
]


@pytest.mark.usefixtures("limits")
class TestRateLimits:
    async def test_a_channel_and_the_whole_bot_are_limited(self, fake, channel):
        replies = [await send(fake, channel) for _ in range(6)]
        assert [reply.status for reply in replies] == [200] * 5 + [429]
        assert [reply.headers["X-RateLimit-Remaining"] for reply in replies] == list("432100")

        replies = [await send(fake, fake.channels.add_channel(1)) for _ in range(45)]
        assert [reply.body.get("global") for reply in replies] == [None] * 44 + [True]

        fake.limits.enforced = False
        assert (await send(fake, channel)).status == 200

    async def test_each_token_has_a_limit_of_its_own(self, fake, channel):
        interaction = command(fake, channel)
        replies = [await answer(fake, interaction)]
        replies += [await by_token(fake, interaction, "PATCH") for _ in range(5)]
        assert [reply.status for reply in replies] == [200] * 5 + [429]
        assert [reply.headers["X-RateLimit-Remaining"] for reply in replies] == list("432100")
        assert (replies[-1].body["global"], replies[-1].body["retry_after"]) == (False, 1)
        assert fake.limits.counts["over a token's limit"] == 1
        assert (await answer(fake, command(fake, channel))).status == 200

    async def test_tokens_are_outside_the_global_limit(self, fake, channel):
        assert {(await answer(fake, command(fake, channel))).status for _ in range(60)} == {200}
        assert (await send(fake, channel)).status == 200


async def test_a_tokens_limit_resets_within_two_seconds(fake, channel):
    fake.limits.enforced = True
    reply = await answer(fake, command(fake, channel))
    assert 1 < float(reply.headers["X-RateLimit-Reset-After"]) <= 2


class TestNonces:
    body = HELLO | {"nonce": "n", "enforce_nonce": True}

    async def test_one_is_known_again_in_a_body_with_a_file(self, fake, channel):
        for _ in range(2):
            assert (await upload(fake, channel, self.body, bytes(2 * 2**20))).status == 200
        assert [message.text for message in channel.messages.values()] == ["Hello"]

    async def test_one_is_forgotten_after_its_time(self, fake, channel):
        first, again = [(await send(fake, channel, self.body)).body for _ in range(2)]
        assert (again["id"], again["nonce"]) == (first["id"], "n")
        fake.messages.nonce_seconds = 0.05
        await asyncio.sleep(0.1)
        assert (await send(fake, channel, self.body)).body["id"] != first["id"]
        assert len(channel.messages) == 2


class TestPermissions:
    @pytest.mark.parametrize(
        ("denied", "in_thread", "refused"),
        [
            ("view_channel", False, dict.fromkeys(ROUTES, NO_ACCESS)),
            ("view_channel", True, dict.fromkeys(ROUTES, NO_ACCESS)),
            ("send_messages", False, {"send": NO_PERMISSION}),
            ("send_messages", True, {}),
            ("send_messages_in_threads", False, {}),
            ("send_messages_in_threads", True, {"send": NO_PERMISSION}),
            ("add_reactions", False, {"react": NO_PERMISSION}),
            (
                "read_message_history",
                False,
                {"react": NO_PERMISSION, "fetch": NO_ACCESS, "reactors": NO_ACCESS},
            ),
        ],
    )
    async def test_a_route_needs_its_own_and_a_token_needs_none(
        self, fake, channel, denied, in_thread, refused
    ):
        place = fake.channels.add_thread(channel) if in_thread else channel
        fake.guilds.deny(place, Permissions(**{denied: True}))
        assert await refusals(fake, post(fake, place)) == refused
        assert await token_outcomes(fake, command(fake, place)) == {OK}
        fake.guilds.restore(place, Permissions(**{denied: True}))
        assert await refusals(fake, post(fake, place)) == {}

    async def test_a_picture_needs_attach_files_and_counts_only_if_taken(self, fake, channel):
        assert (await upload(fake, channel)).outcome == OK
        fake.guilds.deny(channel, Permissions(attach_files=True))
        assert (await upload(fake, channel)).outcome == NO_PERMISSION
        assert (await send(fake, channel)).outcome == OK
        assert fake.pictures == 1

    @pytest.mark.parametrize("denied", ["view_channel", "send_messages", "add_reactions"])
    async def test_discord_py_works_out_what_an_interaction_says(
        self, fake, channel, connect, denied
    ):
        permission = Permissions(**{denied: True})
        async with connect() as client:
            for change, granted in (fake.guilds.deny, False), (fake.guilds.restore, True):
                change(channel, permission)
                heard = await event_after(client, "interaction", lambda: command(fake, channel))
                cached = client.get_channel(channel.id).permissions_for(heard.guild.me)
                assert heard.app_permissions == cached
                assert getattr(cached, denied) is granted

    async def test_only_interactions_come_from_a_hidden_channel(self, fake, channel, events):
        fake.guilds.deny(channel, VIEW)
        stir(fake, channel)
        assert events == ["CHANNEL_UPDATE", "INTERACTION_CREATE"]
        events.clear()
        fake.guilds.restore(channel, VIEW)
        stir(fake, channel)
        assert events == ["CHANNEL_UPDATE", *STIRRED]


class TestThreads:
    async def test_an_archived_one_takes_no_changes_until_a_message_reopens_it(self, fake, channel):
        thread = fake.channels.add_thread(channel)
        message = post(fake, thread)
        fake.guilds.archive(thread)
        assert await refusals(fake, message) == dict.fromkeys(("edit", "react", "delete"), ARCHIVED)
        assert await refusals(fake, message) == {}

    async def test_an_interaction_reopens_one(self, fake, channel, events):
        thread = fake.channels.add_thread(channel)
        fake.guilds.archive(thread)
        command(fake, thread)
        assert not thread.archived
        assert events == ["THREAD_CREATE", "THREAD_UPDATE", "THREAD_UPDATE", "INTERACTION_CREATE"]

    @pytest.mark.parametrize(("flags", "outcome"), [(0, ARCHIVED), (EPHEMERAL, OK)])
    async def test_a_token_changes_only_an_ephemeral_message_in_an_archived_one(
        self, fake, channel, flags, outcome
    ):
        interaction = command(fake, fake.channels.add_thread(channel))
        await answer(fake, interaction, HELLO | {"flags": flags})
        fake.guilds.archive(interaction.channel)
        for method in "PATCH", "DELETE":
            assert (await by_token(fake, interaction, method)).outcome == outcome

    async def test_a_private_one_is_closed_to_the_bot_until_it_is_added(self, fake, channel):
        thread = fake.channels.add_thread(channel, private=True)
        members = f"channels/{thread.id}/thread-members"
        assert await token_outcomes(fake, command(fake, thread)) == {OK}
        assert await refusals(fake, post(fake, thread)) == dict.fromkeys(ROUTES, NO_ACCESS)
        assert (await ask(fake, "GET", f"{members}/{BOT.id}")).outcome == NO_ACCESS

        fake.guilds.add_to_thread(thread, BOT)
        assert await refusals(fake, post(fake, thread)) == {}
        assert (await ask(fake, "GET", f"{members}/{BOT.id}")).body["user_id"] == str(BOT.id)
        assert (await ask(fake, "GET", f"{members}/{ADA.id}")).outcome == (404, 10007)

    async def test_a_private_one_sends_events_once_the_bot_is_added(self, fake, channel, events):
        thread = fake.channels.add_thread(channel, private=True)
        stir(fake, thread)
        assert events == ["INTERACTION_CREATE"]
        events.clear()
        fake.guilds.add_to_thread(thread, BOT)
        stir(fake, thread)
        assert events == ["THREAD_CREATE", "THREAD_MEMBERS_UPDATE", *STIRRED]

    async def test_the_bot_joins_a_public_one_by_posting(self, fake, channel):
        thread = fake.channels.add_thread(channel)
        path = f"channels/{thread.id}/thread-members/{BOT.id}"
        assert (await ask(fake, "GET", path)).outcome == (404, 10007)
        await send(fake, thread)
        assert (await ask(fake, "GET", path)).outcome == OK

    async def test_discord_py_knows_those_that_are_open_and_in_sight(self, fake, channel, connect):
        add, guilds = fake.channels.add_thread, fake.guilds
        public, archived, private = add(channel), add(channel), add(channel, private=True)
        hidden = add(fake.channels.add_channel(1))
        guilds.archive(archived)
        guilds.deny(hidden, VIEW)
        async with connect() as client:
            assert [thread.id for thread in client.get_guild(1).threads] == [public.id]
            assert (await client.fetch_channel(archived.id)).archived
            for thread, change in (
                (archived, lambda: guilds.reopen(archived)),
                (hidden, lambda: guilds.restore(hidden, VIEW)),
                (private, lambda: guilds.add_to_thread(private, BOT)),
            ):
                assert (await event_after(client, "thread_join", change)).id == thread.id
            assert (await client.get_channel(private.id).fetch_member(BOT.id)).id == BOT.id
            await event_after(client, "thread_update", lambda: guilds.archive(public))
            assert client.get_channel(public.id) is None


class TestUnavailableServers:
    async def test_its_routes_fail_and_others_do_not(self, fake, channel):
        message = post(fake, channel)
        answered, waiting = command(fake, channel), command(fake, channel)
        await answer(fake, answered)
        fake.guilds.make_unavailable(channel.guild)
        assert await refusals(fake, message) == dict.fromkeys(ROUTES, UNAVAILABLE)
        assert (await answer(fake, waiting)).outcome == UNAVAILABLE
        assert (await by_token(fake, answered, "PATCH")).outcome == UNAVAILABLE
        for elsewhere in fake.channels.add_user(ADA), fake.channels.add_channel(2):
            assert (await send(fake, elsewhere)).outcome == OK
        fake.guilds.make_available(channel.guild)
        assert await refusals(fake, message) == {}

    async def test_nothing_comes_from_it(self, fake, channel, events):
        fake.guilds.make_unavailable(channel.guild)
        stir(fake, channel)
        fake.guilds.deny(channel, Permissions(add_reactions=True))
        fake.guilds.make_available(channel.guild)
        stir(fake, channel)
        assert events == ["GUILD_DELETE", "GUILD_CREATE", *STIRRED]

    async def test_discord_py_sees_it_listed_and_return_and_go(self, fake, channel, connect):
        guilds, guild = fake.guilds, channel.guild
        guilds.make_unavailable(guild)
        async with connect() as client:
            cached = client.get_guild(guild.id)
            assert (cached.unavailable, list(cached.channels)) == (True, [])
            await event_after(client, "guild_available", lambda: guilds.make_available(guild))
            assert (cached.unavailable, len(cached.channels)) == (False, 1)
            await event_after(client, "guild_unavailable", lambda: guilds.make_unavailable(guild))
            assert client.get_guild(guild.id).unavailable


class TestLostReplies:
    @pytest.fixture(params=["late 502", "late hang-up"])
    def lose(self, fake, request, monkeypatch):
        """A way to make a request whose reply is lost."""
        monkeypatch.setattr(mishaps, "KINDS", (request.param,))

        async def lose(asking):
            fake.mishaps.rate = 1
            if request.param == "late 502":
                assert (await asking).status == 502
            else:
                with pytest.raises(aiohttp.ClientConnectionError):
                    await asking
            fake.mishaps.rate = 0

        return lose

    async def test_every_route_can_lose_its_reply(self, fake, channel, lose):
        interaction = command(fake, channel)
        names = {"application": BOT.id, "channel": channel.id, "message": 1, "user": ADA.id}
        names |= {"emoji": "🇦", "id": interaction.id, "token": interaction.token}
        upload = Upload("deck.txt", b"A card")
        names |= {"guild": channel.guild_id, "upload": upload.id}
        names["event"] = fake.events.add(channel, [ADA])["id"]
        fake.interactions.command(ADA, channel, "decks import", {"file": upload})
        fake.channels.add_user(ADA)
        for route in fake.routes():
            body = {"recipient_id": ADA.id, "type": 4, "data": HELLO, "name": "27_"}
            body = [] if route.path.endswith("commands") else body
            await lose(ask(fake, route.method, route.path[1:].format(**names), body))
        assert fake.mishaps.counts.total() >= len(fake.routes())  # aiohttp retries some itself.

    async def test_a_request_in_a_channel_or_for_a_dm_takes_effect(self, fake, lose):
        dm = fake.channels.add_user(ADA)
        await lose(ask(fake, "POST", "users/@me/channels", {"recipient_id": ADA.id}))
        assert fake.channels.dms_opened == 1
        await lose(send(fake, dm))
        [message] = dm.messages.values()
        path = f"channels/{dm.id}/messages/{message.id}"
        await lose(edit(fake, message, {"content": "Edited"}))
        await lose(ask(fake, "PUT", f"{path}/reactions/🇦/@me"))
        assert (message.text, message.reactions) == ("Edited", {"🇦": [BOT]})
        await lose(ask(fake, "DELETE", path))
        assert not dm.messages

    async def test_an_answer_or_a_request_by_token_takes_effect(self, fake, channel, lose):
        interaction = command(fake, channel)
        await lose(answer(fake, interaction))
        assert (await answer(fake, interaction)).outcome == (400, 40060)
        await lose(by_token(fake, interaction, "PATCH", body={"content": "Edited"}))
        await lose(by_token(fake, interaction, "POST", ""))
        assert [message.text for message in channel.messages.values()] == ["Edited", "Hello"]
        await lose(by_token(fake, interaction, "DELETE"))
        assert [message.text for message in channel.messages.values()] == ["Hello"]


class TestHistory:
    async def test_it_is_paged_newest_first(self, fake, channel):
        ids = [post(fake, channel, {"content": letter}).id for letter in "abcde"]

        async def letters(**query):
            return "".join(each["content"] for each in (await history(fake, channel, **query)).body)

        assert await letters() == "edcba"
        assert await letters(limit=2) == "ed"
        assert await letters(before=ids[3], limit=2) == "cb"
        assert await letters(after=ids[0], limit=2) == "cb"
        assert await letters(after=ids[4]) == ""
        for limit in 0, 101:
            assert (await history(fake, channel, limit=limit)).outcome == INVALID

    async def test_it_has_no_nonces_and_no_ephemeral_messages(self, fake, channel):
        sent = (await send(fake, channel, HELLO | {"nonce": "n"})).body
        post(fake, channel, viewer=ADA)
        assert sent.pop("nonce") == "n"
        assert (await history(fake, channel)).body == [sent]

    async def test_it_is_empty_without_read_message_history(self, fake, channel):
        post(fake, channel)
        fake.guilds.deny(channel, Permissions(read_message_history=True))
        assert (await history(fake, channel)).body == []

    async def test_discord_py_reads_which_interaction_a_message_answers(
        self, fake, channel, connect
    ):
        used, clicked = command(fake, channel), post(fake, channel)
        await answer(fake, used)
        click = fake.interactions.click(ADA, clicked, "id")
        await answer(fake, click, kind=7)
        await by_token(fake, click, "POST", "")
        async with connect() as client:
            messages = client.get_channel(channel.id).history(oldest_first=True)
            plain, *answers = [message.interaction_metadata async for message in messages]
        assert plain is None
        assert [(each.id, each.type, each.user.id) for each in answers] == [
            (used.id, discord.InteractionType.application_command, ADA.id),
            (click.id, discord.InteractionType.component, ADA.id),
        ]


class TestComponentsV2:
    async def test_a_plain_message_becomes_one_only_if_its_content_is_cleared(self, fake, channel):
        message = post(fake, channel)
        assert (await edit(fake, message, LAYOUT)).outcome == INVALID
        assert message.text == "Hello"
        assert (await edit(fake, message, LAYOUT | {"content": None})).outcome == OK
        assert message.text == "Laid out"

    @pytest.mark.parametrize(
        "change", [HELLO, {"embeds": [{"title": "Hello"}]}, {"flags": 0, "components": []}]
    )
    async def test_one_cannot_become_plain(self, fake, channel, change):
        message = post(fake, channel, LAYOUT)
        assert (await edit(fake, message, change)).outcome == INVALID
        assert message.body == LAYOUT

    @pytest.mark.parametrize("body", [LAYOUT | HELLO, LAYOUT | {"flags": 0}])
    async def test_a_new_message_is_one_kind_or_the_other(self, fake, channel, body):
        interaction = command(fake, channel)
        assert (await send(fake, channel, body)).outcome == INVALID
        assert (await answer(fake, interaction, body)).outcome == INVALID
        assert not channel.messages
        assert (await answer(fake, interaction, LAYOUT)).outcome == OK


async def test_a_late_answer_is_refused(fake, channel):
    interaction = command(fake, channel)
    interaction.created -= interactions.ANSWER_SECONDS + 1
    assert (await answer(fake, interaction)).outcome == (404, 10062)
    assert not channel.messages
