"""Rackare's computer player, which picks its cards at random."""

import random

from bot.games.rackare.types import Verb
from bot.games.rackare.views import SeatView
from bot.games.types import Move


def choose(view: SeatView, rng: random.Random) -> Move:
    if view.must_swap:
        return Move(Verb.SWAP, (rng.choice(view.hand).id,))
    if len(view.picks) == view.public.pick:
        return Move(Verb.PLAY, tuple(card.id for card in view.picks))
    card = rng.choice([card for card in view.hand if card not in view.picks])
    return Move(Verb.PICK, (card.id,))
