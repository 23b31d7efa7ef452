"""Checks of who may do what at a table, and when. Each refusal says what to do instead."""

from bot.errors import RefusalError
from bot.games.types import O, S
from bot.i18n import _
from bot.tables.table import NO_HOST, AnyTable, Person, Table
from bot.text import countdown, escape_name


class NoSeatError(RefusalError):
    """A refusal because the user has no seat.

    It carries the table, so the reply can offer **Join**.
    """

    def __init__(self, table: AnyTable) -> None:
        super().__init__(_("You are not in this game."))
        self.table = table


def require_seat(table: Table[O, S], person: Person) -> int:
    seat = table.seat_of(person.id)
    if seat is None and person.id in table.invited and (refusal := table.kind.invited_refusal()):
        raise RefusalError(refusal)
    if seat is None:
        raise NoSeatError(table)
    return seat


def require_host(table: Table[O, S], person: Person) -> None:
    """Raise `RefusalError` unless the person is the table's host or a moderator."""
    if person.id != table.host and not person.moderates:
        if table.host == NO_HOST:
            raise NoSeatError(table)
        host = table.players[table.people[table.host]]
        text = _("Only the host can do that. Ask {host}.")
        raise RefusalError(text.format(host=escape_name(host.name)))


def require_moderator(person: Person) -> None:
    if not person.moderates:
        raise RefusalError(needs_moderator_text())


def needs_moderator_text() -> str:
    return _("That needs the **Manage Messages** permission. Ask a moderator.")


def require_not_forgotten(person: Person) -> None:
    """Refuse someone who had their data erased (`forget-me`) within the last day.

    Otherwise they could erase it in order to play on at once as a newcomer.
    """
    if person.forgotten_until is not None:
        text = _("You asked me to forget you, so you must wait a day. You can play again {when}.")
        raise RefusalError(text.format(when=countdown(person.forgotten_until)))


def require_lobby(table: Table[O, S]) -> None:
    if table.state is not None:
        raise RefusalError(_("The cards are already dealt."))


def require_dealt(table: Table[O, S]) -> S:
    if table.state is None:
        raise RefusalError(_("The cards are not dealt yet. Yours come when the host deals."))
    return table.state
