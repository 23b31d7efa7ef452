"""A table: one game in one channel, from its lobby to its end."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Annotated, Any, Generic, Self, TypedDict, Unpack

from pydantic import PlainSerializer, PlainValidator

from bot.games.base import Game
from bot.games.typed_text import Quote
from bot.games.types import O, Presence, S, Seat, Status, put
from bot.i18n import ENGLISH
from bot.scores.seasons import Leaders
from bot.store.results import Result
from bot.tables.kinds import IN_SERVER, ChannelPlace, Kind, PersonalPlace, Place

FEWEST_PRESENT = 2
MISSES_TO_BE_AWAY = 2
NO_CHANNEL = 0
NO_HOST = 0
DAY = 24 * 3600
Progress = dict[int, tuple[int, ...]]
"""Each seat's total points, by the number of rounds played. A long game keeps only some rounds."""


class Pace(StrEnum):
    """How long players have to move."""

    LIVE = "live"
    RELAXED = "relaxed"


class Ending(StrEnum):
    """Why a table has ended.

    A game in which anyone has scored gets final standings (a `Result`), unless it is `ABANDONED`.
    """

    FINISHED = "finished"
    """The game was played to its end, or was finished by agreement while it could go on."""
    ABANDONED = "abandoned"
    DESERTED = "deserted"
    """The last person left, or the game ended because too few players remained."""
    IDLE = "idle"
    """The table was idle for too long, or a new game took its channel while it was idle."""
    CHANNEL_GONE = "channel_gone"
    DECLINED = "declined"
    """The person who was invited to play at the table said no."""


class PauseReason(StrEnum):
    """Why a game is paused: somebody paused it, or it has too few players."""

    PAUSED = "paused"
    SHORT_HANDED = "short_handed"


@dataclass(frozen=True, slots=True)
class Person:
    """The Discord user who is making a request, with their permissions in the channel."""

    id: int
    name: str
    moderates: bool = False
    may_use_commands: bool = True
    username: str = ""
    hash: int = 0
    """The keyed hash of the user's id. A table recognises them by it after their id is erased."""
    forgotten_until: float | None = None
    """When the user may play again, if they have just asked to be forgotten. Otherwise None."""


@dataclass(frozen=True, slots=True)
class Player(Seat):
    joined_in: int = 0
    """The round in which the player joined, or 0 if they joined in the lobby."""
    missed: int = 0
    """How many deadlines the player has missed since their last move."""
    excused: bool = False
    """True if the player may not know that a move timer has started, as another user started it.

    The game does not count towards their rating unless they make a move, which clears this.
    """
    first_steps: dict[str, int] = field(default_factory=dict)
    """For each kind of move (its verb), the value of `Status.step` when the player first made it.

    It tells whether they have moved at all, and whether they still need a beginner's tip.
    """


@dataclass(frozen=True, slots=True)
class Proposal:
    """An action, such as stopping the game, that is taken once most of the people present agree."""

    kind: str
    target: int = 0
    """The id of the user to kick, or 0 for any other kind of proposal."""
    round: int = 0
    backers: tuple[int, ...] = ()
    opponents: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Pauses:
    """The user who paused the game last, and how many of the pauses in a row were theirs.

    The count restarts when someone else pauses, or in a new turn or phase (`wait_key`).
    """

    user_id: int
    wait_key: str | None
    count: int


@dataclass(frozen=True, slots=True)
class Strike:
    """A record that a moderator removed a deck's card, or a player's typed text, from a game.

    A record fills in either `rounds` (results to redraw) or `authors` (players barred from typing
    cards), so one removal can add two records.
    """

    key: str
    """The identifier (`Quote.key`) of the player-typed text that a moderator removed.

    Empty if the moderator hid one of a deck's cards instead.
    """
    rounds: tuple[int, ...]
    """The numbers of the rounds whose result messages must be redrawn without the removed text.

    Empty in a record that only bars `authors`.
    """
    authors: tuple[int, ...]
    """The user ids of the removed text's authors, who may no longer type cards at this table.

    The ids are never shown to anyone. Empty in a record that lists `rounds`.
    """


