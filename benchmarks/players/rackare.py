"""Rackare players, who agree that the first sentence in the alphabet is the funniest."""

import re
from collections import Counter
from collections.abc import Sequence

from benchmarks.players.party import Party, lit, number_after
from tests.support.fake_discord.model import Channel, Json, Message, User
from tests.support.fake_discord.server import FakeDiscord


class RackareParty(Party):
    game = "rackare"

    def __init__(
        self, fake: FakeDiscord, channel: Channel, users: Sequence[User], options: Json
    ) -> None:
        super().__init__(fake, channel, users, options)
        self._authors: dict[str, User] = {}
        self._winners: dict[int, User] = {}

    async def move(self, user: User, view: Message) -> None:
        buttons = lit(view)
        if ballot := self.showing("Vote for the funniest"):
            self._vote(user, ballot)
        if "Play" in buttons:
            self._authors[re.findall(r"^> (.+)", view.text, re.MULTILINE)[0]] = user
            await self.tap(user, view, "Play")
        elif "Next" in buttons:
            await self.tap(user, view, "Next")
        elif "A" in buttons:
            if self.options["mode"] == "democracy":
                self.lost.append("a vote that had a clear winner was taken for a tie")
            await self.tap(user, view, next(iter(self._ranked(view))))
        elif numbers := [label for label in buttons if label.isdigit()]:
            await self.tap(user, view, numbers[0])

    def _vote(self, user: User, ballot: Message) -> None:
        """Votes are cast whether or not the bot is there to see them."""
        letter = next(at for at, author in self._ranked(ballot).items() if author != user)
        self.fake.channels.react(ballot, user, chr(ord("🇦") + ord(letter) - ord("A")))

    def _ranked(self, message: Message) -> dict[str, User]:
        """The letters with their authors, the funniest first. That author is due a point."""
        lines = re.findall(r"^`([A-Z])` (.+)", message.text, re.MULTILINE)
        ranked = {at: self._authors[text] for at, text in sorted(lines, key=lambda line: line[1])}
        heading = "· round" if message.text.startswith("##") else "-# Round"
        self._winners[number_after(heading, message)] = next(iter(ranked.values()))
        return ranked

    def points(self) -> Counter[User]:
        return Counter(self._winners.values())

    def recaps(self) -> list[str]:
        return [f"**{user.name}** won round {number}" for number, user in self._winners.items()]
