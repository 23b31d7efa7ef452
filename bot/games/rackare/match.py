"""A whole game of Rackare: starting it, seating players, ending rounds and deciding the winner."""

from collections.abc import Sequence
from dataclasses import replace

from bot.decks.model import Deck, Symbol
from bot.games.rackare import freshness, plays, records, rounds
from bot.games.rackare.dealing import check_deck_size, fill_hands
from bot.games.rackare.state import Play, Player, Round, State
from bot.games.rackare.types import (
    Haiku,
    Mode,
    Options,
    Phase,
    Reason,
    Variant,
)
from bot.games.types import (
    IllegalMoveError,
    Outcome,
    Presence,
    Seat,
    Standing,
    TermsAnswer,
    leaders,
)

RATED_POINTS = 3
"""A game set to fewer points than this is not rated."""
RATED_ROUNDS = 3
"""A game set to fewer rounds than this is not rated.

Nor is a game that ends early, or runs out of rounds, before this many rounds have had a winner.
"""
RATED_ROUNDS_BEFORE_HAIKU = 5
"""Players may agree that one round of three-card poems (haiku) decides the game.

Such a game affects ratings only if at least this many rounds had a winner.
"""


def start(options: Options, deck: Deck, seats: Sequence[Seat], seed: str) -> State:
    """Deal a new game. The cards that the server has not seen lately are dealt first."""
    check_deck_size(deck, len(seats))
    people = {seat.user_id: index for index, seat in enumerate(seats) if seat.user_id}
    # K2: the oldest is King first, and a lower id is an older account.
    king = people[options.king if options.king in people else min(people)]
    # K11: pro rules apply only if every person answered yes. Computers count as pros.
    pro = options.pro and all(seats[seat].answer is TermsAnswer.YES for seat in people.values())
    prompts, answers = freshness.piles(deck, options.memory, len(seats), seed)
    has_computers = len(people) < len(seats)
    state = State(
        Variant(
            *(options.mode, options.points_target, pro, options.haiku),
            *(options.rounds, options.one_lap, options.write_ins),
        ),
        options.deck,
        seed,
        players=(),
        crown_order=(*range(king, len(seats)), *range(king)),
        prompts=prompts,
        answers=answers,
        round=Round(number=0, king=king, prompt=None, pick=0, phase=Phase.OVER),
        symbols_by_lot=not any(prompt.symbol for prompt in deck.prompts),
        appeal=options.memory.appeal if options.memory and has_computers else {},
    )
    state = reseat(state, [seat.presence for seat in seats])
    return rounds.open_round(state, deck, 1, king)


def reseat(state: State, presences: Sequence[Presence]) -> State:
    """Set each seat's status (here, away, gone or computer) from `presences`, in seat order.

    Extra entries add seats. New and returning players are dealt the cards that they need.
    """
    for seat, presence in enumerate(presences):
        joins = seat == len(state.players) or (
            state.players[seat].presence is Presence.GONE and presence is not Presence.GONE
        )
        if joins and state.winners:
            raise IllegalMoveError(Reason.ALREADY_WON)
        if seat == len(state.players):
            state = _add_seat(state, presence)
            continue
        if presence is Presence.HERE and state.players[seat].presence is not Presence.HERE:
            state = rounds.note_back(state, seat)
        if presence is Presence.GONE:
            state = state.with_player(seat, handed_back=())
        if presence is Presence.GONE and state.round.phase is Phase.PLAY:
            state = state.with_player(seat, presence=presence, picks=(), laid=False)
        else:
            state = state.with_player(seat, presence=presence)
    return fill_hands(state)


def _add_seat(state: State, presence: Presence) -> State:
    seat = len(state.players)
    # The order starts at the first King, so a new player is King before anyone's second time.
    order = state.crown_order if seat in state.crown_order else (*state.crown_order, seat)
    newcomer = Player(presence, (), sat_out=state.rounds_won)
    return replace(state, players=(*state.players, newcomer), crown_order=order)


def disqualify(state: State, seat: int) -> State:
    return state.with_player(seat, disqualified=True)


def _took_part(state: State, seat: int) -> bool:
    """True if a seat played or voted in this round, or led it (as King) by reading or judging."""
    round_ = state.round
    if seat in round_.authors or state.players[seat].reactions:
        return True
    has_read_or_judged = state.variant.mode is Mode.KING or not round_.reads_itself
    return seat == round_.king and has_read_or_judged and not round_.kingless


def _note_who_sat_out(state: State) -> State:
    players = tuple(
        player if _took_part(state, seat) else replace(player, sat_out=player.sat_out + 1)
        for seat, player in enumerate(state.players)
    )
    return replace(state, players=players)


