"""A spell of overlapping troubles, during which a party plays on as well as it can."""

from tests.bad_days.seen import boards
from tests.support.people import HOUR, MINUTE

DISCONNECTIONS = {"stopped bot", "resumed gateway", "new session"}
NO_CLICKS_IN_THE_CHANNEL = {"unavailable server", "locked thread"}
FAILURES = {
    "flaky",
    "channel failing",
    "DMs failing",
    "uploads refused",
    "attachments refused",
    "edits refused",
    "tidying refused",
}
"""The troubles that may or may not stop the clock. All others must."""
SPARE_SECONDS = 30
"""What a storm leaves on a clock that may be running, for the bot to recover in."""


class Storm:
    def __init__(self, party):
        self.party, self.rng, self.troubles = party, party.rng, party.troubles
        self.world = party.world
        self.active = {}
        self.has_failed = False
        """Whether requests have failed in a way that the bot may take a while to retry."""
        send = "send_messages_in_threads" if self.world.channel.is_thread else "send_messages"
        to_vote = [] if party.game == "racko" else ["add_reactions", "read_message_history"]
        self.permissions = ["view_channel", send, *to_vote]
        self.kinds = self._kinds()

    def _kinds(self):
        troubles, permissions = self.troubles, self.permissions
        kinds = {name: lambda name=name: troubles.without(name) for name in permissions} | {
            "stopped bot": troubles.bot_stopped,
            "resumed gateway": lambda: troubles.gateway_down(replayed=True),
            "new session": lambda: troubles.gateway_down(replayed=False),
            "unavailable server": troubles.server_unavailable,
            "flaky": lambda: troubles.flaky(self.rng, fail=0.25, lose=0.25),
            "channel failing": lambda: troubles.failing(lambda request: request.is_public),
            "DMs failing": lambda: troubles.failing(lambda r: r.channel and not r.channel.guild_id),
            "uploads refused": troubles.uploads_refused,
            "attachments refused": troubles.old_attachments_refused,
            "edits refused": lambda: troubles.failing("PATCH /channels/*", status=429, code=30046),
            "tidying refused": lambda: troubles.failing("DELETE /channels/*", status=403),
        }
        return kinds | ({"locked thread": troubles.locked} if self.world.channel.is_thread else {})

    @property
    def _stops_clock(self):
        return bool(self.active.keys() - FAILURES)

    @property
    def _disconnected(self):
        return bool(self.active.keys() & DISCONNECTIONS)

    async def blow(self, *, last_act=None):
        """Run the storm to its end. `last_act` is done in it, once the bot can hear the channel."""
        await self._begin()
        events = [self._begin, self._end, self._move, self._wait, self._mishap]
        for event in self.rng.choices(events, [2, 1, 4, 3, 2], k=self.rng.randint(2, 8)):
            await event()
        if last_act:
            for name in sorted(self.active.keys() & (DISCONNECTIONS | NO_CLICKS_IN_THE_CHANNEL)):
                await self._end(name)
            await self.reopen()
            await last_act()
            await self._wait()
        while self.active:
            await self._end()

    async def _begin(self):
        name = self.rng.choice([*self.kinds, "flaky", "flaky", "flaky"])
        if name in self.active or (name in DISCONNECTIONS and self._disconnected):
            return
        if name in self.permissions:
            await self.reopen()  # The bot does not know its permissions in an archived thread.
        self.party.note(f"begins: {name}")
        self.active[name] = self.kinds[name]()
        await self.active[name].__aenter__()
        if name in FAILURES:
            self.has_failed = True
            self.party.allow_floor(surely=False)
        else:
            await self.party.wait(4, stopped=True)

    async def _end(self, name=None):
        if not self.active:
            return
        name = name or self.rng.choice(list(self.active))
        self.party.note(f"ends: {name}")
        await self.active.pop(name).__aexit__(None, None, None)
        if name not in FAILURES:
            self.party.allow_floor(surely=True)

    async def _wait(self):
        longest = 20 * MINUTE if self.party.pace == "live" else 2 * HOUR
        seconds = self.rng.choice([1, 2, 5, 20, 4 * MINUTE, longest])
        if not self._stops_clock:
            seconds = max(0, min(seconds, self.party.least - SPARE_SECONDS))
        self.party.note(f"waits {seconds} s")
        await self.party.wait(seconds, stopped=self._stops_clock)

    async def reopen(self):
        """Players cannot use an archived thread, so their app reopens it first."""
        if self.troubles.is_archived:
            await self.troubles.set_thread(archived=False)

    async def _move(self):
        party, channel_open = self.party, not self.active.keys() & NO_CLICKS_IN_THE_CHANNEL
        if not party.movers() or (self._disconnected and party.position.phase != "vote"):
            return
        channel_open &= not self.troubles.is_archived
        await party.move(self.rng.choice(party.movers()), channel_open=channel_open)

    async def _mishap(self):
        party, troubles = self.party, self.troubles
        friend = self.rng.choice(party.friends)
        mishap = self.rng.choice(["restart", "delete", "archive", "dismiss"])
        if mishap == "restart" and not self._disconnected:
            await self.world.restart()
            party.allow_floor(surely=False)
        elif mishap == "delete" and boards(self.world) and not party.unread_votes:
            await troubles.delete(boards(self.world)[-1])
        elif mishap == "archive" and self.world.channel.is_thread:
            await troubles.set_thread(archived=True)
        elif mishap == "dismiss":
            party.dismissed.update([friend] if friend.ephemerals else [])
            troubles.dismiss(friend)
        else:
            return
        party.note(f"{mishap} ({friend.name})")
