"""Reading and writing the daily prompt's rounds, players, entries and voters.

Every query behind a click uses an index, so its cost does not grow with the number of players.
"""

import json
from collections.abc import Iterable, Sequence
from typing import Any

from bot.daily_prompt.model import Answer, Entry, Player, PoolCard, Round, Voter
from bot.store.database import Executor

_ROUND_COLUMNS = ", ".join(Round._fields)


def _stored(answer: Answer) -> tuple[str, str]:
    return json.dumps(answer.cards), json.dumps(answer.written)


def _answer(cards: str, written: str) -> Answer:
    return Answer(tuple(json.loads(cards)), tuple(json.loads(written)))


# Rounds


async def _rounds(store: Executor, which: str, value: int) -> list[Round]:
    sql = f"SELECT {_ROUND_COLUMNS} FROM prompt_rounds WHERE {which} ORDER BY day DESC"  # noqa: S608
    return list(map(Round._make, await store.execute(sql, (value,))))


async def rounds_in(store: Executor, channel_id: int) -> list[Round]:
    return await _rounds(store, "channel_id = ?", channel_id)


async def rounds_on(store: Executor, guild_id: int) -> list[Round]:
    return await _rounds(store, "guild_id = ?", guild_id)


async def find_round(store: Executor, round_id: int) -> Round | None:
    return next(iter(await _rounds(store, "id = ?", round_id)), None)


async def add_round(store: Executor, round_: Round, cards: Sequence[PoolCard]) -> None:
    """Insert a round and its pool of cards. The database assigns the id, ignoring `round_.id`."""
    sql = """
        INSERT INTO prompt_rounds (guild_id, channel_id, day, seed, text, pick, adult, pool)
        VALUES (:guild_id, :channel_id, :day, :seed, :text, :pick, :adult, :pool)
    """
    await store.execute(sql, round_._asdict() | {"pool": json.dumps(cards)})


async def change_round(store: Executor, round_id: int, **changes: object) -> None:
    """Update a round's columns. Each keyword in `changes` is a column's name."""
    columns = ", ".join(f"{name} = :{name}" for name in changes)
    sql = f"UPDATE prompt_rounds SET {columns} WHERE id = :id"  # noqa: S608 - names in the code
    await store.execute(sql, changes | {"id": round_id})


async def note_post_keys(store: Executor, round_id: int, keys: set[int]) -> set[int]:
    """Store `keys`, the hashes of the texts about to be posted in a round's public message.

    Return them with those of earlier attempts to post it, since any attempt may have got through.
    """
    rows = await store.execute("SELECT post_keys FROM prompt_rounds WHERE id = ?", (round_id,))
    keys = keys.union(*(json.loads(stored) for (stored,) in rows))
    await change_round(store, round_id, post_keys=json.dumps(sorted(keys)))
    return keys


async def delete_round(store: Executor, round_id: int) -> None:
    """Delete a round with its players, entries and voters."""
    await store.execute("DELETE FROM prompt_rounds WHERE id = ?", (round_id,))


async def pool(store: Executor, round_id: int) -> list[PoolCard]:
    rows = await store.execute("SELECT pool FROM prompt_rounds WHERE id = ?", (round_id,))
    return [PoolCard(*card) for (cards,) in rows for card in json.loads(cards)]


async def save_pool(store: Executor, round_id: int, cards: Sequence[PoolCard]) -> None:
    await change_round(store, round_id, pool=json.dumps(cards))


# Players


def _player(row: Any) -> Player:
    round_id, person, user_id, name, number, cards, written, entry, taken_out, *days = row
    answer, played = _answer(cards, written), entry is not None
    return Player(round_id, person, user_id, name, number, answer, played, bool(taken_out), *days)


async def _players(store: Executor, which: str, *values: object) -> list[Player]:
    sql = f"SELECT * FROM prompt_players WHERE {which}"  # noqa: S608 - a literal of this module
    return list(map(_player, await store.execute(sql, values)))


async def players(store: Executor, round_id: int) -> list[Player]:
    return await _players(store, "round_id = ?", round_id)


async def authors(store: Executor, round_id: int, key: int) -> list[Player]:
    """Return the players who submitted the entry with this key. A computer's entry has none."""
    return await _players(store, "round_id = ? AND entry = ?", round_id, key)


async def find_player(store: Executor, round_id: int, person: int) -> Player | None:
    return next(iter(await _players(store, "round_id = ? AND person = ?", round_id, person)), None)


