"""Advancing a channel's daily rounds at midnight.

The round that was taking votes is counted, and the round that was taking answers moves on to
voting.
"""

from collections.abc import Sequence

from bot.daily_prompt import queries, rules, scores
from bot.daily_prompt.model import Entry, Player, Round, Rounds, ServerRules
from bot.games.decks import Heard
from bot.scores import highlights
from bot.scores.highlights import Highlight
from bot.store import heard_cards
from bot.store.database import Executor
from bot.tables.seating import COMPUTER_NAMES

KEPT_DAYS = 7
"""How many days a round is kept after its votes are counted, so players can see their results."""
AUTHORS_LISTED = 3
"""The most authors of one winning answer that `/scores best` lists. All of them get the win."""
COMPUTER_NAME = COMPUTER_NAMES[0]


def _today(rounds: Sequence[Round], day: int) -> int:
    return max([day, *(each.counted_on or each.closed_on or each.day for each in rounds)])


def _is_due(round_: Round, today: int) -> bool:
    """True if a daily round is due to advance by `today`.

    An open round stops taking answers the next day, and its votes are counted the day after it
    stopped. It is deleted `KEPT_DAYS` after the count.
    """
    if round_.counted_on:
        return round_.counted_on + KEPT_DAYS <= today
    return (round_.closed_on or round_.day) < today


def if_up_to_date(rounds: Sequence[Round], day: int) -> Rounds | None:
    """Return a channel's daily rounds as a `Rounds`, if none is due to be closed, counted or
    deleted by `day`. Otherwise return None, and the caller must use `advance`.
    """
    today = _today(rounds, day)
    return None if any(_is_due(each, today) for each in rounds) else Rounds(tuple(rounds), today)


async def advance(store: Executor, channel_id: int, day: int, allowed: ServerRules) -> Rounds:
    """Advance a channel's rounds to `day`, and return them. No new round is opened.

    Each round advances only one stage however many days have passed, so answers always get a vote.
    """
    rounds = await queries.rounds_in(store, channel_id)
    today, missed = _today(rounds, day), range(0)
    for each in (each for each in rounds if _is_due(each, today)):
        if each.closed_on is None:
            await _close(store, each, today, allowed)
            missed = range(each.day, today) if each.day < today - 1 else missed
        elif each.counted_on is None:
            await _count(store, each, today, allowed)
        else:
            await queries.delete_round(store, each.id)
    return Rounds(tuple(await queries.rounds_in(store, channel_id)), today, missed)


async def _close(store: Executor, round_: Round, today: int, allowed: ServerRules) -> None:
    """Close a daily round to answers, and make those that moderation allows ready for voting.

    If there are no such answers, delete the round.
    """
    answers, refused = [], []
    for player in await queries.players(store, round_.id):
        is_barred = player.answer.written and allowed.is_barred(player.person)
        if player.played and (is_barred or not allowed.allow(round_, player.answer)):
            refused.append(rules.without_answer(player))
        elif player.played:
            answers.append(player.answer)
    if not answers:
        await queries.delete_round(store, round_.id)
        return
    pool = await queries.pool(store, round_.id)
    entries = rules.entries(round_, answers, rules.computer_answers(round_, pool, allowed.removed))
    await queries.save_players(store, *refused)
    await queries.delete_unplayed(store, round_.id)
    await queries.save_entries(store, round_.id, entries)
    await queries.save_pool(store, round_.id, ())
    await queries.change_round(store, round_.id, closed_on=today)
    await heard_cards.note_heard(store, round_.guild_id, _dealt_cards(entries))


def _dealt_cards(entries: list[Entry]) -> list[Heard]:
    """Return the deck cards in these answers, which the server records so as to deal others first.

    Player-written cards are omitted. The rest are sorted by text, so that the order does not reveal
    authors.
    """
    cards = {card for each in entries for card in each.answer.cards}
    written = {card for each in entries for card in each.answer.written}
    return [Heard(card) for card in sorted(cards - written)]


async def _count(store: Executor, round_: Round, today: int, allowed: ServerRules) -> None:
    """Rank the round's answers that moderation still allows, and record any winner of the vote."""
    stored = await queries.entries(store, round_.id)
    void = await _void_barred(store, round_, allowed)
    counting = (each._replace(shown=0, won=0) if each.key in void else each for each in stored)
    entries = rules.ranked(each for each in counting if allowed.allow(round_, each.answer))
    await queries.delete_entries(store, round_.id, stored)
    await queries.save_entries(store, round_.id, entries)
    await queries.delete_voters(store, round_.id)
    await queries.change_round(store, round_.id, counted_on=today)
    if entries and entries[0].won:
        await queries.change_round(store, round_.id, entry_count=len(entries))
        await heard_cards.note_heard(store, round_.guild_id, rules.card_credits(entries))
        await _record_win(store, round_, entries[0])


async def _void_barred(store: Executor, round_: Round, allowed: ServerRules) -> set[int]:
    """Disqualify the player-written answers whose authors were all barred from writing, or had a
    text removed by a moderator, during the vote. Return those answers' keys.

    They lose their votes but stay listed, because if they vanished a moderator could tell that they
    share an author with the removed text.
    """
    struck = await queries.struck_on(store, round_.channel_id, round_.closed_on or 0)
    played = {player for player in await queries.players(store, round_.id) if player.played}
    barred = {
        player
        for player in played
        if player.answer.written and (player.person in struck or allowed.is_barred(player.person))
    }
    void = {each.answer.key for each in barred} - {each.answer.key for each in played - barred}
    marked = (each._replace(taken_out=True) for each in barred if each.answer.key in void)
    await queries.save_players(store, *marked)
    return void


async def authors_of(store: Executor, round_: Round, entry: Entry) -> list[Player]:
    """Return an entry's authors with their latest names.

    Those whose exact wording it uses come first.
    """
    authors = []
    for author in await queries.authors(store, round_.id, entry.key):
        score = await scores.find(store, round_.guild_id, author.user_id)
        authors.append(author._replace(name=score.name) if score else author)
    return sorted(authors, key=lambda author: (author.answer != entry.answer, author.name))


async def _record_win(store: Executor, round_: Round, entry: Entry) -> None:
    """Give the winning answer's authors a win, and add the answer to `/scores best`.

    Its player-written cards become suggestions for the server's deck.
    """
    authors, (cards, written) = await authors_of(store, round_, entry), entry.answer
    guild_id, channel_id, adult = round_.guild_id, round_.channel_id, round_.adult
    await scores.note_wins(store, guild_id, (author.user_id for author in authors))
    sentence = Highlight(
        *(guild_id, 0, f"daily-{round_.id}", None, COMPUTER_NAME, adult),
        *(round_.text, cards, entry.won, channel_id, written),
    )
    named = [sentence._replace(user_id=each.user_id, name=each.name) for each in authors]
    listed = named[:AUTHORS_LISTED] or [sentence]
    await highlights.keep(store, listed)
    await highlights.suggest_written(store, listed[0])
