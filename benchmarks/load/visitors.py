"""Channels with the daily prompt, where one newcomer after another votes and answers."""

import time

from benchmarks.daily_count import add_two_days
from benchmarks.load.crowd import Crowd
from benchmarks.load.stage import Stage
from benchmarks.players.party import enabled_buttons
from bot.days import Calendar
from tests.support.fake_discord.interactions import Interaction
from tests.support.fake_discord.model import User, snowflake
from tests.support.fake_discord.process import DATABASE

WRITERS_EVERY = 4
"""One visitor in so many writes a card, and the others pick one."""


class DailyChannel:
    def __init__(self, stage: Stage) -> None:
        self.channel = stage.fake.channels.add_channel(snowflake())
        self._stage = stage
        self._visitors = 0

    async def play(self, crowd: Crowd) -> None:
        while True:
            await self.visit(crowd)

    async def visit(self, crowd: Crowd) -> None:
        """A newcomer's command, their votes, a card and **Play**. Each is counted in the tally."""
        stage, user = self._stage, User("Ada")
        self._visitors += 1
        await crowd.wait(self)
        last = stage.fake.interactions.command(user, self.channel, "rackare daily", {})
        while await stage.answer(last) and last.message:
            if "Your answer is in" in last.message.text:
                stage.tally.daily_answers += 1
                del self.channel.messages[last.message.id]  # They dismiss it.
                return
            await crowd.wait(self)
            last = self._go_on(last)

    def _go_on(self, last: Interaction) -> Interaction:
        interactions = self._stage.fake.interactions
        if last.form:
            self._stage.tally.written += 1
            return interactions.submit(last, f"visitor number {self._visitors}")
        assert last.message is not None
        buttons = enabled_buttons(last.message)
        labels = "A", "Play", "1" if self._visitors % WRITERS_EVERY else "Write"
        label = next(each for each in labels if each in buttons)
        return interactions.click(last.user, last.message, buttons[label])


async def daily_channels(stage: Stage, count: int, answers: int = 30) -> list[DailyChannel]:
    """Channels with so many answers to vote on, and as many today. No post comes for an hour."""
    made = [DailyChannel(stage) for _ in range(count)]
    due_at = {each.channel: time.time() + 3600 for each in made}
    await add_two_days(stage.folder / DATABASE, due_at, Calendar().day_at(time.time()), answers)
    return made
