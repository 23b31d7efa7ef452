"""The real bot on simcord, and people who use it as they would Discord: by what they see."""

import asyncio
import re
import sqlite3
from contextlib import asynccontextmanager, closing

import discord
import simcord
from simcord.components import walk_components

from bot.app import create_bot
from bot.messages import dm_opener
from bot.settings import Settings
from bot.store import results
from bot.store.database import Database
from tests.support.clock import HeldClockEnv


class Screen:
    """A message as it looked when it was read."""

    def __init__(self, env, stored):
        self.id, self.stored = stored.id, stored
        self.ephemeral = stored.is_ephemeral
        self.channel_id = stored.channel_id
        self.pings = list(stored.ping_user_ids)
        self.reactions = {r.emoji: list(r.user_ids) for r in stored.reactions}
        self.message = simcord.ResponseMessage(env, stored)
        parts = list(walk_components(stored.components))
        texts = [stored.content] + [part["content"] for part in parts if "content" in part]
        self.markdown = "\n".join(filter(None, texts))
        self.emoji = re.findall(r"<:(\w+):\d+>", self.markdown)
        self.text = re.sub(r"\\(.)|\*\*|`", lambda found: found[1] or "", self.markdown)
        self.buttons = {part["label"]: part for part in parts if "label" in part}
        self.menus = [part for part in parts if "options" in part]
        self.alts = [item["description"] for part in parts for item in part.get("items", ())]
        self.files = {
            each["filename"]: env.backend.cdn.get(each["url"]) for each in stored.attachments
        }

    @property
    def enabled(self):
        return [label for label, button in self.buttons.items() if not button.get("disabled")]

    @property
    def moves(self):
        """The enabled buttons, less a rack's cards while its player holds none to put there."""
        return [each for each in self.enabled if ":swap:0:" not in self.buttons[each]["custom_id"]]

    def __contains__(self, text):
        return text in self.text

    def __repr__(self):
        return f"<Screen {self.text!r} {self.enabled}>"


class Friend:
    def __init__(self, world, member):
        self.world = world
        self.member = member
        self.id = member.id
        self.name = member.name
        self.locale = "en-US"
        world.people[self.id] = self

    async def slash(self, command, channel=None, **options):
        """Run a command, and return its answer."""
        result = await self.member.slash(channel or self.world.channel, command, **options)
        assert result.acknowledged
        return self.world.answer(result)

    async def slash_in_dm(self, command, **options):
        return self.world.answer(await self.member.user.slash(command, **options))

    def actor_for(self, screen):
        in_dm = self.world.env.backend.get_channel(screen.channel_id).guild_id is None
        return self.member.user if in_dm else self.member

    async def click(self, screen, label):
        """Tap a button, and return the answer. That is None if only other messages changed."""
        result = await self.actor_for(screen).click(screen.message, label=label)
        assert result.acknowledged
        return self.world.answer(result)

    async def more(self, label, board=None):
        """Tap a button under the board's **More**, and return the answer."""
        return await self.click(await self.click(board or self.world.board, "More"), label)

    async def tap(self, *labels):
        """Tap buttons in the private view, one after another."""
        for label in labels:
            answer = await self.click(self.view, label)
        return answer

    def send_click(self, screen, label):
        """Send a tap on the message as it was in `screen`, and do not wait for the bot."""
        stored = self.world.env.backend.get_message(screen.channel_id, screen.id)
        data = {"custom_id": screen.buttons[label]["custom_id"], "component_type": 2}
        return self.send_data(stored, data)

    def send_data(self, stored, data):
        """Send what Discord would for a button, a menu or a form of the message."""
        backend = self.world.env.backend
        channel = backend.get_channel(stored.channel_id)
        record, payload = simcord.interactions.base_payload(
            backend,
            type=5 if "components" in data else 3,
            channel_id=channel.id,
            guild_id=channel.guild_id,
            user_id=self.id,
            data=data,
        )
        payload["message"] = dict(simcord.backend.serializers.message_payload(backend, stored))
        record.source_message_id = stored.id
        backend.emit("INTERACTION_CREATE", payload)
        return simcord.InteractionResult(self.world.env, record)

    async def click_late(self, screen, label):
        """Tap a button that a slow phone still shows."""
        result = self.send_click(screen, label)
        await self.world.env.settle()
        assert result.acknowledged
        return self.world.answer(result)

    async def react(self, screen, letter):
        await self.member.react(screen.message, emoji(letter))

    async def unreact(self, screen, letter):
        await self.member.unreact(screen.message, emoji(letter))

    @property
    def dms(self):
        return self.world.screens(self.member.user.dm_channel, self.id)

    @property
    def ephemerals(self):
        return [s for s in self.world.screens(self.world.channel, self.id) if s.ephemeral]

    @property
    def view(self):
        """The newest private view, wherever it is."""
        views = []
        for channel in (self.member.user.dm_channel, self.world.channel):
            for stored in reversed(self.world.env.backend.messages[channel.id].values()):
                private = channel.guild is None or stored.is_ephemeral
                if private and stored.visible_to(self.id) and not stored.content:
                    screen = Screen(self.world.env, stored)
                    if (
                        "Go to the board" in screen
                        or "Draw" in screen.buttons
                        or ("Low to high" in screen)
                    ):
                        views.append(screen)
                        break
        return max(views, key=lambda screen: screen.id)


