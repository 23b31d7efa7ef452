"""Proposals: actions that need a majority of the players, such as stopping or kicking.

They need agreement so that nobody can avoid a loss on their own.
"""

from dataclasses import replace

from bot.errors import RefusalError
from bot.games.types import IllegalMoveError, O, S
from bot.i18n import _
from bot.scores.career import placing
from bot.tables import absence, endings, outcomes, pausing
from bot.tables.rights import require_dealt, require_seat
from bot.tables.table import Ending, Pace, Person, Proposal, Table
from bot.text import escape_name

FINISH = "finish"
ABANDON = "abandon"
KICK = "kick"
FREE_PAUSES = 2
"""How many times a player can pause in one turn or phase and keep their vote on ending the game."""


def repeated_pauser(table: Table[O, S]) -> int | None:
    """The id of the player who has the game paused, if they are stalling, or else None.

    Stalling is pausing more than `FREE_PAUSES` times in one turn or phase. The other players may
    then end the game without that player's agreement.
    """
    user_id, pauses = table.paused_by, table.latest_pauses
    is_stalling = pauses and pauses.count > FREE_PAUSES and pauses.wait_key == table.status.wait_key
    return user_id if is_stalling and user_id in table.present and len(table.present) > 1 else None


def _voters(table: Table[O, S], kind: str) -> set[int]:
    left_out = repeated_pauser(table) if kind in {FINISH, ABANDON} else None
    return {user_id for user_id in table.present if user_id != left_out}


def needed(table: Table[O, S], kind: str) -> int:
    """How many yes votes a proposal needs: a majority of the players who may vote on it.

    `kind` is what is proposed, such as `KICK` or `ABANDON`.
    """
    return len(_voters(table, kind)) // 2 + 1


def support(table: Table[O, S], proposal: Proposal) -> int:
    """How many players have voted for the proposal, counting only those who may vote on it now."""
    return len(set(proposal.backers) & _voters(table, proposal.kind))


def lone_refusal(table: Table[O, S], kind: str, target: int = 0) -> str | None:
    """The error text if the only active person would abandon or kick to avoid a loss, or else None.

    All other people are then away or have left. `ABANDON` is refused if any of them who was not
    kicked is ahead, and `KICK` if the user with the id `target` is ahead.
    """
    if kind not in {ABANDON, KICK} or len(table.present) != 1 or table.state is None:
        return None
    if not (standings := outcomes.standings_if_finished(table)):
        return None
    places = {
        user_id: placing(standings[seat])
        for user_id, seat in table.people.items()
        if user_id not in table.kicked
    }
    for user_id, place in places.items():
        if place < places[table.present[0]] and target in {0, user_id}:
            text = _("{name} is ahead of you, so you cannot do that alone.")
            return text.format(name=escape_name(table.players[table.people[user_id]].name))
    return None


def find(table: Table[O, S], kind: str, target: int = 0) -> Proposal | None:
    return next((m for m in table.proposals if (m.kind, m.target) == (kind, target)), None)


def _is_enacted_at_once(table: Table[O, S], person: Person, kind: str) -> bool:
    owns_lobby = table.state is None and person.id == table.host and not table.kind.has_shared_lobby
    return (person.moderates or owns_lobby) and kind not in table.game.ending_proposals


def needs_agreement(table: Table[O, S], person: Person, kind: str) -> bool:
    """True if the person needs other players' votes for the action `kind`, such as `KICK`."""
    return _voters(table, kind) != {person.id} and not _is_enacted_at_once(table, person, kind)


def would_ask(table: Table[O, S], person: Person, kind: str, target: int = 0) -> bool:
    """True if proposing the action `kind` would open a new vote among the other players.

    False if that vote is already open, or none is needed. `target` is the user id for a kick.
    """
    return find(table, kind, target) is None and needs_agreement(table, person, kind)


def propose(table: Table[O, S], person: Person, kind: str, target: int = 0) -> Table[O, S]:
    """Make a proposal, or add the person's agreement if the same proposal is already open."""
    proposal = find(table, kind, target) or Proposal(kind, target, table.status.round)
    alone = _is_enacted_at_once(table, person, kind)
    if not alone:
        require_seat(table, person)
        if kind == ABANDON and table.kind.has_shared_lobby:
            text = _("This lobby is for everyone, so only a moderator can stop it. You can leave.")
            raise RefusalError(text)
        if refusal := lone_refusal(table, kind, target):
            raise RefusalError(refusal)
    # Trying it out also refuses a proposal that could not be carried out if agreed.
    enacted = _enact(table, replace(proposal, backers=(person.id,)))
    if alone:
        return enacted
    backers = (*proposal.backers, person.id)
    opponents = tuple(user for user in proposal.opponents if user != person.id)
    return _with(table, replace(proposal, backers=backers, opponents=opponents))


