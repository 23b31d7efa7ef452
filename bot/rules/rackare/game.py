"""A whole game: the seats, the passing of the crown, the points and the win."""

from collections.abc import Sequence
from dataclasses import replace

from bot.decks.model import Deck
from bot.rules.base import (
    RESULTS_KEPT,
    IllegalMoveError,
    Outcome,
    Presence,
    Standing,
    after,
    leaders,
)
from bot.rules.rackare.pile import Pile, draw
from bot.rules.rackare.state import Player, Round, RoundRecord, State, Win
from bot.rules.rackare.terms import (
    ANSWERS_A_HAND,
    FEWEST_PROMPTS,
    HAND_SIZE,
    Phase,
    Reason,
    Variant,
)


def check_supply(deck: Deck, hands: int) -> None:
    if len(deck.prompts) < FEWEST_PROMPTS:
        raise IllegalMoveError(Reason.TOO_FEW_PROMPTS)
    if len(deck.answers) < ANSWERS_A_HAND * hands:
        raise IllegalMoveError(Reason.TOO_FEW_ANSWERS)


def start(
    variant: Variant,
    deck: Deck,
    presences: Sequence[Presence],
    seed: str,
    *,
    version: str,
    king: int,
    prompts: Pile | None = None,
) -> State:
    """Deal a game. A rematch passes the last game's `prompts`, and goes on through them."""
    seats = range(len(presences))
    state = State(
        variant,
        version,
        seed,
        players=(),
        crown_order=(king, *after(king, seats)[:-1]),
        prompts=prompts or Pile(f"{seed}:prompts", len(deck.prompts)),
        answers=Pile(f"{seed}:answers", len(deck.answers)),
        round=Round(number=0, king=king, prompt=0, pick=0, phase=Phase.OVER),
    )
    return _open_round(reseat(state, deck, presences), deck, king)


def reseat(state: State, deck: Deck, presences: Sequence[Presence]) -> State:
    """Note who is at the table now, and deal newcomers in. A leaver's hand is kept for them."""
    for seat, presence in enumerate(presences):
        if seat == len(state.players):
            state = _deal_in(state, deck, presence)
        elif presence is Presence.GONE and state.round.phase is Phase.PLAY:
            state = state.with_player(seat, presence=presence, picks=(), laid=False)
        else:
            state = state.with_player(seat, presence=presence)
    return state


def _deal_in(state: State, deck: Deck, presence: Presence) -> State:
    seat = len(state.players)
    check_supply(deck, hands=seat + 1)
    hand, state = state.draw_answers(HAND_SIZE)
    # The order starts at the first King, so a newcomer is crowned before anyone is again.
    order = state.crown_order if seat in state.crown_order else (*state.crown_order, seat)
    return replace(state, players=(*state.players, Player(presence, hand)), crown_order=order)


def _open_round(state: State, deck: Deck, king: int) -> State:
    (prompt,), prompts = draw(state.prompts, 1)  # K3
    opened = Round(state.round.number + 1, king, prompt, deck.prompts[prompt].pick, Phase.PLAY)
    players = tuple(replace(player, picks=(), laid=False, reactions=()) for player in state.players)
    return replace(state, players=players, prompts=prompts, round=opened)


def _next_king(state: State) -> int:
    """K2: the crown passes left, over computers and those who are not here."""
    circle = after(state.round.king, state.crown_order)
    return next((seat for seat in circle if seat in state.seats(Presence.HERE)), state.round.king)


def end_round(state: State, deck: Deck, letters: Sequence[int], *, by_lot: bool = False) -> State:
    """K5: score the winning letters, and draw back to seven. With none, the cards go back."""
    round_ = state.round
    seats = [round_.authors[letter] for letter in letters]
    wins = tuple(Win(seat, state.players[seat].picks) for seat in seats)
    record = RoundRecord(round_.number, round_.prompt, wins, by_lot)
    state = replace(state, history=(*state.history, record)[-RESULTS_KEPT:])
    for seat in seats:
        winner = state.players[seat]
        state = state.with_player(seat, points=winner.points + 1, rounds_won=winner.rounds_won + 1)
    for seat in sorted(round_.authors):
        state = state.exchange(seat, state.players[seat].picks)

    if max(_contenders(state).values(), default=0) >= state.variant.points_target:  # K8
        return finish(state)
    return _open_round(state, deck, _next_king(state))


def _contenders(state: State) -> dict[int, int]:
    """The points that count. A leaver can win a round, but not the game."""
    stayed = state.seats(Presence.HERE, Presence.AWAY, Presence.COMPUTER)
    return {seat: state.players[seat].points for seat in stayed}


def finish(state: State) -> State:
    """End the game as it stands. While nobody has a point, nobody has won."""
    points = _contenders(state)
    winners = leaders(points) if any(points.values()) else ()
    return replace(state, winners=winners).with_round(phase=Phase.OVER, authors=(), read=0)


def outcome(state: State) -> Outcome | None:
    if not state.winners:
        return None
    return Outcome(
        params={
            "points_target": state.variant.points_target,
            "mode": state.variant.mode.value,
            "rounds_played": state.history[-1].number,
        },
        standings=tuple(
            Standing(seat in state.winners, player.points, {"rounds_won": player.rounds_won})
            for seat, player in enumerate(state.players)
        ),
    )
