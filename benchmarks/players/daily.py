"""People who vote and answer at the daily prompt, once their channel's day has turned."""

import asyncio
import re
import time

from benchmarks.players.party import enabled_buttons, is_answered
from tests.support.fake_discord.interactions import Interaction
from tests.support.fake_discord.model import Channel, Message, User, snowflake
from tests.support.fake_discord.server import FakeDiscord

RECEIPT = "Your answer is in"
POST_SECONDS = 3
"""How long they give the day's post to come. Without it, they use the command."""


class DailyPlayers:
    def __init__(self, fake: FakeDiscord, due_at: float) -> None:
        """The bot is to turn the channel's day at `due_at`, in seconds since 1970."""
        self.channel: Channel = fake.channels.add_channel(snowflake())
        self.due_at = due_at
        self.votes: set[tuple[User, str]] = set()
        """The votes that were answered with a new screen."""
        self.answers: dict[User, str] = {}
        """Each sentence that got a receipt."""
        self.lost: list[str] = []
        self.is_done = False
        """Whether all have answered, and have come back to look."""
        self._fake = fake
        self._users = User("Ada"), User("Bo"), User("Cy")

    def posts(self) -> list[Message]:
        return [message for message in self.channel.messages.values() if not message.viewer]

    async def play(self, pause: float) -> None:
        await asyncio.sleep(self.due_at + POST_SECONDS - time.time())
        for user in self._users:
            self.answers[user] = await self._visit(user, pause)

    async def come_back(self, pause: float) -> None:
        """Look again. Someone whose answer was lost is asked for a new one."""
        for user, sentence in list(self.answers.items()):
            if await self._visit(user, pause, expects_receipt=True) != sentence:
                self.lost.append(f"{user.name}'s answer is gone: {sentence}")
        self.is_done = len(self.answers) == len(self._users)

    async def _visit(self, user: User, pause: float, *, expects_receipt: bool = False) -> str:
        """Tap until there is a receipt, and return its sentence. A lost answer starts it over."""
        last: Interaction | None = None
        while True:
            await asyncio.sleep(pause)
            if self._fake.gateway.link is None:
                continue
            asked = self._go_on(last) if last else self._begin(user)
            last = asked if await is_answered(self._fake, asked) else None
            if last and last.message and not last.form:
                text = last.message.text
                if RECEIPT in text or (expects_receipt and "Today's prompt" in text):
                    return str(re.findall(r"^> (.+)", text, re.MULTILINE)[0])

    def _begin(self, user: User) -> Interaction:
        for post in self.posts():
            return self._fake.interactions.click(user, post, enabled_buttons(post)["Answer"])
        return self._fake.interactions.command(user, self.channel, "rackare daily", {})

    def _go_on(self, last: Interaction) -> Interaction:
        """Vote, or fill the blanks and play. The last of them writes a card."""
        interactions, user, screen = self._fake.interactions, last.user, last.message
        assert screen is not None
        if last.form:
            return interactions.submit(last, "a card of my own")
        buttons = enabled_buttons(screen)
        writes = user == self._users[-1] and "Undo" not in buttons
        labels = "A", "Play", *(["Write"] if writes else filter(str.isdigit, buttons))
        if (label := next((each for each in labels if each in buttons), None)) is None:
            return self._begin(user)  # It was refused.
        tap = interactions.click(user, screen, buttons[label])
        if label == "A":
            if (vote := (user, buttons[label])) in self.votes:
                self.lost.append(f"{user.name} is asked again for {buttons[label]}")
            tap.answer.add_done_callback(lambda _answer: self.votes.add(vote))
        return tap