async def as_player(store: Executor, person: int, rounds: Iterable[Round]) -> dict[int, Player]:
    """Return one person's `Player` in each of these rounds that dealt them a hand, by round id.

    `person` is the keyed hash of their user id.
    """
    which = "person = ? AND round_id IN (SELECT value FROM json_each(?))"
    found = await _players(store, which, person, json.dumps([each.id for each in rounds]))
    return {player.round_id: player for player in found}


async def struck_on(store: Executor, channel_id: int, day: int) -> set[int]:
    """Return the keyed user id hashes of the people who had an answer in this channel struck
    (removed by a moderator) on `day`.
    """
    which = "struck_on = ? AND round_id IN (SELECT id FROM prompt_rounds WHERE channel_id = ?)"
    return {player.person for player in await _players(store, which, day, channel_id)}


async def save_players(store: Executor, *changed: Player) -> None:
    await store.execute_many(
        "INSERT OR REPLACE INTO prompt_players VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [
            (
                *(each.round_id, each.person, each.user_id, each.name, each.hand),
                *(*_stored(each.answer), each.answer.key if each.played else None),
                *(each.taken_out, each.struck_on, each.told_on),
            )
            for each in changed
        ],
    )


async def delete_unplayed(store: Executor, round_id: int) -> None:
    sql = "DELETE FROM prompt_players WHERE round_id = ? AND entry IS NULL AND NOT taken_out"
    await store.execute(sql, (round_id,))


# Entries


async def _entries(store: Executor, round_id: int, which: str, *values: object) -> list[Entry]:
    sql = f"SELECT * FROM prompt_entries WHERE round_id = ? {which}"  # noqa: S608 - as above
    rows = await store.execute(sql, (round_id, *values))
    return [Entry(_answer(cards, written), *counts) for _id, _key, cards, written, *counts in rows]


async def entries(store: Executor, round_id: int, skip: int = 0, most: int = -1) -> list[Entry]:
    """Return a round's entries by place, best first, skipping `skip` and returning up to `most`.

    Until the votes are counted, those that the most voters hid as rude come first.
    """
    which = "ORDER BY place, hidden DESC, key LIMIT ? OFFSET ?"
    return await _entries(store, round_id, which, most, skip)


async def entries_by_key(store: Executor, round_id: int, keys: Iterable[int]) -> dict[int, Entry]:
    which = "AND key IN (SELECT value FROM json_each(?))"
    found = await _entries(store, round_id, which, json.dumps(list(keys)))
    return {entry.key: entry for entry in found}


async def least_offered(
    store: Executor, round_id: int, count: int, but: Iterable[int], *, written: bool
) -> list[Entry]:
    """Return up to `count` of a round's entries (answers to vote on), least often offered first.

    Those whose key is in `but` are skipped. So are those with player-written cards, unless
    `written` is True.
    """
    which = """
        AND key NOT IN (SELECT value FROM json_each(?)) AND (? OR written = '[]')
        ORDER BY offered, lot LIMIT ?
    """
    return await _entries(store, round_id, which, json.dumps(list(but)), written, count)


async def save_entries(store: Executor, round_id: int, changed: Iterable[Entry]) -> None:
    await store.execute_many(
        "INSERT OR REPLACE INTO prompt_entries VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [(round_id, each.key, *_stored(each.answer), *each[1:]) for each in changed],
    )


async def delete_entries(store: Executor, round_id: int, unwanted: Iterable[Entry]) -> None:
    sql = "DELETE FROM prompt_entries WHERE round_id = ? AND key = ?"
    await store.execute_many(sql, [(round_id, each.key) for each in unwanted])


# Voters


async def voter(store: Executor, round_id: int, person: int) -> Voter:
    sql = "SELECT screens FROM prompt_voters WHERE round_id = ? AND person = ?"
    for (stored,) in await store.execute(sql, (round_id, person)):
        screens, finished, hidden = json.loads(stored)
        return Voter(tuple(map(tuple, screens)), finished, tuple(hidden))
    return Voter()


async def save_voter(store: Executor, round_id: int, person: int, changed: Voter) -> None:
    sql = "INSERT OR REPLACE INTO prompt_voters VALUES (?, ?, ?)"
    await store.execute(sql, (round_id, person, json.dumps(changed)))


async def delete_voters(store: Executor, round_id: int) -> None:
    await store.execute("DELETE FROM prompt_voters WHERE round_id = ?", (round_id,))
