"""The `Kind` of table used for a challenge, and the rules for accepting or declining it."""

from dataclasses import dataclass

from bot.challenges import queries
from bot.errors import RefusalError
from bot.games.types import O, S
from bot.i18n import _
from bot.tables import endings
from bot.tables.kinds import Kind
from bot.tables.rights import require_lobby
from bot.tables.saving import Write
from bot.tables.table import AnyTable, Ending, Person, Table


def between_two_text(game: str) -> str:
    """Return the refusal for someone who is not one of a challenge's two players."""
    text = _("That challenge is for two other people. Make your own with `/{game} challenge`.")
    return text.format(game=game)


@dataclass(frozen=True)
class Challenge(Kind):
    """A table whose second seat is reserved for one friend. The game starts when they join."""

    friend: int
    wins: tuple[int, int]
    """How many earlier challenges between the two people each has won: `(host, friend)`."""

    name = "challenge"
    is_replaceable = False
    deals_on_join = True

    def join_refusal(self, user_id: int, game: str) -> str | None:
        return None if user_id == self.friend else between_two_text(game)

    def invited_refusal(self) -> str:
        return _("The challenge is waiting for you. Tap **Join** or **Decline** on it.")

    def deal_refusal(self) -> str:
        return _("The cards are dealt as soon as the challenge is accepted.")

    def pace_refusal(self) -> str:
        return _("A challenge always has two days for each move.")

    def depends_on(self, user_id: int) -> bool:
        return user_id == self.friend


def decline(table: Table[O, S], person: Person) -> Table[O, S]:
    """End an unaccepted challenge, because the friend declines it or the host withdraws it."""
    require_lobby(table)
    if isinstance(table.kind, Challenge) and person.id == table.kind.friend:
        return endings.end(table, Ending.DECLINED)
    if person.id != table.host:
        raise RefusalError(between_two_text(table.game.name))
    return endings.end(table, Ending.ABANDONED, (person.id,))


def record(before: AnyTable | None, table: AnyTable) -> Write | None:
    """If this change accepts a challenge, return a database write, and otherwise None.

    The write deletes the stored unaccepted challenges between the two people, which limit how often
    each may challenge.
    """
    was_dealt_now = before is not None and before.state is None and table.state is not None
    if not (isinstance(table.kind, Challenge) and was_dealt_now):
        return None
    return lambda store: queries.note_accepted(store, *table.people)
