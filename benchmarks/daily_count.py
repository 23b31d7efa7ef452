"""`python -m benchmarks.daily_count`: how often the daily prompt's count finds a good answer.

Each answer has a true quality, and each voter sees it with noise of the same spread added. The
bot's own code deals the ballots and counts them, in a database.
"""

import asyncio
import random
import statistics
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import typer

from bot.daily_prompt import answering, queries, turning, voting
from bot.daily_prompt.model import Answer, Player, PoolCard, Round, ServerRules
from bot.days import Calendar
from bot.decks.removed import Removed
from bot.store.database import Database, Executor
from tests.support.fake_discord.model import Channel

ALLOWED = ServerRules(Removed(), typing=True, is_barred=lambda _person: False)
FIRST_DAY = 20_000


class Day(NamedTuple):
    """How one day's winner stands among the players."""

    true_place: int
    """By quality, where the best has 0."""
    turn: int
    """How many answered before them."""


async def add_round(store: Executor, guild_id: int, channel_id: int, day: int, size: int) -> Round:
    """Open a round in which people number 1 to `size` have played a card each, in that order."""
    round_ = Round(0, guild_id, channel_id, day, f"{channel_id}:{day}", "Why? ___.", 1, adult=False)
    pool = [PoolCard(f"spare card {number}") for number in range(400)]
    await answering.open_round(store, round_, pool, Calendar())
    [round_, *_earlier] = await queries.rounds_in(store, channel_id)
    players = (
        Player(round_.id, n, n, f"Player {n}", n - 1, Answer((f"card {n}",)), played=True)
        for n in range(1, size + 1)
    )
    await queries.save_players(store, *players)
    await queries.change_round(store, round_.id, hands_dealt=size, answered=True)
    return round_


async def add_two_days(path: Path, due_at: Mapping[Channel, float], day: int, size: int) -> None:
    """Give each channel a round of `day`, and one of the day before that has had some votes.

    Each round has `size` answers. `due_at` says when the bot is to look at each channel.
    """
    async with await Database.open(path) as database, database.transaction() as store:
        for channel, moment in due_at.items():
            assert channel.guild_id is not None
            round_ = await add_round(store, channel.guild_id, channel.id, day - 1, size)
            await turning.advance(store, channel.id, day, ALLOWED)
            for person in range(1, 4):
                if ballot := await voting.next_ballot(store, round_, person, ALLOWED):
                    await voting.vote(store, round_, person, ballot.keys[0], ALLOWED)
            await add_round(store, channel.guild_id, channel.id, day, size)
            sql = "UPDATE prompt_channels SET due_at = ? WHERE channel_id = ?"
            await store.execute(sql, (moment, channel.id))


async def play_day(store: Executor, channel_id: int, players: int, turnout: float) -> Day:
    rng = random.Random(channel_id)
    quality = {f"card {n}": rng.gauss() for n in range(1, players + 1)}
    round_ = await add_round(store, channel_id, channel_id, FIRST_DAY, players)
    await turning.advance(store, channel_id, FIRST_DAY + 1, ALLOWED)
    for person in range(1, players + 1):
        votes = rng.random() < turnout
        while votes and (ballot := await voting.next_ballot(store, round_, person, ALLOWED)):
            liking = {
                k: quality[x.answer.cards[0]] + rng.gauss() for k, x in ballot.entries.items()
            }
            await voting.vote(store, round_, person, max(liking, key=liking.__getitem__), ALLOWED)
    await turning.advance(store, channel_id, FIRST_DAY + 2, ALLOWED)
    [winner] = await queries.entries(store, round_.id, most=1)
    [card] = winner.answer.cards
    return Day(sum(each > quality[card] for each in quality.values()), list(quality).index(card))


async def play_days(days: int, players: int, turnout: float) -> list[Day]:
    with tempfile.TemporaryDirectory() as folder:
        database = await Database.open(Path(folder) / "rackbot.db")
        async with database, database.transaction() as store:
            return [await play_day(store, n, players, turnout) for n in range(1, days + 1)]


def main(days: int = 1000, players: int = 30, turnout: float = 1) -> None:
    """`turnout` is the share of the players who come back to vote."""
    played = asyncio.run(play_days(days, players, turnout))
    in_best_fifth = statistics.mean(day.true_place < players / 5 for day in played)
    the_best = statistics.mean(day.true_place == 0 for day in played)
    early = statistics.mean(day.turn < players / 2 for day in played)
    typer.echo(f"The winner is among the best fifth on {in_best_fifth:.1%} of {days} days.")
    typer.echo(f"It is the very best on {the_best:.1%}.")
    typer.echo(f"It is from the half who answered first on {early:.1%}.")


if __name__ == "__main__":
    typer.run(main)
