"""A whole game: the seats, the passing of the crown, the points and the win."""

from collections.abc import Sequence
from dataclasses import replace

from bot.decks.model import Deck, Symbol, symbol_by_lot
from bot.games.rackare.pile import Pile, draw
from bot.games.rackare.state import Player, Round, RoundRecord, State, Win
from bot.games.rackare.types import (
    ANSWERS_A_HAND,
    FEWEST_PROMPTS,
    HAND_SIZE,
    POEM_LINES,
    Haiku,
    Options,
    Phase,
    Reason,
    Source,
    Variant,
)
from bot.games.types import (
    RESULTS_KEPT,
    IllegalMoveError,
    Outcome,
    Presence,
    Seat,
    Standing,
    TermsAnswer,
    after,
    leaders,
)

RATED_POINTS = 3
RATED_ROUNDS = 5
"""A game to fewer points, or ended by a haiku after fewer rounds, is not rated."""


def check_deck_size(deck: Deck, hands: int) -> None:
    if len(deck.prompts) < FEWEST_PROMPTS:
        raise IllegalMoveError(Reason.TOO_FEW_PROMPTS)
    if len(deck.answers) < ANSWERS_A_HAND * hands:
        raise IllegalMoveError(Reason.TOO_FEW_ANSWERS)


def start(options: Options, deck: Deck, seats: Sequence[Seat], seed: str) -> State:
    """Deal a game. A rematch goes on through the last game's pile of prompts."""
    people = {seat.user_id: index for index, seat in enumerate(seats) if seat.user_id}
    # K2: the oldest is King first, and a lower id is an older account.
    king = people[options.king if options.king in people else min(people)]
    # K11: whoever does not know whether they are a pro, is not. Computers are.
    pro = options.pro and all(seats[seat].answer is TermsAnswer.YES for seat in people.values())
    state = State(
        Variant(options.mode, options.points_target, pro, finale=options.haiku),
        options.deck,
        seed,
        players=(),
        crown_order=(*range(king, len(seats)), *range(king)),
        prompts=options.prompts or Pile(f"{seed}:prompts", len(deck.prompts)),
        answers=Pile(f"{seed}:answers", len(deck.answers)),
        round=Round(number=0, king=king, prompt=None, pick=0, phase=Phase.OVER),
        symbols_by_lot=not any(prompt.symbol for prompt in deck.prompts),
    )
    return _open_round(reseat(state, deck, [seat.presence for seat in seats]), deck, king)


def reseat(state: State, deck: Deck, presences: Sequence[Presence]) -> State:
    """Note who is at the table now, and deal newcomers in. A leaver's hand is kept for them."""
    for seat, presence in enumerate(presences):
        joins = seat == len(state.players) or (
            state.players[seat].presence is Presence.GONE and presence is not Presence.GONE
        )
        if joins and state.winners:
            raise IllegalMoveError(Reason.ALREADY_WON)
        if seat == len(state.players):
            state = _deal_in(state, deck, presence)
        elif presence is Presence.GONE and state.round.phase is Phase.PLAY:
            state = state.with_player(seat, presence=presence, picks=(), laid=False)
        else:
            state = state.with_player(seat, presence=presence)
    return state


def _deal_in(state: State, deck: Deck, presence: Presence) -> State:
    seat = len(state.players)
    check_deck_size(deck, hands=seat + 1)
    hand, state = state.draw_answers(HAND_SIZE)
    # The order starts at the first King, so a newcomer is crowned before anyone is again.
    order = state.crown_order if seat in state.crown_order else (*state.crown_order, seat)
    return replace(state, players=(*state.players, Player(presence, hand)), crown_order=order)


def _symbol(state: State, deck: Deck, prompt: int) -> Symbol | None:
    """K11: the prompt's pro symbol, if it has one and the game is played with them."""
    if not state.variant.pro:
        return None
    if not state.symbols_by_lot:
        return deck.prompts[prompt].symbol
    return symbol_by_lot(state.seed, prompt)


def _begin_round(state: State, round_: Round) -> State:
    """Reset every player for a new round. Cards still laid down go back to their hands."""
    swap = round_.phase is Phase.SWAP
    players = tuple(
        replace(
            player,
            picks=(),
            laid=False,
            reactions=(),
            kept=(),
            swap_reason=None,
            marked=(),
            must_swap=swap and player.presence is not Presence.GONE,
        )
        for player in state.players
    )
    return replace(state, players=players, round=round_)


