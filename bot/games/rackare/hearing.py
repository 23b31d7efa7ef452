"""Finding the cards that a state change dealt or showed, so the server can avoid repeats."""

from collections.abc import Iterator

from bot.decks.model import Deck
from bot.games.decks import Heard
from bot.games.rackare.state import RoundRecord, State
from bot.games.rackare.types import Source

APPLAUSE_WORTH = 0.5
"""What a play with all of a round's laughs and votes adds to its cards' scores. A win adds 1."""


def heard(before: State | None, after: State, deck: Deck) -> Iterator[Heard]:
    """Yield the deck cards dealt or shown since `before`, scoring those in a new round result.

    The server deals cards that it has not seen lately first. A card counts as seen once it is
    dealt. Otherwise the cards that nobody wants to play would fill the hands of later games.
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
    """Yield the deck cards played in a round, each scored by how far its play beat the average.

    A play's score is 1 for a win, plus its share of the round's laughs and votes.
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
