"""Choosing which entries of a finished round the daily post may show, and which authors to name."""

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
    """The winner and runners-up of a finished round, as the daily post may show them."""

    round: Round
    winner: Entry | None = None
    """The winning entry. None if nobody voted, or if the entry may no longer be shown."""
    names: Sequence[str] = ()
    """The names of the people who played the winning answer. Empty if only a computer did.

    The runners-up's authors are never named.
    """
    by_lot: bool = False
    """True if first place was a tie that was decided at random."""
    runners_up: Sequence[Entry] = ()

    @property
    def keys(self) -> set[int]:
        """The hashes of the prompt and answer texts that this result shows.

        If a moderator later removes one of those texts, the daily post is deleted.
        """
        shown = filter(None, (self.winner, *self.runners_up))
        return {key for each in shown for key in keys_in(self.round.text, each.answer.cards)}


async def result_of(services: Services, guild: discord.Guild, counted: Round) -> Result:
    """Build the result of the finished daily round `counted` from its three top-placed answers.

    An answer that a moderator has since removed, or that `_may_post` rejects, is left out.
    """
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
    """True if the server's moderation allows this answer in the public daily post.

    If it has a player-written card, its author must still be able to post in the round's channel.
    """
    if not channel_rounds.server_rules(services, guild.id).allow(round_, entry.answer):
        return False
    if not entry.answer.written:
        return True
    authors = await turning.authors_of(services.database, round_, entry)
    if not authors or authors[0].user_id < 0:  # A forgotten author cannot be checked.
        return False
    with suppress(BlockedError), classifying_errors():  # Other errors postpone the post.
        return await may_post(guild, round_.channel_id, authors[0].user_id)
    return False