def _open_round(state: State, deck: Deck, king: int) -> State:
    (prompt,), prompts = draw(state.prompts, 1)  # K3
    symbol = _symbol(state, deck, prompt)
    phase = Phase.SWAP if symbol is Symbol.SWAP else Phase.PLAY
    round_ = Round(state.round.number + 1, king, prompt, deck.prompts[prompt].pick, phase, symbol)
    return _begin_round(replace(state, prompts=prompts), round_)


def _open_haiku(state: State, haiku: Haiku) -> State:
    number, king = state.round.number + 1, state.round.king
    round_ = Round(number, king, None, POEM_LINES, Phase.PLAY, haiku=haiku)
    return _begin_round(replace(state, haiku_called=False), round_)


def call_haiku(state: State) -> State:
    """K10: start a haiku that decides the game. A round that is being read is finished first."""
    if state.round.haiku or state.haiku_called:
        raise IllegalMoveError(Reason.HAIKU_UNDER_WAY)
    if state.round.authors:
        return replace(state, haiku_called=True)
    # The round that is cut short leaves no record, so its confessions move to the haiku's board.
    return _open_haiku(state, Haiku.CALLED).with_round(confessions=state.round.confessions)


def _next_king(state: State) -> int:
    """K2: the next seat to the left, skipping computers and those who are not here."""
    circle = after(state.round.king, state.crown_order)
    return next((seat for seat in circle if seat in state.seats(Presence.HERE)), state.round.king)


def _reward(state: State, seat: int) -> State:
    player, symbol = state.players[seat], state.round.symbol
    if state.round.haiku:
        return state.with_player(seat, haikus_won=player.haikus_won + 1)
    return state.with_player(
        seat,
        points=player.points + (2 if symbol is Symbol.DOUBLE else 1),
        rounds_won=player.rounds_won + 1,
        penalties=player.penalties + (symbol is Symbol.PENALTY),
    )


def end_round(state: State, deck: Deck, letters: Sequence[int], *, by_lot: bool = False) -> State:
    """K5: reward the winning letters, and draw back to seven. With none, the cards go back."""
    round_ = state.round
    seats = tuple(round_.authors[letter] for letter in letters)
    wins = tuple(Win(seat, state.players[seat].picks) for seat in seats)
    record = RoundRecord(
        round_.number, round_.prompt, wins, by_lot, round_.symbol, round_.confessions
    )
    state = replace(state, history=(*state.history, record)[-RESULTS_KEPT:])
    for seat in seats:
        state = _reward(state, seat)
    for seat in sorted(round_.authors):
        used = (card.id for card in state.players[seat].picks if card.source is Source.DECK)
        state = state.exchange(seat, tuple(used))

    if round_.haiku is Haiku.FINALE:
        return finish(state)
    if round_.haiku and seats:
        return finish(replace(state, winners=seats))
    points = _contenders(state)
    if max(points.values(), default=0) >= state.variant.points_target:  # K8
        state = replace(state, winners=leaders(points))
        return _open_haiku(state, Haiku.FINALE) if state.variant.finale else finish(state)
    if state.haiku_called:
        return _open_haiku(state, Haiku.CALLED)
    return _open_round(state, deck, _next_king(state))


def _contenders(state: State) -> dict[int, int]:
    """The points of each seat that has not left. A leaver can win a round, but not the game."""
    stayed = state.seats(Presence.HERE, Presence.AWAY, Presence.COMPUTER)
    return {seat: state.players[seat].points for seat in stayed}


def finish(state: State) -> State:
    """End the game as it stands. While nobody has a point, nobody has won."""
    points = _contenders(state)
    winners = state.winners or (leaders(points) if any(points.values()) else ())
    return replace(state, winners=winners).with_round(phase=Phase.OVER, authors=(), read=0)


def outcome(state: State) -> Outcome | None:
    if not state.winners:
        return None
    won_by_haiku = state.round.haiku is Haiku.CALLED and any(p.haikus_won for p in state.players)
    rounds = sum(player.rounds_won for player in state.players)
    short = state.variant.points_target < RATED_POINTS or (won_by_haiku and rounds < RATED_ROUNDS)
    return Outcome(
        length=state.history[-1].number if state.history else 0,
        rated=not short,
        params={
            "points_target": state.variant.points_target,
            "mode": state.variant.mode.value,
            "pro": state.variant.pro,
            "haiku": state.variant.finale,
            "won_by_haiku": won_by_haiku,
            "rounds_played": rounds,
        },
        standings=tuple(
            Standing(
                won=seat in state.winners,
                total_points=player.points,
                stats={
                    "rounds_won": player.rounds_won,
                    "haikus_won": player.haikus_won,
                    "penalties": player.penalties,
                    "confessions": player.confessions,
                },
            )
            for seat, player in enumerate(state.players)
        ),
    )
