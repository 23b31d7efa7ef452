"""Every number and claim in a hint or a review is true of its position. The hands are seeded."""

import random
import re
from collections import Counter

import pytest

from bot.games.racko import match, turn, views
from bot.games.racko.computer import choose, learned_player
from bot.games.racko.computer.card_counting import winning_slots
from bot.games.racko.computer.hints import advise
from bot.games.racko.computer.reasons import Position, swaps_needed
from bot.games.racko.game import Racko
from bot.games.racko.types import Options, Verb, Why
from bot.games.types import Level, Move, Presence
from cogs.racko import hints, review
from tests.support.racko_claims import Watcher, check_reason, read_move
from tests.support.racko_positions import on_turn, position


def careless(view, lot):
    """The move of a person who plays well, badly or at random, and sometimes passes up a lot."""
    if lot.random() < 0.2:
        return view.move_to(lot.choice([*range(10), *[None] * 10]))
    return choose(view, lot.choice([Level.EASY, Level.EXPERT]))


def hand(seed):
    """Each state of a hand in which seat 0 is a person, with the cards that they may still draw."""
    lot, seats = random.Random(seed), 1 + seed % 4
    options = Options(bonus_racko=seats > 1 and seed % 3 == 0, hands_played=1)
    state = match.start(options, [Presence.HERE, *[Presence.COMPUTER] * (seats - 1)], str(seed))
    watcher, idle_turns = Watcher(state, 0), 30 * (seed % 5 == 0)
    while True:
        watcher.watch(state)
        yield state, set(watcher.unseen)
        if state.winners is not None:
            return
        view = on_turn(state)
        if state.step < idle_turns:  # Everyone draws and discards, until the pile is reshuffled.
            move = view.move_to(None)
        else:
            move = careless(view, lot) if view.seat == 0 else choose(view, Level.EASY)
        state = turn.apply(state, view.seat, move)


def check_hint(state, unseen):
    view = on_turn(state)
    line = hints.line(advise(view), view)
    move, _because, reason = line.replace("**", "").strip("💡 .").partition(", because ")
    verb, out = read_move(move, view.card)
    args = {"swap": (view.card, out), "discard": (view.card,)}.get(verb, ())
    assert turn.apply(state, view.seat, Move(Verb(verb), args)) != state
    if not reason:
        return ""
    position = {"rack": view.rack, "card": view.card, "unseen": unseen, "seats": view.public.seats}
    return check_reason(reason, out=out, played_out=None, options=state.options, **position)


def test_every_hint_is_legal_and_true():
    given, counted_after = set(), Counter()
    for seed in range(16):
        for state, unseen in hand(seed):
            if state.winners is None and state.hand.turn == 0:
                given.add(claim := check_hint(state, unseen))
                if "hidden" in claim:
                    memory = state.hand.memory
                    counted_after["a reshuffle"] += bool(memory.reshuffled)
                    counted_after["a rival took"] += max(memory.seats[1].placed) > 0
    assert len(given) >= 7
    assert min(counted_after.values()) >= 5


@pytest.mark.parametrize("seed", range(12))
def test_a_review_finds_no_fault_with_someone_who_follows_every_hint(seed):
    others = [Presence.COMPUTER] * (seed % 4)
    state = match.start(Options(hands_played=1), [Presence.HERE, *others], str(seed))
    while state.winners is None:
        view = on_turn(state)
        out = advise(view).out
        followed = view.move_to(None if out is None else view.rack.index(out))
        state = turn.apply(state, view.seat, choose(view, Level.EASY) if view.seat else followed)
    assert not Racko.solitaire.review(state, 0).differs


def test_a_card_far_from_what_suits_its_slot_gets_no_such_reason():
    view = on_turn(position((2, 40, 11, 14, 18, 22, 26, 29, 35, 8), top=16))
    assert Position(view).explain(9).why is not Why.NEARER


