"""Joining a table, giving players distinct names, agreeing to terms, and seating computers.

A game's *terms* are what it asks players to agree to, such as a rule with a penalty.
"""

import hashlib
from contextlib import suppress
from dataclasses import replace
from itertools import chain, count

from bot.errors import NoRoomError, RefusalError, TableFullError
from bot.games.types import CROWD, IllegalMoveError, O, Presence, S, TermsAnswer
from bot.i18n import _
from bot.tables.rights import require_host, require_lobby, require_not_forgotten, require_seat
from bot.tables.table import FEWEST_PRESENT, Person, Player, Table
from bot.text import folded, length, shorten

PEOPLE_A_GAME = 100
"""The most people that one game can ever have, counting those who left or were kicked."""
NAME_LENGTH = 32
"""The longest name shown, which is Discord's limit for a nickname."""
USERNAME_LENGTH = 16

# fmt: off
COMPUTER_NAMES = (
    "Abacus", "Gizmo", "Sprocket", "Widget", "Piston", "Dynamo", "Ratchet", "Gasket", "Toaster",
    "Modem", "Floppy", "Rivet", "Diode", "Magnet", "Turbo", "Pixel", "Socket", "Fuse", "Spindle",
)
# fmt: on


def _no_free_seat(table: Table[O, S]) -> str:
    return _("The table is full: it has room for {most}.").format(most=table.game.seats[-1])


def _require_room_on_record(table: Table[O, S]) -> None:
    if len({*table.people, *table.kicked}) >= PEOPLE_A_GAME:
        text = _("This game has had {count} people, which is my limit.")
        raise NoRoomError(text.format(count=PEOPLE_A_GAME), table.game.name, table.id)


class TermsError(Exception):
    """Raised when someone who joins after the deal must first agree to the game's terms."""


def terms_hash(table: Table[O, S]) -> str | None:
    """A hash of the terms (optional rules that players must agree to), or None if there are none.

    The answer buttons carry it, so that an answer counts only for the terms that were shown.
    """
    terms = table.game.terms(table.options, table.state)
    return None if terms is None else hashlib.blake2s(terms.encode(), digest_size=4).hexdigest()


def needs_commands_text() -> str:
    return _("To play here you need the Use Application Commands permission. Ask a moderator.")


def _with_seat_freed(table: Table[O, S]) -> Table[O, S]:
    """Free a seat at a full table, by unseating the away player with the fewest points.

    Only a game in progress with more than `CROWD` players does so. Any other is returned unchanged.
    """
    away = table.seats(Presence.AWAY)
    if table.state is None or not away or table.game.seats[-1] - table.free_seats <= CROWD:
        return table
    if _with_one_more_computer(table):  # There is a free seat, and enough cards for it.
        return table
    seat = min(away, key=table.game.totals(table.state).__getitem__)
    return table.with_player(seat, presence=Presence.GONE)


def join(table: Table[O, S], person: Person, answer: TermsAnswer | None = None) -> Table[O, S]:
    if table.seat_of(person.id) is not None:
        raise RefusalError(_("You already have a seat."))
    if not table.ids_of(person).isdisjoint(table.kicked):
        raise RefusalError(_("You were removed from this game. Wait for the next one."))
    require_not_forgotten(person)
    if not person.may_use_commands:
        raise RefusalError(needs_commands_text())
    refusal = table.kind.join_refusal(person.id, table.game.name)
    if refusal and person.id not in table.people:
        raise NoRoomError(refusal, table.game.name, table.id)
    if table.state is not None and not table.game.joins_late:
        text = _("This match has already started.")
        raise TableFullError(text, table.game.name, table.id)

    table = _with_seat_freed(table)
    if person.id in table.people:
        joined = table.with_player(table.people[person.id], presence=Presence.HERE, missed=0)
    else:
        _require_room_on_record(table)
        name = _distinct_name(table, person)
        round_number = 0 if table.state is None else table.status.round
        newcomer = Player(person.id, name, answer=answer, joined_in=round_number)
        joined = table.with_players((*table.players, newcomer))
    # Checked after the game's own refusal, since a free seat would not help with that one.
    if not table.free_seats:
        raise TableFullError(_no_free_seat(table), table.game.name, table.id)
    agreed = joined.players[joined.people[person.id]].answer is TermsAnswer.YES
    if table.state is not None and terms_hash(table) and not agreed:
        raise TermsError
    joined = replace(joined, invited=tuple(user for user in table.invited if user != person.id))
    return dealt(joined) if table.kind.deals_on_join else joined


def may_return(table: Table[O, S], user_id: int) -> bool:
    """True if this user, who has left the game, can take their seat again."""
    undecided = table.ending is None and table.result is None
    is_shut_out = user_id in table.kicked or user_id in table.forgotten
    return table.game.joins_late and undecided and not is_shut_out


