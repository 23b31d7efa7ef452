"""Rackare players, who agree that the first sentence in the alphabet is the funniest.

The last of them writes cards. Whoever has not played the first answer laughs at it.
"""

import re
from collections import Counter
from collections.abc import Sequence

from discord import ButtonStyle
from discord.utils import snowflake_time, utcnow

from benchmarks.players.party import (
    INACTIVE,
    PATIENCE_SECONDS,
    Party,
    enabled_buttons,
    number_after,
)
from tests.support.fake_discord.model import Channel, Json, Message, User
from tests.support.fake_discord.server import FakeDiscord

LAUGH = "😂 A"
WRITTEN = "my own card for round"


class RackareParty(Party):
    game = "rackare"

    def __init__(
        self, fake: FakeDiscord, channel: Channel, users: Sequence[User], options: Json
    ) -> None:
        super().__init__(fake, channel, users, options)
        self._authors: dict[str, User] = {}
        self._winners: dict[int, User] = {}
        self._voted: set[tuple[User, int]] = set()
        """Who has voted in which round."""

    async def look(self, user: User) -> None:
        if self.channel.is_available and (ballot := self.showing("Vote for the funniest")):
            self._vote(user, ballot)
        for view in self.private(user):
            if LAUGH in enabled_buttons(view) and INACTIVE not in view.text:
                await self._laugh(user, view)
        await super().look(user)

    async def _laugh(self, user: User, view: Message) -> None:
        number, first = _round(view), re.findall(r"^`A` (.+)", view.text, re.MULTILINE)[0]
        may_laugh = view.channel.is_available and self._authors.get(first) != user
        if may_laugh and number not in self.laughed and self.fake.gateway.link:
            custom_id = enabled_buttons(view)[LAUGH]
            await self._wait(self.fake.interactions.click(user, view, custom_id))
            lit = (each for each in view.buttons if each["style"] == ButtonStyle.primary.value)
            if any(each["custom_id"] == custom_id for each in lit):
                self.laughed.add(number)

    async def move(self, user: User, view: Message) -> bool:
        buttons = enabled_buttons(view)
        if "Play" in buttons:
            self._authors[re.findall(r"^> (.+)", view.text, re.MULTILINE)[0]] = user
            return await self.tap(user, view, "Play")
        if user == self.users[-1] and "Write" in buttons and "Undo" not in buttons:
            return await self.tap(user, view, "Write", f"{WRITTEN} {_round(view)}")
        if "Next" in buttons:
            return await self.tap(user, view, "Next")
        if "A" in buttons:
            if self.options["mode"] == "democracy":
                self._note_lost("a vote that had a clear winner was taken for a tie")
            return await self.tap(user, view, next(iter(self._ranked(view)), "A"))
        numbers = [label for label in buttons if label.isdigit()]
        return bool(numbers) and await self.tap(user, view, numbers[0])

    def _vote(self, user: User, ballot: Message) -> None:
        """React to a ballot, whether or not the bot is there to see it.

        A vote should outlive its ballot. So it is cast again on a reposted one only when the
        player has lost patience.
        """
        others = [at for at, author in self._ranked(ballot).items() if author != user]
        if self.channel.is_archived or not others:
            return
        key = user, _round(ballot)
        if key not in self._voted or _seconds_since_posted(ballot) > PATIENCE_SECONDS:
            self._voted.add(key)
            self.fake.messages.react(ballot, user, chr(ord("🇦") + ord(others[0]) - ord("A")))

    def _ranked(self, message: Message) -> dict[str, User]:
        """The letters with their authors, the funniest first. That author is due a point."""
        lines = re.findall(r"^`([A-Z])` (.+)", message.text, re.MULTILINE)
        ranked = {}
        for at, text in sorted(lines, key=lambda line: line[1]):
            if text in self._authors:
                ranked[at] = self._authors[text]
            else:
                self._note_lost(f"round {_round(message)} has a sentence that nobody played")
        if ranked:
            self._winners[_round(message)] = next(iter(ranked.values()))
        return ranked

    def _note_lost(self, problem: str) -> None:
        if problem not in self.lost:
            self.lost.append(problem)

    def points(self) -> Counter[User]:
        return Counter(self._winners.values())

    def recaps(self) -> list[str]:
        return [f"**{user.name}** won round {number}" for number, user in self._winners.items()]


def _round(message: Message) -> int:
    return number_after("· round|-# Round", message)


def _seconds_since_posted(message: Message) -> float:
    return (utcnow() - snowflake_time(message.id)).total_seconds()
