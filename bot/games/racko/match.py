"""A Rack-O match: dealing hands, scoring them, and deciding the winner."""

from collections.abc import Sequence
from dataclasses import replace
from math import inf

from bot.games.racko.scoring import is_racko, longest_run, score
from bot.games.racko.state import Hand, Player, State
from bot.games.racko.types import SLOTS, HandResult, Options, Transcript, highest_card
from bot.games.types import (
    RESULTS_KEPT,
    Outcome,
    Presence,
    Standing,
    Status,
    Wait,
    WaitKind,
    after,
    leaders,
)
from bot.randomness import seeded_random

RATED_POINTS = 200
RATED_HANDS = 3
"""A match set to fewer hands than this, or to a target below `RATED_POINTS`, is not rated."""
FORFEITS = frozenset({Presence.AWAY, Presence.GONE})
"""A player who is away (missed deadlines) or has left when the match ends cannot win it."""


def start(options: Options, presences: Sequence[Presence], seed: str) -> State:
    players = tuple(Player(presence) for presence in presences)
    return call_racko(State(options, seed, players, deal(seed, players, number=1, step=0)))


def deal(seed: str, players: Sequence[Player], number: int, step: int) -> Hand:
    """Shuffle and deal hand `number`. `step` is the number of turns played in the match so far."""
    seats = len(players)
    cards = list(range(1, highest_card(seats) + 1))
    seeded_random(seed, "deal", number).shuffle(cards)
    # R3: one card at a time round the table, filling each rack from the top slot down.
    dealt, rest = cards[: seats * SLOTS], cards[seats * SLOTS :]
    racks = tuple(tuple(reversed(dealt[seat::seats])) for seat in range(seats))
    first = (seeded_random(seed, "first").randrange(seats) + number - 1) % seats
    is_solo = sum(player.presence is not Presence.COMPUTER for player in players) == 1
    transcript = Transcript(step) if is_solo else None
    return Hand(number, racks, tuple(rest[1:]), (rest[0],), turn=first, transcript=transcript)


def call_racko(state: State) -> State:
    """If a rack is in ascending order, score the hand, then deal again or end the match (rule R5).

    Otherwise return `state` unchanged.
    """
    hand, bonus = state.hand, state.options.bonus_racko
    seats = range(len(state.players))
    # Two racks can both be in order only straight after the deal. The earlier in turn order wins.
    in_turn = after((hand.turn - 1) % len(seats), seats)
    winner = next((seat for seat in in_turn if is_racko(hand.racks[seat])), None)
    if winner is None:
        return state

    points = tuple(score(rack, bonus=bonus) for rack in hand.racks)
    players = tuple(
        replace(
            player,
            total_points=player.total_points + points[seat],
            hands_won=player.hands_won + (1 if seat == winner else 0),
            best_consecutive_run=max(player.best_consecutive_run, longest_run(hand.racks[seat])),
        )
        for seat, player in enumerate(state.players)
    )
    totals = tuple(player.total_points for player in players)
    gone = tuple(seat for seat in seats if players[seat].presence is Presence.GONE)
    result = HandResult(hand.number, winner, hand.racks, points, totals, stand_ins=gone)
    history = (*state.history, result)[-RESULTS_KEPT:]
    state = replace(state, players=players, history=history, last_transcript=hand.transcript)

    reached = max(_contenders(state).values()) >= state.options.points_target  # R8
    if reached or hand.number == state.options.hands_played:
        return finish(state)
    return call_racko(replace(state, hand=deal(state.seed, players, hand.number + 1, state.step)))


def _contenders(state: State) -> dict[int, int]:
    """Return the points of each seat that has not forfeited.

    Only these can end or win the match.
    """
    return {
        seat: player.total_points
        for seat, player in enumerate(state.players)
        if player.presence not in FORFEITS
    }


def finish(state: State) -> State:
    """End the match now, so that the leaders win. Nobody wins if no hand has been scored."""
    return replace(state, winners=leaders(_contenders(state)) if state.history else ())


def reseat(state: State, presences: Sequence[Presence]) -> State:
    """Update each seat's presence. If all people but one have left, that person wins by forfeit."""
    players = tuple(
        replace(player, presence=presence)
        for player, presence in zip(state.players, presences, strict=True)
    )
    stayed = tuple(
        seat
        for seat, presence in enumerate(presences)
        if presence in {Presence.HERE, Presence.AWAY}
    )
    forfeit = Presence.GONE in presences and len(stayed) == 1
    return replace(state, players=players, winners=stayed if forfeit else state.winners)


def status(state: State) -> Status:
    wait = Wait(str(state.step), (state.hand.turn,), WaitKind.TURN)
    return Status(state.hand.number, state.step, wait if state.winners is None else None)


def outcome(state: State) -> Outcome | None:
    """Return the match's result with each seat's points and statistics (rule R9).

    Returns None if the match is unfinished or nobody won.
    """
    if not state.winners:
        return None
    options, length = state.options, state.history[-1].number if state.history else 0
    # Use the length set in the options, so that a player cannot avoid a rated loss by leaving.
    short = options.points_target < RATED_POINTS or (options.hands_played or inf) < RATED_HANDS
    stayed = sum(player.presence is Presence.HERE for player in state.players)
    return Outcome(
        length=length,
        long_enough=length >= RATED_HANDS or stayed == 1,  # One person left means a win by forfeit.
        rated=not (short or options.hints),
        params={
            "points_target": options.points_target,
            "bonus_racko": options.bonus_racko,
            "hands_played": length,
            "level": options.level.value,
            "hints": options.hints,
        },
        standings=tuple(
            Standing(
                won=seat in state.winners,
                total_points=player.total_points,
                forfeited=player.presence in FORFEITS,
                stats={
                    "hands_won": player.hands_won,
                    "best_consecutive_run": player.best_consecutive_run,
                },
            )
            for seat, player in enumerate(state.players)
        ),
    )