def emoji(letter):
    return chr(ord("🇦") + ord(letter) - ord("A"))


class World:
    def __init__(self, path, seed=1):
        self.path = path
        self.seed = seed
        self.env = HeldClockEnv(self.new_bot())
        self.people, self.age_restricted, self.features, self._forms = {}, {}, {}, {}
        emit = self.env.backend.emit
        self.env.backend.emit = lambda event, payload: emit(event, self._completed(payload))

    def _completed(self, payload):
        """Add what simcord lacks: locales, age restrictions and servers' features."""
        if "features" in payload:
            payload["features"] = self.features.get(int(payload["id"]), [])
        channel = payload.get("channel", payload)
        if int(channel.get("id", 0)) in self.age_restricted:
            channel["nsfw"] = self.age_restricted[int(channel["id"])]
        if "token" in payload:
            user_id = int(payload.get("member", payload)["user"]["id"])
            payload["locale"] = self.people[user_id].locale
            self._cache_forms(self.env.backend.interactions[int(payload["id"])], user_id)
        return payload

    def _cache_forms(self, interaction, user_id):
        """Show a form whose id the user has seen as it was then, as an iPhone does."""
        show = interaction.show_modal
        interaction.show_modal = lambda form: show(
            self._forms.setdefault((user_id, form["custom_id"]), form)
        )

    def new_bot(self):
        settings = Settings(discord_token="test", database_path=self.path, _env_file=None)
        return create_bot(settings, seed=self.seed)

    async def __aenter__(self):
        await self.env.start()
        self.guild = self.env.create_guild()
        self.channel = self.guild.create_text_channel("games")
        await self.env.settle()
        return self

    async def __aexit__(self, *error):
        await self.env.shutdown()
        self.env.raise_errors()

    def friend(self, name, *, permissions=None, guild=None):
        """A new member. Those made first have the oldest accounts."""
        guild = guild or self.guild
        roles = [guild.create_role(name, permissions=permissions)] if permissions else []
        return Friend(self, guild.add_member(self.env.create_user(name), roles=roles))

    def friends(self, count):
        names = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]
        return [self.friend(names[n] if n < len(names) else f"P{n}") for n in range(count)]

    def screens(self, channel=None, viewer=None):
        """The bot's messages in a channel, oldest first, as `viewer` sees them."""
        backend = self.env.backend
        return [
            Screen(self.env, stored)
            for stored in backend.messages[(channel or self.channel).id].values()
            if stored.author_id == backend.bot_user.id and stored.visible_to(viewer)
        ]

    def board_in(self, channel):
        """The newest public message that is no plain notice."""
        backend = self.env.backend
        for stored in reversed(backend.messages[channel.id].values()):
            if (
                stored.author_id == backend.bot_user.id
                and not stored.is_ephemeral
                and not stored.content
            ):
                return Screen(self.env, stored)
        raise AssertionError("the channel has no board")

    @property
    def board(self):
        return self.board_in(self.channel)

    def answer(self, result):
        response = result.followups[-1] if result.deferred and result.followups else result.response
        if response is None or (result.deferred and not result.followups):
            return None
        return Screen(self.env, self.env.backend.get_message(response.channel_id, response.id))

    async def answered(self, result):
        """Whether a click gets its answer while the bot is held up elsewhere."""
        for _glance in range(500):
            if not result.acknowledged:
                await asyncio.sleep(0.01)
        return result.acknowledged

    async def restrict_age(self, restricted):
        self.age_restricted[self.channel.id] = restricted
        self.env.backend.announce_channel_update(self.channel.id)
        await self.env.settle()

    async def dump(self):
        """Every row of every table."""
        with closing(sqlite3.connect(self.path)) as connection:
            return "\n".join(connection.iterdump()).encode()

    async def start(self, game, friends, **options):
        """Open a lobby, seat everyone and deal."""
        host, *guests = friends
        await host.slash(f"{game} start", **options)
        for guest in guests:
            await guest.click(self.board, "Join")
        await host.click(self.board, "Deal")
        for _second in range(dm_opener.LONGEST_WAIT_SECONDS):  # DMs are opened a few at a time.
            if all(friend.dms for friend in friends) or len(friends) <= 8:
                break
            await self.wait(1)

    async def wait(self, seconds):
        await self.env.advance_time(seconds)

    async def restart(self):
        """Cancel the bot's tasks, with no wait for work in hand, and start a new one."""
        await self.env.restart_bot(self.new_bot())

    @asynccontextmanager
    async def bot_down(self, down=True, seconds=5):
        """Kill the bot for the length of the block. Unless `down`, it stays up and watches."""
        if down:
            await self.env.restart_bot(discord.Client(intents=discord.Intents(guilds=True)))
        yield
        await self.wait(seconds)
        if down:
            await self.restart()

    async def gateway(self, event):
        """Tell the bot that its connection has dropped or come back."""
        with self.env._bot_scope():
            self.env.bot.dispatch(event, 0)
        await self.env.settle()

    async def results(self):
        database = await Database.open_to_read(self.path)
        try:
            return [result async for result in results.every(database)]
        finally:
            await database.close()
