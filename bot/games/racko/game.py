"""Rack-O, as the host sees it."""

from collections.abc import Sequence

from bot.games.base import Seat, WinningPlay
from bot.games.racko import computer, match, turn, views
from bot.games.racko.state import State
from bot.games.racko.types import SEATS, Options, Verb
from bot.games.types import Level, Presence, StaleMoveError


class Racko:
    name = "racko"
    seats = SEATS
    fewest_people = 1
    options_type = Options
    state_type = State
    unpausable: frozenset[str] = frozenset()
    tip_verbs: frozenset[str] = frozenset({Verb.DRAW, Verb.TAKE})

    apply = staticmethod(turn.apply)
    timeout = staticmethod(turn.timeout)
    reseat = staticmethod(match.reseat)
    finish = staticmethod(match.finish)
    status = staticmethod(match.status)
    outcome = staticmethod(match.outcome)
    public = staticmethod(views.public)
    private = staticmethod(views.private)

    def terms(self, options: Options, state: State | None) -> str | None:
        return None

    def level(self, options: Options) -> Level | None:
        return options.level

    def is_adult(self, options: Options) -> bool:
        return False

    def enact(self, state: State, proposal: str) -> State:
        raise StaleMoveError

    def check(self, options: Options, seats: int) -> None:
        """Any table of Rack-O can be dealt."""

    def start(self, options: Options, seats: Sequence[Seat], seed: str) -> State:
        return match.start(options, [seat.presence for seat in seats], seed)

    def proceed(self, state: State) -> State | None:
        seat = state.hand.turn
        match state.players[seat].presence:
            case Presence.COMPUTER | Presence.GONE:
                move = computer.choose(views.private(state, seat), state.options.level)
                return turn.apply(state, seat, move)
            case Presence.AWAY:
                return turn.timeout(state)
            case Presence.HERE:
                return None

    def totals(self, state: State) -> tuple[int, ...]:
        return tuple(player.total_points for player in state.players)

    def winning_plays(self, state: State) -> Sequence[WinningPlay]:
        return ()

    def rematch(self, options: Options, state: State) -> Options:
        return options
