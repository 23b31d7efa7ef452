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
"""Each seat's total after each round. A long game keeps only some of them."""


class Pace(StrEnum):
    """How long players have to move."""

    LIVE = "live"
    RELAXED = "relaxed"


class Ending(StrEnum):
    """Why a table has ended. Only abandoning it takes the result from a game that has a score."""

    FINISHED = "finished"
    """It was played to its end, or finished by agreement while it could have gone on."""
    ABANDONED = "abandoned"
    DESERTED = "deserted"
    """The last person has left, or too few were left to go on and they have finished it."""
    IDLE = "idle"
    """It has lain idle for too long, or until another game took its place."""
    CHANNEL_GONE = "channel_gone"
    DECLINED = "declined"
    """The person whom the table was for has said no."""


class PauseReason(StrEnum):
    """Why a game stands still."""

    PAUSED = "paused"
    SHORT_HANDED = "short_handed"


@dataclass(frozen=True, slots=True)
class Person:
    """Whoever is asking for something."""

    id: int
    name: str
    moderates: bool = False
    may_use_commands: bool = True
    username: str = ""
    hash: int = 0
    """The keyed hash of their id, by which a table knows them if they have been forgotten."""
    forgotten_until: float | None = None
    """If they have just been forgotten: when they may play again."""


@dataclass(frozen=True, slots=True)
class Player(Seat):
    joined_in: int = 0
    """The round in which a latecomer joined."""
    missed: int = 0
    """How many deadlines they have missed since their last move."""
    excused: bool = False
    """Whether they may not know that a clock is running. They are not rated until they move."""
    first_steps: dict[str, int] = field(default_factory=dict)
    """The step at which they first made each of the game's `tip_verbs`."""


@dataclass(frozen=True, slots=True)
class Proposal:
    """Something that happens once more than half of the people present agree."""

    kind: str
    target: int = 0
    """The user to kick."""
    round: int = 0
    """The round in which it was made."""
    backers: tuple[int, ...] = ()
    opponents: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Pauses:
    """How many times running one user has paused one wait."""

    user_id: int
    wait_key: str | None
    count: int


@dataclass(frozen=True, slots=True)
class Strike:
    """One effect of a removal on a table: results to be shown again, or authors to be barred."""

    key: str
    """The key of the text's `Quote`. It is empty for a card that was taken out of a confession."""
    rounds: tuple[int, ...]
    """The rounds whose results showed it."""
    authors: tuple[int, ...]
    """The users who may write no more. It is a secret who they are."""


@dataclass(frozen=True, slots=True)
class Deadline:
    """When a wait runs out, and when its players are reminded. Times are seconds since 1970."""

    key: str
    """The key of the wait that it belongs to."""
    at: float
    closes_at: float | None = None
    """An earlier end that nobody misses: when nobody is awaited, or the wait goes on by itself."""
    reminders: dict[int, float | None] = field(default_factory=dict)
    """When each seat's next reminder is due, or None once its last has been given."""
    reminded: tuple[int, ...] = ()
    """The seats whose reminder is showing."""
    restarts: bool = False
    """Whether the wait is to get its full time again."""
    restarted: int = 0
    """How many times it has had that."""
    stopped_at: float | None = None
    """When the clock stopped, if the players are being kept from playing."""


# A snapshot names its game and its kind. `snapshot.read` gives the context that looks them up.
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
    """The fields of a table that change with every move, and that nothing cached depends on."""

    deadline: Deadline | None
    paused_deadline: Deadline | None
    last_mover: int
    changed_at: float
    revision: int


