"""Proposals, such as to stop or kick. They take agreement, so nobody can dodge a loss alone."""

from dataclasses import replace

from bot.errors import RefusalError
from bot.games.types import IllegalMoveError, O, S
from bot.i18n import _
from bot.tables import absence
from bot.tables.rights import require_dealt, require_seat
from bot.tables.table import Ending, Person, Proposal, Table

FINISH = "finish"
ABANDON = "abandon"
KICK = "kick"


def needed(table: Table[O, S]) -> int:
    return len(table.present) // 2 + 1


def support(table: Table[O, S], proposal: Proposal) -> int:
    return len(set(proposal.backers) & set(table.present))


def find(table: Table[O, S], kind: str, target: int = 0) -> Proposal | None:
    return next((m for m in table.proposals if (m.kind, m.target) == (kind, target)), None)


def decides_alone(table: Table[O, S], person: Person) -> bool:
    return person.moderates or (table.state is None and person.id == table.host)


def _is_enacted_at_once(table: Table[O, S], person: Person, kind: str) -> bool:
    return decides_alone(table, person) and kind not in table.game.always_asked


def would_ask(table: Table[O, S], person: Person, kind: str, target: int = 0) -> bool:
    """Whether making this proposal would put a new question to the table."""
    is_new = find(table, kind, target) is None
    return is_new and needed(table) > 1 and not _is_enacted_at_once(table, person, kind)


def propose(table: Table[O, S], person: Person, kind: str, target: int = 0) -> Table[O, S]:
    """Make a proposal, or back it if it has been made."""
    proposal = find(table, kind, target) or Proposal(kind, target, table.status.round)
    alone = _is_enacted_at_once(table, person, kind)
    if not alone:
        require_seat(table, person)
    # This also refuses what could not be done if it were agreed.
    enacted = _enact(table, replace(proposal, backers=(person.id,)))
    if alone:
        return enacted
    backers = (*proposal.backers, person.id)
    opponents = tuple(user for user in proposal.opponents if user != person.id)
    return _with(table, replace(proposal, backers=backers, opponents=opponents))


def _require_open(table: Table[O, S], kind: str, target: int) -> Proposal:
    proposal = find(table, kind, target)
    if proposal is None:
        raise RefusalError(_("That question has been settled."))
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
    """Enact what has a majority. Drop what cannot get one, or has stood through two rounds."""
    for proposal in table.proposals:
        try:
            enacted = _enact(table, proposal)
        except (RefusalError, IllegalMoveError):
            return resolve(_without(table, proposal))
        if support(table, proposal) >= needed(table):
            return enacted if enacted.ending else resolve(enacted)
        hopeless = len(set(table.present) - set(proposal.opponents)) < needed(table)
        if hopeless or not proposal.backers or table.status.round > proposal.round + 1:
            return resolve(_without(table, proposal))
    return table


def _without(table: Table[O, S], proposal: Proposal) -> Table[O, S]:
    old = find(table, proposal.kind, proposal.target)
    return replace(table, proposals=tuple(other for other in table.proposals if other is not old))


def _with(table: Table[O, S], proposal: Proposal) -> Table[O, S]:
    """The table with this proposal, which then lists only its players, and each of them once."""
    backers, opponents = (
        tuple(user for user in dict.fromkeys(users) if user in table.people)
        for users in (proposal.backers, proposal.opponents)
    )
    proposal = replace(proposal, backers=backers, opponents=opponents)
    return replace(table, proposals=(*_without(table, proposal).proposals, proposal))


def _enact(table: Table[O, S], proposal: Proposal) -> Table[O, S]:
    table = _without(table, proposal)
    if proposal.kind == ABANDON:
        return replace(table, ending=Ending.ABANDONED, stopped_by=proposal.backers)
    if proposal.kind == KICK:
        seat = table.people.get(proposal.target)  # A leaver's too, or leaving would dodge a kick.
        if seat is None or proposal.target in table.kicked:
            raise RefusalError(_("That person is not in this game. Pick one of the players."))
        table = replace(table.without_writing_of(seat), kicked=(*table.kicked, proposal.target))
        return absence.remove(table, seat)
    state = require_dealt(table)
    if proposal.kind == FINISH:
        state = table.game.finish(state)
        return replace(table, state=state, finished_early=True, stopped_by=proposal.backers)
    return replace(table, state=table.game.enact(state, proposal.kind))
