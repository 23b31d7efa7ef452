"""K3: picking cards for the prompt's blanks, and laying them down."""

from bot.decks.model import Deck
from bot.games.rackare.state import Player, State
from bot.games.rackare.types import Card, LeftOut, Phase, Reason
from bot.games.types import IllegalMoveError, Presence, StaleMoveError
from bot.randomness import seeded_random


def is_playing(state: State, seat: int) -> bool:
    """Whether the seat lays cards down this round."""
    return seat != state.round.king or state.round.haiku is not None


def awaited(state: State) -> tuple[int, ...]:
    return tuple(
        seat
        for seat in state.seats(Presence.HERE, Presence.COMPUTER)
        if is_playing(state, seat) and not state.players[seat].laid
    )


def laid_seats(state: State) -> list[int]:
    return [seat for seat, player in enumerate(state.players) if player.laid]


def _require_playing(state: State, seat: int) -> Player:
    if state.round.phase is not Phase.PLAY:
        raise StaleMoveError
    if not is_playing(state, seat):
        raise IllegalMoveError(Reason.KING_DOES_NOT_PLAY)
    return state.players[seat]


def pick(state: State, deck: Deck, seat: int, card_id: int) -> State:
    """Put a card from the hand in the next blank."""
    if card_id not in _require_playing(state, seat).hand:
        raise StaleMoveError
    return fill_blank(state, seat, Card(card_id, deck.answers[card_id]))


def fill_blank(state: State, seat: int, card: Card) -> State:
    """Put a card of any source in the next blank. When all are filled, it replaces the last."""
    player = _require_playing(state, seat)
    if player.laid or card in player.picks:
        raise StaleMoveError
    return state.with_player(seat, picks=(*player.picks[: state.round.pick - 1], card))


def play(state: State, seat: int, cards: tuple[int, ...]) -> State:
    player = _require_playing(state, seat)
    if player.laid or cards != player.pick_ids or len(cards) != state.round.pick:
        raise StaleMoveError
    marked = tuple(card for card in player.marked if card not in cards)
    return state.with_player(seat, laid=True, marked=marked, receipt=None)


def undo(state: State, seat: int) -> State:
    _require_playing(state, seat)
    return state.with_player(seat, picks=(), laid=False)


def close_play(state: State, *, by_host: bool = False) -> State:
    """K4: shuffle the plays for the reading."""
    authors = laid_seats(state)
    seeded_random(state.seed, "reading", state.round.number).shuffle(authors)
    for seat, player in enumerate(state.players):
        if not player.laid:
            state = state.with_player(seat, picks=())
    left_out = LeftOut(awaited(state), by_host)
    state = state.with_round(phase=Phase.READ, authors=tuple(authors), left_out=left_out)
    # K10: poems are signed, so the King has nothing to read out for anyone.
    return state.with_round(phase=Phase.VOTE, read=len(authors)) if state.round.haiku else state
