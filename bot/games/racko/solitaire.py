"""One-player Rack-O: choosing a deal for the daily hand, and reviewing a finished hand."""

import itertools

from bot.games.racko import computer, match, replay, turn, views
from bot.games.racko.computer.review import Review, review
from bot.games.racko.state import State
from bot.games.racko.types import ONE_HAND, Options
from bot.games.solitaire import Deal, Solitaire
from bot.games.types import Level, Presence

PARS = range(8, 15)
"""A deal is used as a daily hand only if the Expert computer finishes it in this many turns."""


def turns_taken(seed: str, level: Level) -> int:
    """Return how many turns a computer needs to finish a deal, seeing only what a person would."""
    state = match.start(ONE_HAND, [Presence.COMPUTER], seed)
    while state.winners is None:
        state = turn.apply(state, 0, computer.choose(views.private(state, 0), level))
    return state.step


class RackoSolitaire(Solitaire[Options, State]):
    options = ONE_HAND

    def choose_deal(self, secret: str) -> Deal:
        """Derive deals from `secret`, and return the first that is not too easy or too hard."""
        seeds = (f"{secret}:{attempt}" for attempt in itertools.count())
        deals = (Deal(seed, turns_taken(seed, Level.EXPERT)) for seed in seeds)
        return next(deal for deal in deals if deal.par in PARS)

    def reviewable(self, state: State) -> int | None:
        transcript = state.last_transcript
        return state.history[-1].number if transcript and transcript.choices else None

    def review(self, state: State, seat: int) -> Review:
        return review(replay.turns(state, seat))
