"""Solitaire: one hand with one seat, scored by its turns. It is how the daily hand is played."""

import itertools

from bot.games.racko import computer, match, turn, views
from bot.games.racko.types import ONE_HAND
from bot.games.types import DailyDeal, Level, Presence

PARS = range(8, 15)
"""The pars that a daily hand may have."""


def turns_taken(seed: str, level: Level) -> int:
    """How many turns a computer takes on a deal, seeing what a person would."""
    state = match.start(ONE_HAND, [Presence.COMPUTER], seed)
    while state.winners is None:
        state = turn.apply(state, 0, computer.choose(views.private(state, 0), level))
    return state.step


def daily_deal(secret: str) -> DailyDeal:
    """The first deal that follows from the secret, and is neither too easy nor too hard."""
    seeds = (f"{secret}:{attempt}" for attempt in itertools.count())
    deals = (DailyDeal(seed, turns_taken(seed, Level.EXPERT)) for seed in seeds)
    return next(deal for deal in deals if deal.par in PARS)
