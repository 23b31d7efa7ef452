"""Rack-O alone: one hand with one seat, scored by its turns, and the review of a solo hand."""

import itertools

from bot.games.racko import computer, match, replay, turn, views
from bot.games.racko.computer.review import Review, review
from bot.games.racko.state import State
from bot.games.racko.types import ONE_HAND, Options
from bot.games.solitaire import Deal, Solitaire
from bot.games.types import Level, Presence

PARS = range(8, 15)
"""The pars that a deal may have."""


def turns_taken(seed: str, level: Level) -> int:
    """How many turns a computer takes on a deal, seeing what a person would."""
    state = match.start(ONE_HAND, [Presence.COMPUTER], seed)
    while state.winners is None:
        state = turn.apply(state, 0, computer.choose(views.private(state, 0), level))
    return state.step


class RackoSolitaire(Solitaire[Options, State]):
    options = ONE_HAND

    def choose_deal(self, secret: str) -> Deal:
        """The first deal that follows from the secret, and is neither too easy nor too hard."""
        seeds = (f"{secret}:{attempt}" for attempt in itertools.count())
        deals = (Deal(seed, turns_taken(seed, Level.EXPERT)) for seed in seeds)
        return next(deal for deal in deals if deal.par in PARS)

    def reviewable(self, state: State) -> int | None:
        transcript = state.last_transcript
        return state.history[-1].number if transcript and transcript.choices else None

    def review(self, state: State, seat: int) -> Review:
        return review(replay.turns(state, seat))
