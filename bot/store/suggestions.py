"""Storing suggestions: cards that members have proposed, which wait for a manager's approval."""

from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

from bot.decks.model import BLANK, Prompt, Symbol, text_of
from bot.decks.removed import Removed, key_of
from bot.store.database import Executor

MOST_A_MEMBER = 10
MOST_A_SERVER = 200


class Suggestion(NamedTuple):
    guild_id: int
    channel_id: int | None
    """The id of the channel where the card was typed, or 0 or None if that is unknown.

    Only suggestions stored by an earlier release lack it. There, 0 means that the card was typed in
    a game, and None that it came from `/decks add`.
    """
    user_id: int
    card: Prompt | str
    adult: bool = False
    """True if the card was typed in an age-restricted channel."""
    won: bool = False
    """True if it was suggested because it won a round as a written card."""
    id: int = 0

    @property
    def text(self) -> str:
        return text_of(self.card)


class Obstacle(Enum):
    """Why a suggestion was not stored."""

    WAITING = auto()
    MEMBER_FULL = auto()
    SERVER_FULL = auto()


def _columns(card: Prompt | str) -> tuple[str, bool, int | None, Symbol | None]:
    if isinstance(card, Prompt):
        return card.text, True, card.pick, card.symbol
    return card, False, None, None


def _card(text: str, is_prompt: int, pick: int | None, symbol: str | None) -> Prompt | str:
    if not is_prompt:
        return text
    return Prompt(text, pick or text.count(BLANK) or 1, Symbol(symbol) if symbol else None)


async def add(transaction: Executor, suggestion: Suggestion) -> Obstacle | None:
    """Store a suggestion and return None, or return the reason why it cannot be stored."""
    card = key_of(suggestion.text)
    [(everyones, theirs, same)] = await transaction.execute(
        "SELECT count(*), total(user_id = ?), total(card = ?) FROM suggestions WHERE guild_id = ?",
        (suggestion.user_id, card, suggestion.guild_id),
    )
    if same:
        return Obstacle.WAITING
    if theirs >= MOST_A_MEMBER:
        return Obstacle.MEMBER_FULL
    if everyones >= MOST_A_SERVER:
        return Obstacle.SERVER_FULL
    sql = """
        INSERT INTO suggestions
            (guild_id, channel_id, user_id, text, is_prompt, pick, symbol, adult, won, card)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
    """
    values = (*suggestion[:3], *_columns(suggestion.card), suggestion.adult, suggestion.won, card)
    await transaction.execute(sql, values)
    return None


async def waiting(store: Executor, guild_id: int) -> list[Suggestion]:
    """A server's suggestions, the oldest first."""
    rows = await store.execute(
        """
        SELECT guild_id, channel_id, user_id, text, is_prompt, pick, symbol, adult, won, id
        FROM suggestions WHERE guild_id = ? ORDER BY id
        """,
        (guild_id,),
    )
    return [
        Suggestion(guild, channel, user, _card(*card), adult, won, number)
        for guild, channel, user, *card, adult, won, number in rows
    ]


async def reword(store: Executor, suggestion: Suggestion) -> None:
    """Store a suggestion's edited card.

    The hash of its original text is kept, so removing that text still deletes the suggestion.
    """
    sql = "UPDATE suggestions SET text = ?, is_prompt = ?, pick = ?, symbol = ? WHERE id = ?"
    await store.execute(sql, (*_columns(suggestion.card), suggestion.id))


async def delete(store: Executor, suggestion_id: int) -> None:
    await store.execute("DELETE FROM suggestions WHERE id = ?", (suggestion_id,))


async def delete_by_text(store: Executor, guild_id: int, texts: Iterable[str]) -> None:
    sql = "DELETE FROM suggestions WHERE guild_id = ? AND card = ?"
    await store.execute_many(sql, [(guild_id, key_of(text)) for text in texts])


async def delete_removed(store: Executor, guild_id: int, removed: Removed) -> None:
    """Delete the server's suggestions whose text a moderator has removed, as listed in `removed`.

    An edited suggestion is also deleted if its original text was removed.
    """
    sql = "SELECT id, card, text FROM suggestions WHERE guild_id = ?"
    for suggestion_id, card, text in await store.execute(sql, (guild_id,)):
        if card in removed.keys or removed.has(text):
            await delete(store, suggestion_id)


async def delete_all(store: Executor, guild_id: int) -> None:
    await store.execute("DELETE FROM suggestions WHERE guild_id = ?", (guild_id,))
