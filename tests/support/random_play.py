"""Legal moves, chosen at random."""

from bot.games.racko import turn, views
from bot.games.racko.types import Verb, highest_card
from bot.games.types import Move


def racko_move(view, lot):
    """Mostly sensible, so that hands end."""
    if view.held is None:
        return Move(lot.choice([Verb.DRAW, Verb.DRAW, Verb.DRAW, Verb.TAKE]))
    card = view.held.card
    if lot.random() < 0.1:
        return Move(Verb.DISCARD, (card,)) if view.held.drawn else Move(Verb.CANCEL)
    home = (card - 1) * 10 // highest_card(len(view.public.totals))
    return Move(Verb.SWAP, (card, view.rack[home]))


def racko_step(state, lot):
    if lot.random() < 0.05:
        return turn.timeout(state)
    seat = state.hand.turn
    return turn.apply(state, seat, racko_move(views.private(state, seat), lot))
