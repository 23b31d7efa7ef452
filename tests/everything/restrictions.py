"""What moderators do in Discord itself: restricting the rude member, and switching AutoMod."""

from tests.support import server
from tests.support.people import HOUR

MUTED, TIMED_OUT, REMOVED, AUTOMOD = "muted", "timed out", "off the server", "under AutoMod"


class Restrictions:
    """At most one is in force at a time."""

    def __init__(self, member, note):
        self._member, self._world, self._note = member, member.world, note
        self.in_force = self._channel = None
        self._since = 0

    async def impose(self, restriction, channel):
        """Only a mute is limited to `channel`, which may be a thread of the one that is muted."""
        await self.lift()
        self._note(f"{self._member.name} is {restriction} ({channel.id})")
        self.in_force, self._channel = restriction, channel
        self._since = self._world.env.now().timestamp()
        if restriction == MUTED:
            await server.mute(self._member, channel)
        elif restriction == TIMED_OUT:
            await server.time_out(self._member, HOUR)
        elif restriction == REMOVED:
            await server.remove_from_server(self._member)
        else:
            await server.set_automod(self._world)

    async def lift(self):
        world, restriction, self.in_force = self._world, self.in_force, None
        if restriction:
            self._note(f"{self._member.name} is no longer {restriction}")
        if restriction == MUTED:
            await server.deny(self._member, channel=self._channel)
        elif restriction == TIMED_OUT:
            await server.time_out(self._member, 0)
        elif restriction == REMOVED:
            world.env.backend.add_member(world.guild.id, self._member.id)
        elif restriction == AUTOMOD:
            await server.set_automod(world, has_rules=False)

    def against_posting(self, member, channel_id, time):
        """The restriction that keeps a member from posting in a channel at this time, if any."""
        channel = self._world.env.backend.get_channel
        if member is not self._member or self.in_force in {None, AUTOMOD}:
            return None
        if self.in_force == MUTED:
            parents = {channel(at).permission_channel_id() for at in (channel_id, self._channel.id)}
            return MUTED if len(parents) == 1 else None
        has_run_out = self.in_force == TIMED_OUT and time > self._since + HOUR - 1
        return None if has_run_out else self.in_force
