"""Whole games played at random: no card is lost or doubled, and no view holds another's secret."""

import random
from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.games.rackare.types import Card, Mode, Phase, Verb
from bot.games.racko import match, views
from bot.games.racko.types import Options, highest_card
from bot.games.types import Presence
from tests.support.rackare_rules import Party, deck
from tests.support.random_play import racko_step

seeds = st.integers(0, 10**6)


def racko_states(seats, seed):
    lot = random.Random(seed)
    state = match.start(Options(points_target=200), [Presence.HERE] * seats, str(seed))
    for _move in range(250):
        if state.winners is None:
            yield state
            state = racko_step(state, lot)


def rackare_states(people, pick, mode, seed):
    lot = random.Random(seed)
    party = Party(people, 1, deck(10, 10 * people + 10, pick), str(seed), mode=mode)
    while party.state.winners is None and party.round.number < 8:
        yield party
        if lot.random() < 0.1 or party.round.phase is Phase.VOTE:
            party.timeout()
        elif party.round.phase is Phase.PLAY:
            party.lay(lot.choice(party.awaited))
        elif party.round.phase is Phase.READ:
            party.move(party.round.king, Verb.READ, party.round.read + 1)
        else:
            party.move(party.round.king, Verb.CHOOSE, lot.choice(party.round.candidates))


@settings(max_examples=25)
@given(st.integers(2, 4), seeds)
def test_racko_has_every_card_in_exactly_one_place(seats, seed):
    for state in racko_states(seats, seed):
        hand = state.hand
        drawn = [hand.held.card] if hand.held and hand.held.drawn else []
        cards = [*sum(hand.racks, ()), *hand.draw_pile, *hand.discards, *drawn]
        assert sorted(cards) == list(range(1, highest_card(seats) + 1))


@settings(max_examples=15)
@given(st.integers(2, 4), seeds)
def test_a_racko_view_stays_the_same_when_all_that_is_hidden_from_it_changes(seats, seed):
    for state in racko_states(seats, seed):
        hand, seat = state.hand, seed % seats
        theirs = hand.held and hand.held.drawn and hand.turn != seat
        scrambled = replace(
            hand,
            racks=tuple(rack if at == seat else (0,) * 10 for at, rack in enumerate(hand.racks)),
            draw_pile=(0,) * len(hand.draw_pile),
            held=replace(hand.held, card=0) if theirs else hand.held,
        )
        other = replace(state, hand=scrambled, seed="another")
        assert views.private(other, seat) == views.private(state, seat)


rackare_games = given(st.integers(2, 6), st.integers(1, 3), st.sampled_from(Mode), seeds)


@settings(max_examples=20)
@rackare_games
def test_rackare_never_has_a_card_in_two_places(people, pick, mode, seed):
    for party in rackare_states(people, pick, mode, seed):
        held = [card for player in party.state.players for card in player.hand]
        assert len(set(held)) == len(held) == 7 * (people + 1)


@settings(max_examples=20)
@rackare_games
def test_a_rackare_view_stays_the_same_when_others_trade_secrets(people, pick, mode, seed):
    for party in rackare_states(people, pick, mode, seed):
        state, seat = party.state, seed % people
        authors, read = state.round.authors, state.round.read
        # Each other author takes over the next one's play, and all else that is hidden is wiped.
        others = [author for author in authors if author != seat]
        heir = dict(zip(others, others[1:] + others[:1], strict=True))
        other = replace(state, seed="another")
        for at in set(range(len(state.players))) - {seat}:
            other = other.with_player(at, hand=(0,) * 7, picks=(Card(0, ""),) * pick)
        for author in set(authors[:read]) - {seat}:
            other = other.with_player(heir[author], picks=state.players[author].picks)
        other = other.with_round(authors=tuple(heir.get(author, author) for author in authors))
        assert party.game.private(other, seat) == party.game.private(state, seat)
