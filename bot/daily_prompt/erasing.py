"""Deleting the daily prompt's data for removed texts, forgotten people and whole servers."""

import asyncio
from collections.abc import Container, Sequence

from bot.daily_prompt import queries, rules, schedule, scores
from bot.daily_prompt.model import Answer, Player, PoolCard, Round, Rounds
from bot.decks.removed import Removed
from bot.scores.erasure import Pseudonym
from bot.store.database import Database, Executor


async def note_strike(store: Executor, rounds: Rounds, authors: Sequence[Player]) -> None:
    """Bar `authors` from typing their own cards today, as a moderator has removed their answer.

    If one of them has used a typed card in the round that is open for answers, withdraw that
    answer.
    """
    for author in authors:
        await queries.save_players(store, author._replace(struck_on=rounds.today))
        today = rounds.answering
        player = today and await queries.find_player(store, today.id, author.person)
        if player and player.answer.written:
            await queries.save_players(store, rules.without_answer(player))


async def withdraw_prompt(store: Executor, round_: Round) -> None:
    """Delete a round's prompt, cards and answers, and flag its players to be told of the loss."""
    players = (each for each in await queries.players(store, round_.id) if each.answer.cards)
    await queries.save_players(store, *map(rules.without_answer, players))
    await queries.delete_entries(store, round_.id, await queries.entries(store, round_.id))
    await queries.save_pool(store, round_.id, ())
    await queries.change_round(store, round_.id, text="", adult=False)


async def apply_removals(
    database: Database, guild_id: int, removed: Removed, deleted_posts: Container[int], now: float
) -> None:
    """Delete a server's removed texts from its daily rounds.

    If today's post is among `deleted_posts`, which are message ids, schedule it to be sent again.
    """
    for round_ in await queries.rounds_on(database, guild_id):
        if round_.closed_on is None and round_.post_id in deleted_posts:
            unposted = {"post_id": None, "post_tried_at": None, "post_keys": "[]"}
            await queries.change_round(database, round_.id, **unposted)
            await schedule.schedule_by(database, guild_id, round_.channel_id, now)
        if removed.has(round_.prompt):
            async with database.transaction() as store:
                await withdraw_prompt(store, round_)
        else:
            await _remove_from(database, round_, removed)


async def _remove_from(database: Database, round_: Round, removed: Removed) -> None:
    """Delete removed answers, entries and cards from one round.

    The texts are compared in a thread before the transaction opens, so that games are not blocked.
    """
    answers = {player.answer for player in await queries.players(database, round_.id)}
    answers |= {entry.answer for entry in await queries.entries(database, round_.id)}
    cards = {card.text for card in await queries.pool(database, round_.id)}
    answers, cards = await asyncio.to_thread(_removed_among, round_, answers, cards, removed)
    if not (answers or cards):
        return
    async with database.transaction() as store:
        players = (x for x in await queries.players(store, round_.id) if x.answer in answers)
        await queries.save_players(store, *map(rules.without_answer, players))
        entries = (x for x in await queries.entries(store, round_.id) if x.answer in answers)
        await queries.delete_entries(store, round_.id, list(entries))
        pool = await queries.pool(store, round_.id)
        pool = [PoolCard("") if card.text in cards else card for card in pool]
        await queries.save_pool(store, round_.id, pool)


def _removed_among(
    round_: Round, answers: set[Answer], cards: set[str], removed: Removed
) -> tuple[set[Answer], set[str]]:
    answers = {x for x in answers if x.cards and removed.has_sentence(round_.text, x.cards)}
    return answers, {card for card in cards if card and removed.has(card)}


async def forget(database: Database, user_id: int, pseudonym: Pseudonym) -> None:
    """Delete a person's scores, and any answer of theirs that has not reached a vote.

    In the rows that remain, their id and name are replaced with `pseudonym`.
    """
    values = {"user": user_id, "person": database.keyed_hash(user_id), **pseudonym._asdict()}
    statements = (
        "DELETE FROM prompt_scores WHERE user_id = :user",
        """
        UPDATE prompt_players SET cards = '[]', written = '[]', entry = NULL WHERE person = :person
        AND (entry IS NULL OR (SELECT closed_on FROM prompt_rounds WHERE id = round_id) IS NULL)
        """,
        "UPDATE prompt_players SET user_id = :id, name = :name WHERE person = :person",
    )
    async with database.transaction() as store:
        for statement in statements:
            await store.execute(statement, values)


async def delete_server(store: Executor, guild_id: int) -> None:
    await store.execute("DELETE FROM prompt_channels WHERE guild_id = ?", (guild_id,))
    await scores.delete(store, guild_id)
