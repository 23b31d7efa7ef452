"""What can happen to a server, its permissions and its threads, and the events that tell of it."""

from discord import Permissions

from tests.support.fake_discord.gateway import Gateway
from tests.support.fake_discord.model import BOT, Channel, Guild, Json, Thread, User


class Guilds:
    def __init__(self) -> None:
        self.by_id: dict[int, Guild] = {}
        self.gateway = Gateway(self.by_id.values())

    def dispatch_in(self, channel: Channel, name: str, data: Json) -> None:
        """Send an event from inside a channel, unless the bot cannot see it."""
        if channel.is_available and channel.bot_can_see:
            self.gateway.dispatch(name, data)

    def dispatch_about(self, channel: Channel, name: str, data: Json) -> None:
        """Send an event that the bot gets even if it cannot see the channel."""
        if channel.is_available:
            self.gateway.dispatch(name, data)

    def make_unavailable(self, guild: Guild) -> None:
        guild.available = False
        self.gateway.dispatch("GUILD_DELETE", {"id": str(guild.id), "unavailable": True})

    def make_available(self, guild: Guild) -> None:
        guild.available = True
        self.gateway.dispatch("GUILD_CREATE", guild.json())

    def deny(self, channel: Channel, permissions: Permissions) -> None:
        """Take permissions from the bot in a channel, or in the parent of a thread."""
        channel = _with_overwrites(channel)
        self._overwrite(channel, channel.denied | permissions)

    def restore(self, channel: Channel, permissions: Permissions) -> None:
        """Give back permissions that were denied."""
        channel = _with_overwrites(channel)
        self._overwrite(channel, channel.denied & ~permissions)

    def _overwrite(self, channel: Channel, denied: Permissions) -> None:
        assert channel.guild is not None
        could_see, channel.denied = channel.bot_can_see, denied
        self.dispatch_about(channel, "CHANNEL_UPDATE", channel.json())
        threads = [each for each in channel.guild.listed_threads() if each.parent is channel]
        if threads and not could_see:
            listing = {
                "guild_id": str(channel.guild.id),
                "channel_ids": [str(channel.id)],
                "threads": [thread.json() for thread in threads],
                "members": [each.member_json(BOT.id) for each in threads if BOT.id in each.members],
            }
            self.dispatch_in(channel, "THREAD_LIST_SYNC", listing)

    def archive(self, thread: Thread) -> None:
        thread.archived = True
        self.dispatch_in(thread, "THREAD_UPDATE", thread.json())

    def reopen(self, channel: Channel) -> None:
        """Reopen a channel if it is an archived thread."""
        if isinstance(channel, Thread) and channel.archived:
            channel.archived = False
            self.dispatch_in(channel, "THREAD_UPDATE", channel.json())

    def add_to_thread(self, thread: Thread, user: User) -> None:
        """Add a user or the bot, as a mention does. The bot hears only of its own joining."""
        if user.id in thread.members:
            return
        self.reopen(thread)
        thread.members.add(user.id)
        if user == BOT:
            change = {
                "id": str(thread.id),
                "guild_id": str(thread.guild_id),
                "member_count": len(thread.members),
                "added_members": [thread.member_json(BOT.id)],
            }
            self.dispatch_in(thread, "THREAD_CREATE", thread.json())
            self.dispatch_in(thread, "THREAD_MEMBERS_UPDATE", change)


def _with_overwrites(channel: Channel) -> Channel:
    return channel.parent if isinstance(channel, Thread) else channel
