"""What takes agreement, so that nobody can dodge a loss alone: stopping, kicking, and the like."""

from dataclasses import replace

from bot.games.types import IllegalMoveError
from bot.i18n import _
from bot.tables import absence
from bot.tables.rights import require_dealt, require_seat
from bot.tables.table import AnyTable, Ending, Motion, Person, RefusalError

FINISH = "finish"
ABANDON = "abandon"
KICK = "kick"


def needed(table: AnyTable) -> int:
    return len(table.present) // 2 + 1


def support(table: AnyTable, motion: Motion) -> int:
    return len(set(motion.backers) & set(table.present))


def find(table: AnyTable, kind: str, target: int = 0) -> Motion | None:
    return next((m for m in table.motions if (m.kind, m.target) == (kind, target)), None)


def decides_alone(table: AnyTable, person: Person) -> bool:
    return person.moderates or (table.state is None and person.id == table.host)


def propose(table: AnyTable, person: Person, kind: str, target: int = 0) -> AnyTable:
    """Put a motion, or back it if it has been put."""
    motion = find(table, kind, target) or Motion(kind, target, table.status.chapter)
    if not decides_alone(table, person):
        require_seat(table, person)
    carried = _carry(table, motion)  # Also refuses what could not be done if it were agreed.
    if decides_alone(table, person):
        return carried
    backers = tuple(dict.fromkeys((*motion.backers, person.id)))
    opponents = tuple(user for user in motion.opponents if user != person.id)
    return _with(table, replace(motion, backers=backers, opponents=opponents))


def _standing(table: AnyTable, kind: str, target: int) -> Motion:
    motion = find(table, kind, target)
    if motion is None:
        raise RefusalError(_("That question has been settled."))
    return motion


def agree(table: AnyTable, person: Person, kind: str, target: int) -> AnyTable:
    _standing(table, kind, target)
    return propose(table, person, kind, target)


def oppose(table: AnyTable, person: Person, kind: str, target: int) -> AnyTable:
    motion = _standing(table, kind, target)
    require_seat(table, person)
    backers = tuple(user for user in motion.backers if user != person.id)
    return _with(table, replace(motion, backers=backers, opponents=(*motion.opponents, person.id)))


def settle(table: AnyTable) -> AnyTable:
    """Carry what has a majority. Drop what cannot get one, or has stood through two rounds."""
    for motion in table.motions:
        try:
            carried = _carry(table, motion)
        except (RefusalError, IllegalMoveError):
            return settle(_without(table, motion))
        if support(table, motion) >= needed(table):
            return carried if carried.ending else settle(carried)
        hopeless = len(set(table.present) - set(motion.opponents)) < needed(table)
        if hopeless or not motion.backers or table.status.chapter > motion.chapter + 1:
            return settle(_without(table, motion))
    return table


def _without(table: AnyTable, motion: Motion) -> AnyTable:
    old = find(table, motion.kind, motion.target)
    return replace(table, motions=tuple(other for other in table.motions if other is not old))


def _with(table: AnyTable, motion: Motion) -> AnyTable:
    return replace(table, motions=(*_without(table, motion).motions, motion))


def _carry(table: AnyTable, motion: Motion) -> AnyTable:
    table = _without(table, motion)
    if motion.kind == ABANDON:
        return replace(table, ending=Ending.ABANDONED)
    if motion.kind == KICK:
        seat = table.people.get(motion.target)  # A leaver's too, or leaving would dodge a kick.
        if seat is None or motion.target in table.kicked:
            raise RefusalError(_("That person is not in this game. Pick one of the players."))
        return absence.remove(replace(table, kicked=(*table.kicked, motion.target)), seat)
    require_dealt(table)
    if motion.kind == FINISH:
        return replace(table, state=table.game.finish(table.state), finished_early=True)
    return replace(table, state=table.game.carry(table.state, motion.kind))
