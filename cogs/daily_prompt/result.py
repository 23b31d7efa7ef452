"""Which of a counted round's entries the day's post may show, and under whose names."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import discord

from bot.daily_prompt import queries, rules, turning
from bot.daily_prompt.model import Entry, Round
from bot.decks.removed import keys_in
from bot.discord_errors import BlockedError, classifying_errors
from cogs.daily_prompt import rounds as channel_rounds
from cogs.server_rules.channels import may_post
from cogs.services import Services

RUNNERS_UP = 2


class Result(NamedTuple):
    """What the post may show of a round that has been counted."""

    round: Round
    winner: Entry | None = None
    """None if nobody voted, or if the winner may no longer be shown."""
    names: Sequence[str] = ()
    """The winner's authors. A computer's entry has none. No other author is here."""
    by_lot: bool = False
    runners_up: Sequence[Entry] = ()

    @property
    def keys(self) -> set[int]:
        """The keys of its texts, by which a removal finds the post."""
        shown = filter(None, (self.winner, *self.runners_up))
        return {key for each in shown for key in keys_in(self.round.text, each.answer.cards)}


async def result_of(services: Services, guild: discord.Guild, counted: Round) -> Result:
    """The first three entries, less any that may not be posted now."""
    if not counted.entry_count:
        return Result(counted)
    best = await queries.entries(services.database, counted.id, most=1 + RUNNERS_UP)
    best = [each for each in best if (each.place or 0) <= 1 + RUNNERS_UP]
    shown = [each for each in best if await _may_post(services, guild, counted, each)]
    players = await queries.players(services.database, counted.id)
    first = [each.key for each in best if each.place == 1]
    losers = sum(player.played and player.answer.key not in first for player in players)
    runners_up = [each for each in shown if rules.is_runner_up(each, losers)]
    winner = next((each for each in shown if each.place == 1), None)
    authors = await turning.authors_of(services.database, counted, winner) if winner else []
    by_lot = len(best) > 1 and rules.is_tied(best[0], best[1])
    names = sorted(author.name for author in authors)
    return Result(counted, winner, names, by_lot, runners_up)


async def _may_post(services: Services, guild: discord.Guild, round_: Round, entry: Entry) -> bool:
    """Whether an entry may be posted. A written one's author must still be able to post here."""
    if not channel_rounds.server_rules(services, guild.id).allow(round_, entry.answer):
        return False
    if not entry.answer.written:
        return True
    authors = await turning.authors_of(services.database, round_, entry)
    if not authors or authors[0].user_id < 0:  # Nobody can be asked about a forgotten author.
        return False
    with suppress(BlockedError), classifying_errors():  # Any other failure puts the post off.
        return await may_post(guild, round_.channel_id, authors[0].user_id)
    return False
