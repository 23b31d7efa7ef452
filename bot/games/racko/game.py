"""Rack-O's implementation of `Game`, which delegates to the other modules in this package."""

from collections.abc import Sequence

from bot.games.base import Game
from bot.games.racko import computer, match, turn, views
from bot.games.racko.solitaire import RackoSolitaire
from bot.games.racko.state import State
from bot.games.racko.types import ONE_HAND, SEATS, Options
from bot.games.types import Level, Presence, Seat


class Racko(Game[Options, State]):
    name = "racko"
    seats = SEATS
    options_type = Options
    state_type = State
    fewest_people = 1
    one_round = ONE_HAND
    solitaire = RackoSolitaire()

    apply = staticmethod(turn.apply)
    timeout = staticmethod(turn.timeout)
    reseat = staticmethod(match.reseat)
    finish = staticmethod(match.finish)
    status = staticmethod(match.status)
    outcome = staticmethod(match.outcome)
    public = staticmethod(views.public)
    private = staticmethod(views.private)

    def start(self, options: Options, seats: Sequence[Seat], seed: str) -> State:
        return match.start(options, [seat.presence for seat in seats], seed)

    def totals(self, state: State) -> tuple[int, ...]:
        return tuple(player.total_points for player in state.players)

    def proceed(self, state: State) -> State | None:
        """Return the state after a computer's next move, or None if it is a human's turn.

        A computer also moves for a player who has left.
        """
        seat = state.hand.turn
        if state.players[seat].presence not in {Presence.COMPUTER, Presence.GONE}:
            return None
        move = computer.choose(views.private(state, seat), state.options.level)
        return turn.apply(state, seat, move)

    def level(self, options: Options) -> Level:
        return options.level
