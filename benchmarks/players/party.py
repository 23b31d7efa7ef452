"""What the players of any game do: open a table, find their cards, and tap."""

import asyncio
import random
import re
import time
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence

from discord import InteractionResponseType as Answer

from tests.support.fake_discord.interactions import ANSWER_SECONDS, Interaction
from tests.support.fake_discord.model import BOT, Channel, Json, Message, Thread, User
from tests.support.fake_discord.server import FakeDiscord

STANDINGS = "final standings"
DAILY_TITLE = "Daily Rackare!"
MY_CARDS = "My cards"
INACTIVE = "no longer updates"
PATIENCE_SECONDS = 10
"""How long a player gives the bot to put a message right by itself."""
READING_SECONDS = 1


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
        self.answered: dict[User, list[float]] = {user: [] for user in users}
        """When each player made the taps that got an answer, and so gave the bot a token."""
        self.lost: list[str] = []
        self.laughed: set[int] = set()
        """The rounds in which a laugh was shown as taken."""

    @abstractmethod
    async def move(self, user: User, view: Message) -> bool:
        """Do what this private view calls for, and return whether it was of use, as `tap` does."""

    @abstractmethod
    def points(self) -> Counter[User]:
        """The scores by the players' own count."""

    @abstractmethod
    def recaps(self) -> list[str]:
        """For each hand or round, words that its result must have."""

    @property
    def place(self) -> str:
        if isinstance(self.channel, Thread):
            return "private thread" if self.channel.private else "public thread"
        return "channel"

    @property
    def kind(self) -> str:
        return str(self.options.get("mode", self.game))

    def public(self) -> list[Message]:
        return [message for message in self.channel.messages.values() if not message.viewer]

    def private(self, user: User) -> list[Message]:
        here = (message for message in self.channel.messages.values() if message.viewer == user)
        return [*self.dms[user].messages.values(), *here]

    def showing(self, words: str) -> Message | None:
        """The newest board, lobby or result with these words. A plain message is none of those."""
        laid_out = (message for message in self.public()[::-1] if not message.content)
        return next((message for message in laid_out if words in message.text), None)

    async def play(self, chance: random.Random, pause: float) -> None:
        """Play to the end, with about `pause` seconds before each tap. The caller sets a limit."""

        async def sit(user: User) -> None:
            while not self.showing(STANDINGS):
                await asyncio.sleep(pause * chance.uniform(0.5, 1.5))
                await self.look(user)

        await asyncio.gather(*map(sit, self.users))

    async def look(self, user: User) -> None:
        """Make the one tap that what the player sees calls for, if any."""
        view = self._view(user)
        if view and await self.move(user, view):
            return
        if reminder := self._reminder(user, view):
            if self.fake.gateway.link:  # It is no move, so it may be asked for again and again.
                await self._wait(
                    self.fake.interactions.click(
                        user, reminder, enabled_buttons(reminder)[MY_CARDS]
                    )
                )
        elif view is None and self.channel.is_available:
            await self._open_table(user)

    def _view(self, user: User) -> Message | None:
        """The private view that changed last, among those that the player can get at."""
        views = (
            view
            for view in self.private(user)
            if view.channel.is_available and has_moves(view) and INACTIVE not in view.text
        )
        return max(views, key=lambda view: view.written, default=None)

    def _reminder(self, user: User, view: Message | None) -> Message | None:
        """A plain message whose **My cards** the player should tap, their view being of no use.

        One in the channel must mention them. One in a DM is given time to turn into a view. Either
        is ignored if a view has changed since it came, until that view has stood still for long.
        """
        long_ago, mention = time.monotonic() - PATIENCE_SECONDS, f"<@{user.id}>"
        reminders = [each for each in self.dms[user].messages.values() if each.written < long_ago]
        if self.channel.is_available:
            reminders += [each for each in self.public() if mention in each.content]
        for reminder in reversed(reminders):
            unheeded = view is None or view.written < max(reminder.written, long_ago)
            if unheeded and reminder.content and MY_CARDS in enabled_buttons(reminder):
                return reminder
        return None

    async def _open_table(self, user: User) -> None:
        is_host = user == self.users[0]
        if lobby := self.showing("At the table"):
            if user.name not in lobby.text:
                await self.tap(user, lobby, "Join")
            elif is_host and all(other.name in lobby.text for other in self.users):
                await self.tap(user, lobby, "Deal")
        elif is_host and not self.public() and self.fake.gateway.link:
            name = f"{self.game} start"
            await self._wait(self.fake.interactions.command(user, self.channel, name, self.options))
            if isinstance(self.channel, Thread) and self.channel.private:
                # The host thinks of it only now, so the first command finds the bot outside.
                self.fake.guilds.add_to_thread(self.channel, BOT)

    async def tap(self, user: User, message: Message, label: str, typed: str = "") -> bool:
        """Tap a button if it is enabled, unless the message has yet to catch up with that tap.

        If it opens a form, `typed` is entered there, and the move is the sending of that form.

        Returns whether the message was of use: it had a tap to make, which was not refused.
        """
        custom_id = enabled_buttons(message).get(label)
        if custom_id is None:
            return False
        key = user, custom_id
        if key in self.acknowledged:
            if message.as_of < self.acknowledged[key]:
                return False
            self.lost.append(f"{user.name} is asked again for {custom_id}")
            del self.acknowledged[key]
        if self.fake.gateway.link is None:
            return True

        def note(answer: asyncio.Future[Answer]) -> None:
            if answer.result() is not Answer.channel_message:  # which is how a refusal comes
                self.acknowledged[key] = time.monotonic()

        interaction = self.fake.interactions.click(user, message, custom_id)
        if typed:
            await self._wait(interaction)
            if not (interaction.form and self.fake.gateway.link):
                return not _brought_a_message(interaction)
            interaction = self.fake.interactions.submit(interaction, typed)
        interaction.answer.add_done_callback(note)
        await self._wait(interaction)
        return not _brought_a_message(interaction)

    async def _wait(self, interaction: Interaction) -> None:
        """Wait for the answer, and take the time to read it if it is a new message."""
        if await is_answered(self.fake, interaction) and not interaction.form:
            self.answered[interaction.user].append(interaction.created)
        if _brought_a_message(interaction):
            await asyncio.sleep(READING_SECONDS)


async def is_answered(fake: FakeDiscord, interaction: Interaction) -> bool:
    """Wait until an interaction is answered, runs out of time, or its bot has gone."""
    assert fake.gateway.link is not None
    ends = interaction.answer, fake.gateway.link.lost
    await asyncio.wait(ends, timeout=ANSWER_SECONDS, return_when=asyncio.FIRST_COMPLETED)
    return interaction.answer.done()


def _brought_a_message(interaction: Interaction) -> bool:
    return interaction.answer.done() and interaction.answer.result() is Answer.channel_message


def enabled_buttons(message: Message) -> dict[str, str]:
    """The ids of the buttons that can be tapped, by label."""
    return {each["label"]: each["custom_id"] for each in message.buttons if not each["disabled"]}


def has_moves(message: Message) -> bool:
    return any(":move:" in button["custom_id"] for button in message.buttons)


def is_view(message: Message) -> bool:
    """Whether it is a player's view of a game in progress. In a reading, that has no moves."""
    return has_moves(message) or "-# Round " in message.text


def number_after(pattern: str, message: Message) -> int:
    return int(re.findall(rf"(?:{pattern}) (\d+)", message.text)[0])
