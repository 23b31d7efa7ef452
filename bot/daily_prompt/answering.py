"""Opening a daily round, dealing a person their hand, and submitting their answer."""

from collections.abc import Sequence

from bot.daily_prompt import queries, rules, schedule, scores
from bot.daily_prompt.model import Player, PoolCard, Round
from bot.days import Calendar
from bot.decks.removed import Removed
from bot.games.decks import Heard
from bot.store import heard_cards
from bot.store.database import Executor
from bot.tables.table import Person


async def open_round(
    store: Executor, round_: Round, pool: Sequence[PoolCard], calendar: Calendar
) -> None:
    """Store a channel's new daily round, with `pool` as the cards that its hands are dealt from.

    If the channel already has a round for that day or a later one, store nothing, unless its latest
    round is open and its prompt was withdrawn. That round then gets this prompt and `pool`.
    """
    stored = await queries.rounds_in(store, round_.channel_id)
    if not stored or stored[0].day < round_.day:
        midnight = calendar.start_of(round_.day + 1)
        await schedule.schedule_by(store, round_.guild_id, round_.channel_id, midnight)
        await queries.add_round(store, round_, pool)
    elif not (stored[0].text or stored[0].closed_on):
        prompt = {"text": round_.text, "pick": round_.pick, "adult": round_.adult}
        await queries.change_round(store, stored[0].id, **prompt)
        await queries.save_pool(store, stored[0].id, pool)
    else:
        return
    await heard_cards.note_heard(store, round_.guild_id, [Heard(round_.text)])


async def seat(
    store: Executor, round_: Round, person: Person, removed: Removed
) -> tuple[Player, list[str]]:
    """Return a person's `Player` in an open round, and the texts of the cards in their hand.

    The first call stores the player and deals the hand. Cards in `removed` are replaced by others.
    """
    known = await queries.find_player(store, round_.id, person.hash)
    player = known or Player(round_.id, person.hash, person.id, person.name, round_.hands_dealt)
    pool = await queries.pool(store, round_.id)
    hand = [card.text for card in rules.hand(round_, pool, player.hand, removed)]
    if known is None:
        await queries.save_players(store, player)
        await queries.change_round(store, round_.id, hands_dealt=player.hand + 1)
        await heard_cards.note_heard(store, round_.guild_id, list(map(Heard, sorted(hand))))
    return player._replace(user_id=person.id, name=person.name), hand


async def play(
    store: Executor, round_: Round, player: Player, calendar: Calendar, now: float
) -> None:
    """Submit a player's answer and extend their streak.

    The round's first answer also schedules the channel's daily post, if it has not been sent.
    """
    guild_id = round_.guild_id
    await queries.save_players(store, player._replace(played=True))
    await scores.note_answer(
        store, guild_id, player.user_id, player.name, round_.day, calendar.excused
    )
    if not round_.answered:
        await queries.change_round(store, round_.id, answered=True)
        await schedule.schedule_by(store, guild_id, round_.channel_id, now)
