"""One person's voting in a daily round: getting a ballot, picking an entry, and hiding an entry."""

from typing import NamedTuple

from bot.daily_prompt import queries, rules
from bot.daily_prompt.model import Entry, Round, ServerRules, Voter
from bot.store.database import Executor


class Ballot(NamedTuple):
    """One screen of entries, from which a voter picks the funniest."""

    round: Round
    number: int
    keys: tuple[int, ...]
    """The keys of all the ballot's entries, in display order (A, B, C, D)."""
    entries: dict[int, Entry]
    """The entries that can still be picked, by key. The rest have been hidden or removed."""
    hidden: tuple[int, ...]


async def _open_ballot(
    store: Executor, round_: Round, voter: Voter, allowed: ServerRules
) -> Ballot | None:
    """Return the voter's unfinished ballot, or None if there is none or nothing on it can be
    picked.
    """
    keys = (key for key in voter.open_screen if key not in voter.hidden)
    found = await queries.entries_by_key(store, round_.id, keys)
    entries = {key: each for key, each in found.items() if allowed.allow(round_, each.answer)}
    if not entries:
        return None
    return Ballot(round_, len(voter.screens), voter.open_screen, entries, voter.hidden)


async def next_ballot(
    store: Executor, round_: Round, person: int, allowed: ServerRules
) -> Ballot | None:
    """Return the person's unfinished ballot, or else a new one, or None if they get no more.

    Each ballot is stored, so that nobody can keep asking until a friend's answer comes up.
    """
    voter = await queries.voter(store, round_.id, person)
    if ballot := await _open_ballot(store, round_, voter, allowed):
        return ballot
    player = await queries.find_player(store, round_.id, person)
    left_out = [player.answer.key] if player and player.played else []
    left_out += (key for screen in voter.screens for key in screen)
    entries = await queries.least_offered(
        store, round_.id, rules.SCREEN_SIZE, left_out, written=allowed.typing
    )
    if not rules.is_worth_a_screen(len(entries), len(voter.screens)):
        return None
    entries = [_offered(round_, entry) for entry in entries]
    screen = tuple(entry.key for entry in sorted(entries, key=lambda entry: entry.lot))
    voter = voter._replace(screens=(*voter.screens, screen), finished=len(voter.screens))
    await queries.save_entries(store, round_.id, entries)
    await queries.save_voter(store, round_.id, person, voter)
    return await _open_ballot(store, round_, voter, allowed)


def _offered(round_: Round, entry: Entry) -> Entry:
    offered = entry.offered + 1
    return entry._replace(offered=offered, lot=rules.lot(round_, entry.key, offered))


async def vote(store: Executor, round_: Round, person: int, key: int, allowed: ServerRules) -> None:
    """Record a vote for the entry `key`. Do nothing unless it is on the person's current ballot."""
    voter = await queries.voter(store, round_.id, person)
    if (ballot := await _open_ballot(store, round_, voter, allowed)) and key in ballot.entries:
        judged = (
            entry._replace(shown=entry.shown + 1, won=entry.won + (1 if entry.key == key else 0))
            for entry in ballot.entries.values()
        )
        await queries.save_entries(store, round_.id, judged)
        await queries.save_voter(store, round_.id, person, voter._replace(finished=ballot.number))


async def hide(store: Executor, round_: Round, person: int, key: int, allowed: ServerRules) -> None:
    """Hide the entry `key` from this person only, and count that as a loss for the entry.

    Do nothing unless the entry is on their current ballot.
    """
    voter = await queries.voter(store, round_.id, person)
    if (ballot := await _open_ballot(store, round_, voter, allowed)) and key in ballot.entries:
        entry = ballot.entries[key]
        entry = entry._replace(shown=entry.shown + 1, hidden=entry.hidden + 1)
        await queries.save_entries(store, round_.id, [entry])
        voter = voter._replace(hidden=(*voter.hidden, key))
        await queries.save_voter(store, round_.id, person, voter)
