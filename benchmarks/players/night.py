"""Rack-O players who link an event to their channel, and come when its game night mentions them."""

from collections.abc import Sequence

from benchmarks.players.racko import RackoParty
from tests.support.fake_discord.model import Channel, User
from tests.support.fake_discord.server import FakeDiscord

MENTIONS = "Game night! The lobby"


class NightParty(RackoParty):
    kind = "night"

    def __init__(self, fake: FakeDiscord, channel: Channel, users: Sequence[User]) -> None:
        super().__init__(fake, channel, users, {})
        self._event = fake.events.add(channel, users)
        self._has_started = False

    def recaps(self) -> list[str]:
        return [MENTIONS, *super().recaps()]

    async def _open_table(self, user: User) -> None:
        """The first to join is the host, who shortens the game to one hand before anyone else."""
        is_host, lobby = user == self.users[0], self.showing("At the table")
        if not self._has_started:
            if is_host:
                await self._link(user)
        elif lobby and any(MENTIONS in message.text for message in self.public()):
            if "One hand" in lobby.text or (is_host and user.name not in lobby.text):
                await super()._open_table(user)
            elif is_host:
                await self.tap(user, lobby, "Options", "hand")

    async def _link(self, host: User) -> None:
        """Link the event, and once the bot has confirmed that, start it."""
        if any("Each time that" in message.text for message in self.private(host)):
            self.fake.events.start(self.channel, self._event)
            self._has_started = True
        elif self.fake.gateway.link:
            options = {"event": self._event["id"]}
            await self._wait(
                self.fake.interactions.command(host, self.channel, "racko night", options)
            )
