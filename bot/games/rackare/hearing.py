"""Finding the cards that a state change dealt or showed, so the server can avoid repeats."""

from collections.abc import Iterator

from bot.decks.model import Deck
from bot.games.decks import Heard
from bot.games.rackare.state import RoundRecord, State
from bot.games.rackare.types import Source

APPLAUSE_WORTH = 0.5
"""The score that a sentence earns for getting all of a round's 😂 reactions and votes.

A smaller share earns proportionally less. Winning the round earns 1 more.
"""


def heard(before: State | None, after: State, deck: Deck) -> Iterator[Heard]:
    """Yield the deck cards that were dealt or shown between the states `before` and `after`.

    Cards played in a newly finished round also get a score (see `_credits`).

    Later games deal the cards not seen lately first. A card counts as seen once it is dealt.
    Otherwise the cards that nobody wants to play would fill the hands of later games.
    """
    current = after.round
    previous = before.round if before and before.round.number == current.number else None
    last = before.history[-1].number if before and before.history else 0
    for record in after.history:
        if record.number > last:
            yield from _credits(record)
    if current.prompt is not None and current.prompt != (previous and previous.prompt):
        yield Heard(deck.prompts[current.prompt].text)
    for seat in current.authors[previous.read if previous else 0 : current.read]:
        cards = after.players[seat].picks
        yield from (Heard(card.text) for card in cards if card.source is Source.DECK)
    for confession in current.confessions:
        if before and confession not in before.round.confessions:
            yield from (Heard(deck.answers[card]) for card in confession.cards)
    # Sorted by index in the deck, because seat order would reveal who holds which card.
    yield from (Heard(deck.answers[card]) for card in sorted(_held(after) - _held(before)))


def _held(state: State | None) -> set[int]:
    return {card for player in state.players for card in player.hand} if state else set()


def _credits(record: RoundRecord) -> Iterator[Heard]:
    """Yield each deck card played in a round, with its sentence's score minus the round's mean.

    A sentence scores 1 for a win that was not drawn by lot, plus `APPLAUSE_WORTH` times its share
    of the round's 😂 reactions and votes.
    """
    plays = [play for play in (*record.wins, *record.others) if play.cards]
    applause = sum(play.applause for play in plays) or 1
    wins = () if record.by_lot else record.wins
    shares = [
        (1 if play in wins else 0) + APPLAUSE_WORTH * play.applause / applause for play in plays
    ]
    for play, share in zip(plays, shares, strict=True):
        credit = share - sum(shares) / len(plays)
        yield from (Heard(card.text, credit) for card in play.cards if card.source is Source.DECK)