@dataclass(frozen=True)
class Table(Generic[O, S]):
    """A game with its people and its clock, typed by the game's options and state."""

    id: str
    """A random id, which buttons carry. It says nothing of the seed."""
    game: _StoredGame[O, S]
    guild_id: int | None
    channel_id: int
    seed: str
    options: O
    host: int
    """The user id of the person who hosts, or `NO_HOST` in a lobby with no people."""
    players: tuple[Player, ...]
    pace: Pace = Pace.LIVE
    invited: tuple[int, ...] = ()
    """The users whom the lobby asks to join, as a rematch does."""
    state: S | None = None
    """The game's own state, or None in the lobby."""
    deadline: Deadline | None = None
    paused_deadline: Deadline | None = None
    """In a pause of either kind: the deadline that is to go on, stopped as the pause began."""
    paused: bool = False
    latest_pauses: Pauses | None = None
    host_quiet_since: float | None = None
    """In a lobby that can be dealt: since when that has been so, with no word from the host."""
    proposals: tuple[Proposal, ...] = ()
    kicked: tuple[int, ...] = ()
    last_mover: int | None = None
    """The seat that moved last."""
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
    """The id of the game whose **Rematch** opened it."""
    stopped_by: tuple[int, ...] = ()
    """The users who abandoned it or finished it early."""
    forgotten: dict[int, int] = field(default_factory=dict)
    """Each forgotten person's keyed hash, by their stand-in's id. Kicks and bars hold by it."""
    has_adult_writing: bool = False
    """Whether a card has been written while the channel was age-restricted."""
    readers_checked_in: int = 0
    """The last round in which its players were checked for still being able to see the channel."""
    superseded: bool = False
    """Whether its host has ended so many games since that it is no longer kept after its end."""
    month_leaders: Leaders | None = None
    """In its standings: how the month stood as it ended."""
    champions: tuple[Leaders, ...] = ()
    """Last month's champions, if its lobby or its standings are the first to name them."""

    @cached_property  # A move asks for each of the cached ones dozens of times.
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
        """The seat of every user who has one, leavers included."""
        return {player.user_id: seat for seat, player in enumerate(self.players) if player.user_id}

    @property
    def present(self) -> list[int]:
        """The users who have neither left nor are away."""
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
        """The version of the mix of decks that it is dealt from, if its game uses decks."""
        return self.game.decks.version(self.options) if self.game.decks else None

    @property
    def reviewable_round(self) -> int | None:
        """The finished round that its only player can have reviewed, if any."""
        if self.state is None or self.game.solitaire is None:
            return None
        return self.game.solitaire.reviewable(self.state)

    @property
    def is_solo(self) -> bool:
        return self.state is not None and len(self.people) == 1

    @property
    def outlasts_its_end(self) -> bool:
        """Whether it is kept for a while after its end, for a late tap, a review or a strike."""
        if self.state is None or self.ending is Ending.CHANNEL_GONE:
            return False
        return self.shows_typed_text or self.kind.is_personal or self.reviewable_round is not None

    @property
    def was_stopped(self) -> bool:
        """Whether it has ended with no result, in a channel where another game could begin."""
        return not self.result and self.ending not in {None, Ending.CHANNEL_GONE, Ending.DECLINED}

    @property
    def awaits_rematch(self) -> bool:
        """Whether it was dealt and has ended with no result, so that only it knows its options."""
        was_dealt = self.state is not None
        return was_dealt and self.was_stopped and not self.kind.is_personal

    @property
    def clock_stopped(self) -> bool:
        return self.deadline is not None and self.deadline.stopped_at is not None

    @property
    def awaited(self) -> tuple[int, ...]:
        """The seats that should move now."""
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
        """The user who has paused the game, while that pause lasts."""
        return self.latest_pauses.user_id if self.paused and self.latest_pauses else None

    @property
    def is_short_handed(self) -> bool:
        """Whether the game cannot go on for lack of players."""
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
        """The user's seat, unless they have none or have left it."""
        seat = self.people.get(user_id)
        return None if seat is None or self.players[seat].presence is Presence.GONE else seat

    @property
    def amendments(self) -> tuple[tuple[int, ...], ...]:
        """For each time that a text was taken out of the game, the rounds whose results had it."""
        return tuple(strike.rounds for strike in self.strikes)

    def ids_of(self, person: Person) -> set[int]:
        """The ids by which the table knows a person: their own, and those of their stand-ins."""
        return {person.id, *(each for each, was in self.forgotten.items() if was == person.hash)}

    @property
    def shows_typed_text(self) -> bool:
        """Whether its results have typed text, which a moderator may want to strike."""
        typed_text, state = self.game.typed_text, self.state
        return bool(typed_text and state and typed_text.is_in_results(self.options, state))

    def draft_of(self, seat: int) -> Quote | None:
        """What a seat has put together and the table has not yet seen, if its game has typing."""
        typed_text, state = self.game.typed_text, self.state
        return typed_text.draft(state, seat) if typed_text and state else None

    def writing_of(self, seat: int) -> tuple[str, ...]:
        """The texts that a seat has typed and the table has not seen."""
        typed_text, state = self.game.typed_text, self.state
        return typed_text.unread_writing(state, seat) if typed_text and state else ()

    def without_writing_of(self, seat: int) -> "Table[O, S]":
        """The table without those texts."""
        typed_text = self.game.typed_text
        if not (typed_text and self.state and self.writing_of(seat)):
            return self
        return replace(self, state=typed_text.take_back_writing(self.state, seat))

    def with_bookkeeping(self, **changes: Unpack[Bookkeeping]) -> Self:
        """A copy with these changes. It is far quicker than `replace`, and keeps what is cached."""
        table = object.__new__(type(self))
        vars(table).update(vars(self), **changes)
        return table

    def with_players(self, players: tuple[Player, ...]) -> "Table[O, S]":
        """The table with these players, and its game told of them."""
        if self.state is None:
            if len(players) > len(self.players):
                self.game.check(self.options, len(players))
            return replace(self, players=players)
        state = self.game.reseat(self.state, [player.presence for player in players])
        return replace(self, players=players, state=state)

    def with_kicked(self, user_id: int) -> "Table[O, S]":
        """The table with a user shut out of it, and its game told that they cannot win."""
        state, seat = self.state, self.people.get(user_id)
        if state is not None and seat is not None:
            state = self.game.disqualify(state, seat)
        return replace(self, state=state, kicked=(*self.kicked, user_id))

    def with_others_excused(self, user_id: int) -> "Table[O, S]":
        """The table after a user has started a clock that the other people may not expect."""
        players = (replace(each, excused=each.user_id != user_id) for each in self.players)
        return replace(self, players=tuple(players))

    def with_player(self, seat: int, **changes: Any) -> "Table[O, S]":
        return self.with_players(self.with_player_no_reseat(seat, **changes).players)

    def with_player_no_reseat(self, seat: int, **changes: Any) -> "Table[O, S]":
        """The table with a player changed, without calling the game's `reseat`."""
        player = replace(self.players[seat], **changes)
        return replace(self, players=put(self.players, seat, player))


AnyTable = Table[Any, Any]
"""A table whose game is not known, as where tables of all games are held together."""