@dataclass(frozen=True, slots=True)
class Deadline:
    """When the current wait times out, and when its players are reminded. Times are Unix times.

    A *wait* is a period in which the game awaits moves from some seats.
    """

    key: str
    """The id (`Wait.key`) of the turn or phase that this deadline is for."""
    at: float
    closes_at: float | None = None
    """The Unix time at which the game moves on before the deadline, or None if it will not.

    It is set once everyone has moved, or for a phase of fixed length. Nobody counts as having
    missed the deadline.
    """
    reminders: dict[int, float | None] = field(default_factory=dict)
    """When each seat's next reminder is due, by seat. None once the seat has had its last."""
    reminded: tuple[int, ...] = ()
    """The seats that have been reminded, and have not moved since."""
    restarts: bool = False
    """True if a reset to the full time limit is pending, as when a new player is awaited.

    `deadlines.update` carries it out once the game is not paused.
    """
    restarted: int = 0
    """How many times this time limit has been reset to its full length."""
    stopped_at: float | None = None
    """When the clock was stopped because the players could not play. None while it is running."""


# A snapshot stores its game and its kind by name. `snapshot.read` passes the validation context in
# which those names are looked up.
_StoredGame = Annotated[
    Game[O, S],
    PlainValidator(lambda name, info: info.context.games[name]),
    PlainSerializer(lambda game: game.name, return_type=str),
]
_StoredKind = Annotated[
    Kind,
    PlainValidator(lambda fields, info: info.context.read_kind(fields)),
    PlainSerializer(lambda kind: {"name": kind.name, **vars(kind)}, return_type=dict[str, Any]),
]


class Bookkeeping(TypedDict, total=False):
    """The keyword arguments of `Table.with_bookkeeping`.

    They are the fields that change with every move, and that no cached property depends on.
    """

    deadline: Deadline | None
    paused_deadline: Deadline | None
    last_mover: int
    changed_at: float
    revision: int