def _reward(state: State, won: Play) -> State:
    player, symbol = state.players[won.seat], state.round.symbol
    if state.round.haiku:
        return state.with_player(won.seat, haikus_won=player.haikus_won + 1)
    return state.with_player(
        won.seat,
        applause=player.applause + won.applause,
        points=player.points + (2 if symbol is Symbol.DOUBLE else 1),
        rounds_won=player.rounds_won + 1,
        penalties=player.penalties + (1 if symbol is Symbol.PENALTY else 0),
    )


def end_round(state: State, deck: Deck, letters: Sequence[int], *, by_lot: bool = False) -> State:
    """Score the winning sentences, refill the hands, and end the round (rule K5).

    `letters` are the winners' indexes in reading order, and `by_lot` means that chance picked them.
    If the round ends before the sentences are read out, the played cards return to their owners.
    """
    round_ = state.round
    seats = tuple(round_.authors[letter] for letter in letters)
    state = records.keep(state, letters, by_lot=by_lot)
    for won in state.history[-1].wins:
        state = _reward(state, won)
    if seats and not round_.haiku:
        state = _note_who_sat_out(state)
    for seat in sorted(round_.authors):
        state = plays.remove_play(state, seat)

    if round_.haiku is Haiku.FINALE:
        return finish(state)
    if round_.haiku and seats:
        return finish(replace(state, winners=seats))
    state = _decide_winners(state)
    if _is_over(state):
        return finish(state)
    state = state.with_round(phase=Phase.RESULT, authors=(), read=0, confessions=())
    return state if seats else next_round(state, deck)


def next_round(state: State, deck: Deck) -> State:
    """Start the next round after a result, or end the game if that round was the last.

    The end is checked again here, because a player's leaving can make that round the last.
    """
    state = _decide_winners(state)
    if _is_over(state):
        return finish(state)
    if state.winners or state.haiku_called:
        return rounds.open_haiku(state, Haiku.FINALE if state.winners else Haiku.CALLED)
    return rounds.open_next(state, deck)


def _decide_winners(state: State) -> State:
    """Set `winners` to the leaders once the points target or last round is reached (rule K8)."""
    reached = max(_contenders(state).values(), default=0) >= state.variant.points_target
    if state.winners is None and (reached or _rounds_are_up(state)):
        return replace(state, winners=_leading(state))
    return state


def _rounds_are_up(state: State) -> bool:
    last = rounds.last_number(state)
    return last is not None and state.round.number >= last and not state.haiku_called


def _is_over(state: State) -> bool:
    return state.winners is not None and not (state.winners and state.variant.finale)


def _contenders(state: State) -> dict[int, int]:
    """Return the points of each seat that can win.

    A player who left can, but a kicked one cannot.
    """
    return {seat: each.points for seat, each in enumerate(state.players) if not each.disqualified}


def ahead_on_points(state: State) -> tuple[int, ...]:
    """Return the seats with the most points, or no seats if nobody has a point."""
    points = _contenders(state)
    return leaders(points) if any(points.values()) else ()


def _leading(state: State) -> tuple[int, ...]:
    """Return the seats with the most points, or no seats if nobody has a point.

    A tie goes to whoever got the most laugh reactions and votes on their winning sentences.
    """
    return leaders({seat: state.players[seat].applause for seat in ahead_on_points(state)})


def is_won_by_haiku(state: State) -> bool:
    return state.round.haiku is Haiku.CALLED and any(each.haikus_won for each in state.players)


def finish(state: State) -> State:
    """End the game now. The current leaders win, unless the winners are already decided."""
    state = replace(records.keep_unjudged(state), winners=state.winners or _leading(state))
    return state.with_round(phase=Phase.OVER, authors=(), read=0, laughs={})


def outcome(state: State) -> Outcome | None:
    if not state.winners:
        return None
    won_by_haiku, won = is_won_by_haiku(state), state.rounds_won
    kings = len(state.players) - len(state.seats(Presence.COMPUTER))
    round_limit = kings if state.variant.one_lap else state.variant.rounds
    too_short = (
        state.variant.points_target < RATED_POINTS
        or (round_limit is not None and round_limit < RATED_ROUNDS)
        or (round_limit is not None and won < RATED_ROUNDS and state.agreed_last is None)
        or (won_by_haiku and won < RATED_ROUNDS_BEFORE_HAIKU)
    )
    return Outcome(
        length=state.history[-1].number if state.history else 0,
        rated=not too_short,
        long_enough=won >= RATED_ROUNDS,
        params={
            "points_target": state.variant.points_target,
            "mode": state.variant.mode.value,
            "pro": state.variant.pro,
            "haiku": state.variant.finale,
            "won_by_haiku": won_by_haiku,
            "rounds_played": won,
            "rounds": rounds.last_number(state),
        },
        standings=tuple(
            Standing(
                won=seat in state.winners,
                total_points=player.points,
                rated=2 * player.sat_out <= won,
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
