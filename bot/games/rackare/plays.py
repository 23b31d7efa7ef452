"""Picking or writing cards for the prompt's blanks, and submitting them as a *play*.

This is rule K3 in `docs/players/rackare.md`.
"""

from collections.abc import Mapping
from dataclasses import replace

from bot.decks.model import Deck
from bot.games.rackare.state import Player, State
from bot.games.rackare.types import (
    FEWEST_PLAYS,
    UNLIMITED_WRITE_INS,
    Card,
    LeftOut,
    Phase,
    Reason,
    Source,
    Verb,
)
from bot.games.types import IllegalMoveError, Move, Presence, StaleMoveError, put
from bot.randomness import seeded_random


def is_playing(state: State, seat: int) -> bool:
    """True if the seat plays cards in this round, which all do except the King (the judge).

    In a haiku round, where cards form a poem and there is a vote, the King plays too.
    """
    return seat != state.round.king or state.round.haiku is not None


def awaited(state: State) -> tuple[int, ...]:
    return tuple(
        seat
        for seat in state.seats(Presence.HERE, Presence.COMPUTER)
        if is_playing(state, seat) and not state.players[seat].laid
    )


def laid_seats(state: State) -> list[int]:
    """Return the seats that have submitted their cards in this round."""
    return [seat for seat, player in enumerate(state.players) if player.laid]


def are_worth_reading(state: State) -> bool:
    """True if enough seats have played for the round to be judged, including at least one person.

    Without that rule, computers would keep winning points after all people had stopped playing, and
    in a two-person game the host could exclude the other person from every round.
    """
    laid = laid_seats(state)
    return len(laid) >= FEWEST_PLAYS and not set(laid) <= set(state.seats(Presence.COMPUTER))


def _require_playing(state: State, seat: int) -> Player:
    if state.round.phase is not Phase.PLAY:
        raise StaleMoveError
    if not is_playing(state, seat):
        raise IllegalMoveError(Reason.KING_DOES_NOT_PLAY)
    return state.players[seat]


def _require_picking(state: State, seat: int) -> tuple[Card, ...]:
    """Check that the seat may pick a card, and return its picks before the blank to be filled.

    If all blanks are filled, the last blank is filled again.
    """
    player = _require_playing(state, seat)
    if player.laid:
        raise StaleMoveError
    return player.picks[: state.round.pick - 1]


def pick(state: State, deck: Deck, seat: int, card_id: int) -> State:
    """Put a card from the hand in the next blank."""
    before, player = _require_picking(state, seat), state.players[seat]
    if card_id not in player.hand or card_id in player.pick_ids:
        raise StaleMoveError
    return state.with_player(seat, picks=(*before, Card(card_id, deck.answers[card_id])))


def _count_written(cards: tuple[Card, ...]) -> int:
    return sum(card.source is Source.WRITTEN for card in cards)


def write_ins_left(state: State, seat: int) -> int | None:
    """Return how many more cards the seat may write, or None if there is no limit.

    A written card in the last blank is not yet counted as used, because a new card replaces it.
    """
    player, allowed = state.players[seat], state.variant.write_ins
    used = player.written + _count_written(player.picks[: state.round.pick - 1])
    return None if allowed == UNLIMITED_WRITE_INS else allowed - used


def write(state: State, seat: int, text: str, blank: int = -1) -> State:
    """Put the typed `text` in the seat's next blank, or in the last one if all are filled.

    If `blank` is the index of a blank that holds a typed card, change that card's text instead.
    """
    before, picks = _require_picking(state, seat), state.players[seat].picks
    if blank in range(len(picks)) and picks[blank].source is Source.WRITTEN:
        return state.with_player(seat, picks=put(picks, blank, replace(picks[blank], text=text)))
    if write_ins_left(state, seat) == 0:
        raise IllegalMoveError(Reason.NO_WRITE_INS_LEFT)
    card = Card(state.answers.size + len(before), text, Source.WRITTEN)
    return state.with_player(seat, picks=(*before, card))


def substitute(state: State, seat: int, others: Mapping[int, Card]) -> State:
    """Replace some of a seat's picked cards. `others` maps an old card's id to its replacement.

    Cards already submitted stay submitted, because withdrawing them would reveal which player held
    the card that a moderator removed.
    """
    player, ids = state.players[seat], {card.id for card in others.values()}
    picks = tuple(others.get(card.id, card) for card in player.picks)
    marked = tuple(card for card in player.marked if card not in ids)
    return state.with_player(seat, picks=picks, marked=marked)


def remove_play(state: State, seat: int) -> State:
    """Clear the cards that a seat submitted, once the round has no more use for them.

    The player draws a new card for each one that came from their hand. Typed cards count towards
    the number that they may write in a game.
    """
    player = state.players[seat]
    state = state.exchange(seat, tuple(c.id for c in player.picks if c.source is Source.DECK))
    return state.with_player(seat, picks=(), written=player.written + _count_written(player.picks))


def play(state: State, seat: int, cards: tuple[int, ...]) -> State:
    player = _require_playing(state, seat)
    if player.laid or cards != player.pick_ids or len(cards) != state.round.pick:
        raise StaleMoveError
    marked = tuple(card for card in player.marked if card not in cards)
    return state.with_player(seat, laid=True, marked=marked, receipt=None)


def move_to_play(state: State, seat: int) -> Move | None:
    """Return the move that submits a seat's sentence. None if it is incomplete or submitted."""
    player = state.players[seat]
    is_ready = state.round.phase is Phase.PLAY and len(player.picks) == state.round.pick
    return Move(Verb.PLAY, player.pick_ids) if is_ready and not player.laid else None


def undo(state: State, seat: int) -> State:
    _require_playing(state, seat)
    return state.with_player(seat, picks=(), laid=False)


def close_play(state: State, *, by_host: bool = False) -> State:
    """Stop accepting cards, and shuffle the submitted plays into reading order (rule K4).

    `by_host` is True if the host chose to continue without the players who had not submitted.
    """
    authors = laid_seats(state)
    seeded_random(state.seed, "reading", state.round.number).shuffle(authors)
    for seat, player in enumerate(state.players):
        if not player.laid:
            state = state.with_player(seat, picks=())
    left_out = LeftOut(awaited(state), by_host)
    state = state.with_round(phase=Phase.READ, authors=tuple(authors), left_out=left_out)
    # K10: poems show their authors, so the King's anonymous reading is skipped.
    return state.with_round(phase=Phase.VOTE, read=len(authors)) if state.round.haiku else state