def may_propose(table: Table[O, S], person: Person, kind: str) -> bool:
    try:
        propose(table, person, kind)
    except (RefusalError, IllegalMoveError):
        return False
    return True


def change_pace(table: Table[O, S], person: Person, pace: Pace) -> Table[O, S]:
    """Change the time allowed for a move, or propose that if another player has already moved.

    Without a vote, a host could make a sleeping player forfeit, or drag a lost game out for weeks.
    """
    if pace is table.pace:
        return pausing.with_pace(table, pace)
    if any(each.first_steps for each in table.players if each.user_id != person.id):
        return propose(table, person, pace.value)
    return pausing.with_pace(table.with_others_excused(person.id), pace)


def _require_open(table: Table[O, S], kind: str, target: int) -> Proposal:
    proposal = find(table, kind, target)
    if proposal is None:
        raise RefusalError(_("That has already been decided."))
    return proposal


def agree(table: Table[O, S], person: Person, kind: str, target: int) -> Table[O, S]:
    _require_open(table, kind, target)
    return propose(table, person, kind, target)


def oppose(table: Table[O, S], person: Person, kind: str, target: int) -> Table[O, S]:
    proposal = _require_open(table, kind, target)
    require_seat(table, person)
    backers = tuple(user for user in proposal.backers if user != person.id)
    return _with(
        table, replace(proposal, backers=backers, opponents=(*proposal.opponents, person.id))
    )


def resolve(table: Table[O, S]) -> Table[O, S]:
    """Carry out each proposal (such as to kick or to stop) that a majority has voted for.

    Drop any that can no longer pass, or is still open two game rounds after it was made.
    """
    for proposal in table.proposals:
        try:
            enacted = _enact(table, proposal)
        except (RefusalError, IllegalMoveError):
            return resolve(_without(table, proposal))
        kind = proposal.kind
        if lone_refusal(table, kind, proposal.target):
            return resolve(_without(table, proposal))
        if support(table, proposal) >= needed(table, kind):
            return enacted if enacted.ending else resolve(enacted)
        hopeless = len(_voters(table, kind) - set(proposal.opponents)) < needed(table, kind)
        if hopeless or not proposal.backers or table.status.round > proposal.round + 1:
            return resolve(_without(table, proposal))
    return table


def _without(table: Table[O, S], proposal: Proposal) -> Table[O, S]:
    old = find(table, proposal.kind, proposal.target)
    return replace(table, proposals=tuple(other for other in table.proposals if other is not old))


def _with(table: Table[O, S], proposal: Proposal) -> Table[O, S]:
    """Return the table with this proposal added, or replacing its earlier version.

    Duplicates and non-players are dropped from its lists of backers and opponents.
    """
    backers, opponents = (
        tuple(user for user in dict.fromkeys(users) if user in table.people)
        for users in (proposal.backers, proposal.opponents)
    )
    proposal = replace(proposal, backers=backers, opponents=opponents)
    return replace(table, proposals=(*_without(table, proposal).proposals, proposal))


def _enact(table: Table[O, S], proposal: Proposal) -> Table[O, S]:
    table = _without(table, proposal)
    if proposal.kind == ABANDON:
        return endings.end(table, Ending.ABANDONED, proposal.backers)
    if proposal.kind == KICK:
        # Includes players who have left, or leaving would avoid a kick.
        seat = table.people.get(proposal.target)
        if seat is None or proposal.target in table.kicked:
            raise RefusalError(_("That person is not in this game. Pick one of the players."))
        return absence.remove(
            table.without_unread_texts_of(seat).with_kicked(proposal.target), seat
        )
    state = require_dealt(table)
    if proposal.kind in set(Pace):
        return pausing.with_pace(table, Pace(proposal.kind))
    if proposal.kind == FINISH:
        return endings.finish_now(table, proposal.backers)
    if proposal.kind in table.game.ending_proposals and table.is_short_handed:
        return endings.end(table, Ending.DESERTED, proposal.backers)
    return replace(table, state=table.game.enact(state, proposal.kind))