def answer_terms(
    table: Table[O, S], person: Person, shown: str, answer: TermsAnswer
) -> Table[O, S]:
    """Record a person's answer to the terms whose hash is `shown`. A yes also seats a newcomer."""
    if shown != terms_hash(table):
        raise RefusalError(_("The question has changed since. Look at the board again."))
    if answer is TermsAnswer.YES and table.seat_of(person.id) is None:
        return join(table, person, answer)
    if table.state is not None and table.seat_of(person.id) is None:
        raise RefusalError(_("You must say yes to join this game. Or wait for the next one."))
    require_lobby(table)
    return table.with_player(require_seat(table, person), answer=answer)


def with_options(table: Table[O, S], options: O) -> Table[O, S]:
    """Return the lobby with new options.

    If they change the terms (rules that players must agree to), clear each player's yes or no.
    """
    require_lobby(table)
    table.game.check(options, len(table.players))
    changed = replace(table, options=options)
    if terms_hash(changed) == terms_hash(table):
        return changed
    return changed.with_players(tuple(replace(player, answer=None) for player in table.players))


def prepared(table: Table[O, S], asked: O, ready: O, language: str) -> Table[O, S]:
    """Return the lobby with `language` and the options `ready`, which have their decks loaded.

    `ready` is what `GameUI.prepare` made of `asked`. The table is returned unchanged if it has
    since been dealt, or its options are no longer `asked`.
    """
    is_current = (table.options, table.language) == (ready, language)
    if table.state is not None or table.options != asked or is_current:
        return table
    return replace(with_options(table, ready), language=language)


def with_computers(table: Table[O, S], count: int) -> Table[O, S]:
    """Return the lobby with exactly this many computer players."""
    require_lobby(table)
    seated = table.seats(Presence.COMPUTER)
    if count - len(seated) > table.free_seats:
        raise RefusalError(_no_free_seat(table))
    if count > table.game.seats[-1] - table.game.fewest_people:
        raise RefusalError(_("The seats that are left are for people. Ask a friend to join."))
    kept = (player for seat, player in enumerate(table.players) if seat not in seated[count:])
    added = (Player(None, name, Presence.COMPUTER) for name in COMPUTER_NAMES[len(seated) : count])
    return table.with_players((*kept, *added))


def add_computer(table: Table[O, S], person: Person) -> Table[O, S]:
    require_host(table, person)
    return with_computers(table, len(table.seats(Presence.COMPUTER)) + 1)


def _with_one_more_computer(table: Table[O, S]) -> Table[O, S] | None:
    """Return the table with one more computer, or None if it has no seat or cards for one."""
    seated = len(table.seats(Presence.COMPUTER))
    if table.free_seats and seated < len(COMPUTER_NAMES):
        with suppress(IllegalMoveError):
            computer = Player(None, COMPUTER_NAMES[seated], Presence.COMPUTER)
            return table.with_players((*table.players, computer))
    return None


def filled(table: Table[O, S]) -> Table[O, S]:
    """Add computers until they and the people present number `game.fills_to`, or no more fit."""
    while len(table.seats(Presence.HERE, Presence.COMPUTER)) < table.game.fills_to:
        if (larger := _with_one_more_computer(table)) is None:
            break
        table = larger
    return table


def can_fill(table: Table[O, S]) -> bool:
    """True if the game is paused, has room for more computers, and has enough people to go on."""
    has_people = len(table.present) >= FEWEST_PRESENT
    return bool(table.pause_reason) and has_people and filled(table) is not table


def fill(table: Table[O, S], person: Person) -> Table[O, S]:
    """Add computer players to a paused game as `filled` does, or change nothing unless `can_fill`.

    The host or a moderator may ask. Any player may if the game has too few players to go on.
    """
    if table.is_short_handed and not person.moderates:
        require_seat(table, person)
    elif can_fill(table):
        require_host(table, person)
    return filled(table) if can_fill(table) else table


def dealt(table: Table[O, S]) -> Table[O, S]:
    """Start the game: return the table with the cards dealt to the players who are seated."""
    game = table.game
    state = game.start(table.options, table.players, table.seed)
    options = game.decks.options_after_deal(table.options) if game.decks else table.options
    kind = table.kind.after_deal()
    return replace(table, options=options, state=state, kind=kind, invited=(), proposals=())


def _distinct_name(table: Table[O, S], person: Person) -> str:
    """Return the person's name, followed by their username or a number if another player has it."""
    taken = {folded(player.name) for player in table.players if player.user_id != person.id}
    if folded(person.name) not in taken:
        return person.name
    tells_apart = folded(person.username) not in {"", folded(person.name)}
    username = [shorten(person.username, USERNAME_LENGTH)] if tells_apart else []
    marks = chain(username, map(str, count(2)))
    names = (f"{shorten(person.name, NAME_LENGTH - 3 - length(m))} ({m})" for m in marks)
    return next(name for name in names if folded(name) not in taken)


def follow_name(table: Table[O, S], person: Person) -> Table[O, S]:
    """Update a player's name at the table to their current display name.

    This is skipped during a vote, as a longer name could push a sentence into another message than
    the one that has its reaction.
    """
    seat, wait = table.people.get(person.id), table.status.wait
    if seat is None or (wait and wait.on_board):
        return table
    name = _distinct_name(table, person)
    return (
        table if name == table.players[seat].name else table.with_player_no_reseat(seat, name=name)
    )