@dataclass(frozen=True)
class Table(Generic[O, S]):
    """One game in one channel: its players, options, state and deadline. It is immutable.

    The type parameters are the types of the game's options and state.
    """

    id: str
    """A random id, which is part of each button's id. It reveals nothing about the seed."""
    game: _StoredGame[O, S]
    guild_id: int | None
    channel_id: int
    seed: str
    options: O
    host: int
    """The host's user id, or `NO_HOST` in a lobby with no people."""
    players: tuple[Player, ...]
    pace: Pace = Pace.LIVE
    invited: tuple[int, ...] = ()
    """The ids of the users whom the lobby invites to join, as for a rematch."""
    state: S | None = None
    """The game's own state, or None in the lobby."""
    deadline: Deadline | None = None
    paused_deadline: Deadline | None = None
    """While the game is paused for any reason: the stopped deadline, to be resumed afterwards."""
    paused: bool = False
    latest_pauses: Pauses | None = None
    host_quiet_since: float | None = None
    """Since when the lobby has been ready to deal with no action by the host. None if not ready."""
    proposals: tuple[Proposal, ...] = ()
    kicked: tuple[int, ...] = ()
    last_mover: int | None = None
    changed_at: float = 0
    finished_early: bool = False
    ending: Ending | None = None
    result: Result | None = None
    revision: int = 0
    language: str = ENGLISH
    progress: Progress = field(default_factory=dict)
    strikes: tuple[Strike, ...] = ()
    kind: _StoredKind = IN_SERVER
    rematch_of: str | None = None
    """The id of the game whose **Rematch** button opened this table, if any."""
    stopped_by: tuple[int, ...] = ()
    """The ids of the users who abandoned the game or finished it early."""
    forgotten: dict[int, int] = field(default_factory=dict)
    """Maps the placeholder id of each player who had their data erased to their real id's hash.

    The hash is keyed. It lets a kick, or a bar on typing cards, still apply to that person.
    """
    has_adult_writing: bool = False
    """True if a card has been written while the channel was age-restricted."""
    readers_checked_in: int = 0
    """The last round in which the bot checked that all players can see the channel, or 0 if none.

    The first card that is typed in a round triggers the check.
    """
    superseded: bool = False
    """True if this ended table is no longer kept for late clicks or a rematch.

    It is set on a host's oldest ended tables when they have more than `manager.KEPT_A_HOST`.
    """
    month_leaders: Leaders | None = None
    """The month's leading players when the game ended, for its final standings."""
    champions: tuple[Leaders, ...] = ()
    """The players with the server's most wins last month, with one entry for each type of game.

    Empty unless this table's lobby or standings are the first to announce them.
    """

    @cached_property  # One move reads each cached property dozens of times.
    def status(self) -> Status:
        if self.state is None:
            return Status(round=1, step=0, wait=None)
        status = self.game.status(self.state)
        return replace(status, wait=None) if self.ending else status

    @property
    def place(self) -> Place:
        if self.kind.is_personal:
            return PersonalPlace(self.kind, self.host)
        return ChannelPlace(self.channel_id)

    @cached_property
    def people(self) -> Mapping[int, int]:
        """The seat of each human player, by user id, including players who have left."""
        return {player.user_id: seat for seat, player in enumerate(self.players) if player.user_id}

    @property
    def present(self) -> list[int]:
        """The ids of the human players who have not left and are not away."""
        here = self.seats(Presence.HERE)
        return [user_id for user_id, seat in self.people.items() if seat in here]

    @property
    def free_seats(self) -> int:
        return self.game.seats[-1] - len(self.players) + len(self.seats(Presence.GONE))

    @property
    def adult(self) -> bool:
        return self.game.decks is not None and self.game.decks.is_adult(self.options)

    @property
    def mix_version(self) -> str | None:
        """The version id of the mix of decks that the table uses. None if its game has no decks."""
        return self.game.decks.version(self.options) if self.game.decks else None

    @property
    def reviewable_round(self) -> int | None:
        """The number of the finished round that a solo player can ask to review, or None."""
        if self.state is None or self.game.solitaire is None:
            return None
        return self.game.solitaire.reviewable(self.state)

    @property
    def is_solo(self) -> bool:
        return self.state is not None and len(self.people) == 1

    @property
    def outlasts_its_end(self) -> bool:
        """True if the table is kept for a while after its game ends, instead of being deleted.

        That allows a late click, a solo player's analysis of their last round, or a moderator's
        removal of a typed text.
        """
        if self.state is None or self.ending is Ending.CHANNEL_GONE:
            return False
        return self.shows_typed_text or self.kind.is_personal or self.reviewable_round is not None

    @property
    def was_stopped(self) -> bool:
        """True if the table ended with no result, as when it was abandoned or left idle.

        False if it ended because an invitation was declined or its channel is gone.
        """
        return not self.result and self.ending not in {None, Ending.CHANNEL_GONE, Ending.DECLINED}

    @property
    def awaits_rematch(self) -> bool:
        """True if the game was dealt and then stopped with no result.

        The table is then kept for **Rematch**, since no stored result holds its options.
        """
        was_dealt = self.state is not None
        return was_dealt and self.was_stopped and not self.kind.is_personal

    @property
    def clock_stopped(self) -> bool:
        return self.deadline is not None and self.deadline.stopped_at is not None

    @property
    def awaited(self) -> tuple[int, ...]:
        """The seats that the game is waiting for. Empty during a pause."""
        wait = self.status.wait
        return wait.seats if wait and not self.pause_reason else ()

    @cached_property
    def pause_reason(self) -> PauseReason | None:
        wait = self.status.wait
        if wait is None:
            return None
        if self.paused:
            return PauseReason.PAUSED
        return PauseReason.SHORT_HANDED if self.is_short_handed else None

    @property
    def paused_by(self) -> int | None:
        """The id of the user who paused the game, or None if nobody has it paused."""
        return self.latest_pauses.user_id if self.paused and self.latest_pauses else None

    @property
    def is_short_handed(self) -> bool:
        """True if the game cannot continue because too few players are present."""
        wait = self.status.wait
        if wait is None or self.is_solo or not wait.can_pause:
            return False
        too_few = len(self.seats(Presence.HERE, Presence.COMPUTER)) < self.game.seats[0]
        return too_few or len(self.present) < FEWEST_PRESENT

    def seats(self, *presences: Presence) -> tuple[int, ...]:
        return tuple(
            seat for seat, player in enumerate(self.players) if player.presence in presences
        )

    def seat_of(self, user_id: int) -> int | None:
        """The user's seat, or None if they have no seat or have left the game."""
        seat = self.people.get(user_id)
        return None if seat is None or self.players[seat].presence is Presence.GONE else seat

    @property
    def amendments(self) -> tuple[tuple[int, ...], ...]:
        """For each entry in `strikes`, the rounds whose result messages must be redrawn, if any."""
        return tuple(strike.rounds for strike in self.strikes)

    def ids_of(self, person: Person) -> set[int]:
        """A person's user id, and any placeholder ids that replaced it here to erase their data."""
        return {person.id, *(each for each, was in self.forgotten.items() if was == person.hash)}

    @property
    def shows_typed_text(self) -> bool:
        """True if the results show text that players typed, which a moderator can remove."""
        typed_text, state = self.game.typed_text, self.state
        return bool(typed_text and state and typed_text.is_in_results(self.options, state))

    def draft_of(self, seat: int) -> Quote | None:
        """The sentence that a seat has put together and the others have not seen, or None."""
        typed_text, state = self.game.typed_text, self.state
        return typed_text.draft(state, seat) if typed_text and state else None

    def unread_texts_of(self, seat: int) -> tuple[str, ...]:
        """The texts that a seat has typed and the other players have not seen."""
        typed_text, state = self.game.typed_text, self.state
        return typed_text.unread_writing(state, seat) if typed_text and state else ()

    def without_unread_texts_of(self, seat: int) -> "Table[O, S]":
        """Return the table without the texts that a seat has typed and the others have not seen."""
        typed_text = self.game.typed_text
        if not (typed_text and self.state and self.unread_texts_of(seat)):
            return self
        return replace(self, state=typed_text.take_back_writing(self.state, seat))

    def with_bookkeeping(self, **changes: Unpack[Bookkeeping]) -> Self:
        """Return a copy with these fields changed.

        It is much faster than `dataclasses.replace`, and keeps the cached properties.
        """
        table = object.__new__(type(self))
        vars(table).update(vars(self), **changes)
        return table

    def with_players(self, players: tuple[Player, ...]) -> "Table[O, S]":
        """Return the table with these players, and with the game's state updated to match."""
        if self.state is None:
            if len(players) > len(self.players):
                self.game.check(self.options, len(players))
            return replace(self, players=players)
        state = self.game.reseat(self.state, [player.presence for player in players])
        return replace(self, players=players, state=state)

    def with_kicked(self, user_id: int) -> "Table[O, S]":
        """Return the table with a user barred from rejoining, and disqualified from winning."""
        state, seat = self.state, self.people.get(user_id)
        if state is not None and seat is not None:
            state = self.game.disqualify(state, seat)
        return replace(self, state=state, kicked=(*self.kicked, user_id))

    def with_others_excused(self, user_id: int) -> "Table[O, S]":
        """Return the table with `Player.excused` set for all players, except cleared for this user.

        The others may not know that this user started a move timer, so the game does not count
        towards their ratings until they move.
        """
        players = (replace(each, excused=each.user_id != user_id) for each in self.players)
        return replace(self, players=tuple(players))

    def with_player(self, seat: int, **changes: Any) -> "Table[O, S]":
        return self.with_players(self.with_player_no_reseat(seat, **changes).players)

    def with_player_no_reseat(self, seat: int, **changes: Any) -> "Table[O, S]":
        """Return the table with these fields of one `Player` changed, but not the game's state.

        `Game.reseat` is not called, so do not use it to change whether the player is present.
        """
        player = replace(self.players[seat], **changes)
        return replace(self, players=put(self.players, seat, player))


AnyTable = Table[Any, Any]
"""A table of any game, for code that handles the tables of all games together."""