def turns_of(seed):
    """The last state, and for each of the person's turns its first and last state but one."""
    states, turns = list(hand(seed)), {}
    for state, unseen in states[:-1]:
        if state.hand.turn == 0:
            turns.setdefault(state.step, []).append((state, unseen))
    racks = {state.step: state.hand.racks[0] for state, _unseen in states}
    return states[-1][0], [(seen[0], seen[-1], racks[step + 1]) for step, seen in turns.items()]


REVIEWED = re.compile(
    r"Turn (\d+) · (you had drawn|the discard was) (\d+)\n(.*)\nYou: (.*)\nExpert: (.*)\n💡 (.*)\."
)


def test_every_review_is_true_and_judges_by_what_was_known():
    given = set()
    for seed in range(60):
        end, turns = turns_of(seed)
        blocks = review.review(views.public(end), Racko.solitaire.review(end, 0))
        text = "\n".join(getattr(each, "markdown", "") for each in blocks).replace("**", "")
        shown, costs = REVIEWED.findall(text), []
        assert text.count("Turn ") == len({number for number, *_rest in shown}) <= 3
        for number, moment, card, rack, yours, experts, reason in shown:
            before, holding, rack_after = turns[int(number) - 1]
            state, unseen = holding if moment == "you had drawn" else before
            view = on_turn(state)
            assert view.has_drawn == (moment == "you had drawn")
            assert (int(card), *map(int, re.findall(r"\d+", rack))) == (view.card, *view.rack)

            verb, played_out = read_move(yours, view.card)
            if view.has_drawn or verb == "take":
                assert {played_out} == (set(view.rack) - set(rack_after) or {None})
            assert (verb == "take") != on_turn(holding[0]).has_drawn

            verb, out = read_move(experts, view.card)
            first = choose(view, Level.EXPERT)
            placing = on_turn(turn.apply(state, 0, first)) if verb == "take" else view
            assert first.verb == verb
            assert choose(placing, Level.EXPERT).args[1:] == ((out,) if out else ())
            assert out != played_out

            facts = {"rack": view.rack, "card": view.card, "out": out, "played_out": played_out}
            table = {"unseen": unseen, "options": end.options, "seats": view.public.seats}
            given.add(check_reason(reason, **facts, **table))
            weights = learned_player.weights_for(view)
            worth = learned_player.values(weights, view, view.card, view.has_drawn)
            best, played = ([*view.rack, None].index(each) for each in (out, played_out))
            costs.append((reason == "That wins the hand", worth[best] - worth[played]))
        assert costs == sorted(costs, reverse=True)
    assert len(given) >= 7


def test_passing_up_rack_o_is_the_first_thing_that_a_review_shows():
    firsts = []
    for seed in range(25):
        state, passed = match.start(Options(hands_played=1), [Presence.HERE], str(seed)), None
        while state.winners is None:
            view = on_turn(state)
            move = choose(view, Level.EASY)
            if passed is None and view.has_drawn and winning_slots(view.rack, view.card):
                move, passed = view.move_to(None), state.step + 1
            state = turn.apply(state, 0, move)
        if passed:
            firsts.append(Racko.solitaire.review(state, 0).shown[0][1].why)
    assert set(firsts) == {Why.WINS}


@pytest.mark.parametrize(
    ("rack", "top", "pays"),
    [
        ((2, 6, 10, 14, 15, 20, 26, 3, 34, 13), 16, True),
        ((5, 10, 15, 20, 25, 30, 35, 1, 2, 13), 3, False),
    ],
)
def test_a_run_is_a_reason_only_where_it_can_stay(rack, top, pays):
    state = position(rack, top, bonus=True)
    assert ("makes a run" in check_hint(state, Watcher(state, 0).unseen)) == pays


def test_a_card_can_stay_only_with_room_for_the_cards_around_it():
    assert swaps_needed(tuple(range(1, 11)), 40) == 0
    assert swaps_needed((5, 40, 6, 39, 38, 37, 1, 2, 3, 4), 40) == 9
