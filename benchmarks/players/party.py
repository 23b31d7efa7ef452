"""What the players of any game do: open a table, find their cards, and tap."""

import asyncio
import random
import time
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence

from discord import InteractionResponseType as Answer

from tests.support.fake_discord.interactions import ANSWER_SECONDS, Interaction
from tests.support.fake_discord.model import Channel, Json, Message, User
from tests.support.fake_discord.server import FakeDiscord

STANDINGS = "final standings"


class Party(ABC):
    """The players of one game.

    The same view always gets the same tap. So a tap with no answer is simply made again, and a
    move that the bot has lost comes to light when its button is asked for a second time.
    """

    game: str

    def __init__(
        self, fake: FakeDiscord, channel: Channel, users: Sequence[User], options: Json
    ) -> None:
        self.fake, self.channel, self.users, self.options = fake, channel, users, options
        self.dms = {user: fake.channels.add_user(user) for user in users}
        self.acknowledged: dict[tuple[User, str], float] = {}
        """When each tap was answered as a move."""
        self.lost: list[str] = []

    @abstractmethod
    async def move(self, user: User, view: Message) -> None:
        """Do what this private view calls for, if anything."""

    @abstractmethod
    def points(self) -> Counter[User]:
        """The scores by the players' own count."""

    @abstractmethod
    def recaps(self) -> list[str]:
        """For each hand or round, words that its result must have."""

    def public(self) -> list[Message]:
        return [message for message in self.channel.messages.values() if not message.viewer]

    def private(self, user: User) -> list[Message]:
        here = (message for message in self.channel.messages.values() if message.viewer == user)
        return [*self.dms[user].messages.values(), *here]

    def showing(self, words: str) -> Message | None:
        return next((message for message in self.public()[::-1] if words in message.text), None)

    async def play(self, chance: random.Random, pause: float) -> None:
        """Play to the end, with about `pause` seconds before each tap. The caller sets a limit."""

        async def sit(user: User) -> None:
            while not self.showing(STANDINGS):
                await asyncio.sleep(pause * chance.uniform(0.5, 1.5))
                await self._look(user)

        await asyncio.gather(*map(sit, self.users))

    async def _look(self, user: User) -> None:
        views = [view for view in self.private(user) if has_moves(view)]
        if views:
            await self.move(user, max(views, key=lambda view: view.written))
        elif lobby := self.showing("At the table"):
            if user.name not in lobby.text:
                await self.tap(user, lobby, "Join")
            elif user == self.users[0] and all(other.name in lobby.text for other in self.users):
                await self.tap(user, lobby, "Deal")
        elif not self.public():
            if user == self.users[0] and self.fake.gateway.link:
                name = f"{self.game} start"
                await self._wait(
                    self.fake.interactions.command(user, self.channel, name, self.options)
                )
        elif not user.takes_dms and (notice := self.showing(f"<@{user.id}>")):
            # That their DMs are closed, or a nudge: a kill can cost the first answer to this.
            await self.tap(user, notice, "My cards")

    async def tap(self, user: User, message: Message, label: str) -> None:
        """Tap a button if it is lit, unless the message has yet to catch up with that tap."""
        custom_id = lit(message).get(label)
        if custom_id is None or self.fake.gateway.link is None:
            return
        key = user, custom_id
        if key in self.acknowledged:
            if message.as_of < self.acknowledged[key]:
                return
            self.lost.append(f"{user.name} is asked again for {custom_id}")
            del self.acknowledged[key]

        def note(answer: asyncio.Future[Answer]) -> None:
            if answer.result() is not Answer.channel_message:  # which is how a refusal comes
                self.acknowledged[key] = time.monotonic()

        interaction = self.fake.interactions.click(user, message, custom_id)
        interaction.answer.add_done_callback(note)
        await self._wait(interaction)

    async def _wait(self, interaction: Interaction) -> None:
        assert self.fake.gateway.link is not None
        ends = interaction.answer, self.fake.gateway.link.lost
        await asyncio.wait(ends, timeout=ANSWER_SECONDS, return_when=asyncio.FIRST_COMPLETED)


def lit(message: Message) -> dict[str, str]:
    """The ids of the buttons that can be tapped, by label."""
    return {each["label"]: each["custom_id"] for each in message.buttons if not each["disabled"]}


def has_moves(message: Message) -> bool:
    return any(":move:" in button["custom_id"] for button in message.buttons)


def number_after(words: str, message: Message) -> int:
    return int(message.text.partition(words)[2].split()[0])
