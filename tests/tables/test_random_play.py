"""Games played at random: options, moves, joins, leaves, proposals and timeouts.

The players tap whatever buttons the real layouts offer them, so every game must pass this.
"""

import random
from collections import Counter
from contextlib import suppress
from dataclasses import replace

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from bot.decks.library import DeckLibrary
from bot.decks.model import Symbol
from bot.decks.removed import Removed, keys_to_strike
from bot.errors import RefusalError
from bot.games.rackare import types as rackare
from bot.games.rackare.game import Rackare
from bot.games.rackare.types import Mode, Phase, Source, SwapReason, Verb
from bot.games.racko import types as racko
from bot.games.racko.game import Racko
from bot.games.racko.scoring import score
from bot.games.types import Ballot, IllegalMoveError, Move, Presence, StaleMoveError, TermsAnswer
from bot.messages import changes
from bot.moderation import striking
from bot.tables import absence, deadlines, dealing, pausing, play, proposals, seating, snapshot
from bot.tables.table import Ending, Pace, Person, Player, Table
from bot.ui.layout import Row
from cogs.channel_context import DisplayRights
from cogs.game_ui.button_ids import Action, ButtonId
from cogs.registry import GAMES
from cogs.table.layouts import TableLayouts
from tests.support.rackare_rules import deck
from tests.support.random_play import racko_move

LAYOUTS = TableLayouts(
    {ui.game.name: ui for ui in (make(DeckLibrary(None)) for make in GAMES)},
    lambda table: DisplayRights(),
)
REFUSALS = (RefusalError, IllegalMoveError, StaleMoveError, seating.TermsError)
PEOPLE = [Person(user_id, f"P{user_id}") for user_id in range(1, 8)]
MODERATOR = Person(99, "Moderator", moderates=True)
people = st.sampled_from(PEOPLE)
seeds = st.integers(0, 10**6)


def shown_to_others(table, person):
    seats = (seat for user_id, seat in table.people.items() if user_id != person.id)
    return LAYOUTS.channel(table, ()), [LAYOUTS.private(table, seat, "") for seat in seats]


class RandomPlay(RuleBasedStateMachine):
    """What can happen at a table of any game, and what must hold after it."""

    def start_table(self, game, options, count, computers, pace, seed):
        self.now, self.lot = 0.0, random.Random(seed)
        players = tuple(Player(p.id, p.name, answer=TermsAnswer.YES) for p in PEOPLE[:count])
        table = Table("0", game, 1, 1, str(seed), options, 1, players, pace)
        table = dealing.deal(seating.with_computers(table, computers), PEOPLE[0], now=0)
        self.table = play.advance(table, self.now)

    def commit(self, change):
        if self.table.ending is None:
            with suppress(*REFUSALS):
                before, self.table = self.table, play.advance(change(self.table), self.now)
                self.account(before)

    def act(self, person, change, *args):
        self.commit(lambda table: absence.mark_present(table, person.id))
        before = self.table
        self.commit(lambda table: change(table, person, *args))
        if self.table is not before and changes.is_private_move(before, self.table):
            assert shown_to_others(before, person) == shown_to_others(self.table, person)

    def move(self, person, move):
        self.act(person, play.move, self.table.status.step, move, self.now)

    def offered(self, seat):
        blocks = LAYOUTS.private(self.table, seat, "").blocks
        buttons = [b for row in blocks if isinstance(row, Row) for b in row.buttons if b.enabled]
        actions = [ButtonId.parse(button.custom_id) for button in buttons]
        return [
            Move(a.args[1], tuple(map(int, a.args[2:]))) for a in actions if a.action == Action.MOVE
        ]

    def person_at(self, seat):
        return PEOPLE[self.table.players[seat].user_id - 1]

    @rule(count=st.integers(1, 60))
    def play_on(self, count):
        for _move in range(count):
            wait = self.table.status.wait
            if wait is None or self.table.pause_reason:
                return
            if wait.seats:
                seat = self.lot.choice(wait.seats)
                self.move(self.person_at(seat), self.sensible_move(seat))
            else:
                self.time_passes()

    @rule(person=people, count=st.integers(1, 5))
    def tap_anything(self, person, count):
        for _tap in range(count):
            seat = self.table.seat_of(person.id)
            if seat is not None and (moves := self.offered(seat)):
                self.move(person, self.lot.choice(moves))

    @rule()
    def time_passes(self):
        if self.table.deadline:
            self.now = deadlines.next_due(self.table)
            self.commit(lambda table: deadlines.run_due(table, self.now))

    @rule(count=st.integers(1, 8))
    def nobody_moves(self, count):
        for _timer in range(count):
            self.time_passes()

    @rule(person=people)
    def join(self, person):
        self.act(person, seating.join, TermsAnswer.YES)

    @rule(person=people)
    def leave(self, person):
        self.act(person, absence.leave)

    @rule()
    def all_come_back(self):
        for person in PEOPLE:
            self.act(person, pausing.resume)

    @rule(person=people, change=st.sampled_from([pausing.pause, pausing.resume]))
    def pause_or_resume(self, person, change):
        self.act(person, change)

    @rule(person=people)
    def add_computers(self, person):
        self.act(person, seating.fill)

    @rule()
    def skip_wait(self):
        self.act(PEOPLE[self.table.host - 1], pausing.skip_wait, self.table.status.step)

    @rule(backers=st.lists(people, max_size=3), kicked=people, data=st.data())
    def propose(self, backers, kicked, data):
        kind = data.draw(st.sampled_from(self.PROPOSALS))
        for person in backers:
            self.act(person, proposals.propose, kind, kicked.id if kind == proposals.KICK else 0)

    @invariant()
    def there_is_a_move_a_deadline_or_an_end(self):
        table = self.table
        if table.ending:
            assert table.result is None or any(player.won for player in table.result.players)
            return
        assert deadlines.next_due(table) > self.now - 1
        if table.pause_reason:
            return
        assert table.deadline or table.is_solo
        assert table.status.wait.seats or table.deadline.closes_at
        for seat in table.status.wait.seats:
            assert table.players[seat].presence is Presence.HERE
            assert self.offered(seat) or any(s.layout.reactions for s in LAYOUTS.channel(table, ()))

    @invariant()
    def a_game_with_a_score_has_a_result_unless_it_was_abandoned(self):
        table = self.table
        totals = table.game.totals(table.state)
        seats = range(len(totals))
        playing = (s for s in seats if table.players[s].user_id not in table.kicked)
        if table.ending not in {None, Ending.ABANDONED} and any(totals[s] for s in playing):
            assert table.result

    def teardown(self):
        """If everyone walks away from a live game, it ends within the hour."""
        table = getattr(self, "table", None)
        if table and table.pace is Pace.LIVE and not (table.paused or table.is_solo):
            end = self.now + 3600
            while (due := deadlines.next_due(self.table)) and due < end:
                self.now = due
                self.commit(lambda table: deadlines.run_due(table, self.now))
            assert self.table.ending
            self.a_game_with_a_score_has_a_result_unless_it_was_abandoned()

    @invariant()
    def the_host_is_present_if_anyone_is(self):
        assert self.table.host in self.table.present or not self.table.present

    @invariant()
    def the_snapshot_is_the_table_and_can_be_shown(self):
        table = self.table
        assert snapshot.read(snapshot.dump(table), {table.game.name: table.game}) == table
        assert LAYOUTS.channel(table, ())


class RackoPlay(RandomPlay):
    PROPOSALS = (proposals.KICK, proposals.KICK, proposals.FINISH)

    @initialize(
        options=st.builds(
            racko.Options, st.integers(5, 600), st.booleans(), st.none() | st.integers(1, 5)
        ),
        count=st.integers(1, 4),
        computers=st.integers(0, 3),
        pace=st.sampled_from(Pace),
        seed=seeds,
    )
    def deal(self, options, count, computers, pace, seed):
        computers = max(min(computers, 4 - count), 2 - count)
        self.start_table(Racko(), options, count, computers, pace, seed)
        self.earned = Counter()
        self.account(None)

    def sensible_move(self, seat):
        return racko_move(self.table.game.private(self.table.state, seat), self.lot)

    def account(self, before):
        scored = before.state.history[-1].number if before and before.state.history else 0
        for result in self.table.state.history:
            if result.number > scored:
                bonus = self.table.options.bonus_racko
                self.earned.update({s: score(r, bonus=bonus) for s, r in enumerate(result.racks)})

    @invariant()
    def cards_and_points_are_conserved(self):
        state = self.table.state
        hand = state.hand
        drawn = [hand.held.card] if hand.held and hand.held.drawn else []
        cards = [*sum(hand.racks, ()), *hand.draw_pile, *hand.discards, *drawn]
        assert sorted(cards) == list(range(1, racko.highest_card(len(hand.racks)) + 1))
        totals = [player.total_points for player in state.players]
        assert totals == [self.earned[seat] for seat in range(len(totals))]


class RackarePlay(RandomPlay):
    PROPOSALS = (proposals.KICK, proposals.FINISH, rackare.HAIKU)

    @initialize(
        options=st.builds(
            rackare.Options,
            st.just("deck"),
            st.sampled_from(Mode),
            st.integers(1, 6),
            pro=st.booleans(),
            haiku=st.booleans(),
        ),
        count=st.integers(2, 6),
        computers=st.integers(0, 2),
        pace=st.sampled_from(Pace),
        seed=seeds,
    )
    def deal(self, options, count, computers, pace, seed):
        cards, kinds = deck(prompts=12, answers=80), [None, *Symbol]
        prompts = (replace(deck(pick=n % 3 + 1).prompts[n], symbol=kinds[n % 4]) for n in range(12))
        self.deck = replace(cards, prompts=tuple(prompts))
        game = Rackare({"deck": self.deck})
        self.earned = Counter()
        self.start_table(game, options, count, max(computers, 3 - count), pace, seed)

    @rule(person=people, text=st.sampled_from(["moo", "baa"]))
    def write(self, person, text):
        if self.table.seat_of(person.id) is not None:
            self.move(person, Move(Verb.WRITE, text=text))

    @rule()
    def strike(self):
        table = self.table
        if quotes := list(striking.strikable(table))[:4]:
            quote = self.lot.choice(quotes)
            keys = keys_to_strike(quote.prompt, quote.answers, quote.typed)
            removed = Removed(struck=frozenset(keys))
            bars = dict.fromkeys(striking.authors_of(table, quote), "Barred.")
            self.commit(lambda table: striking.without_texts(table, removed, bars.get))
            after = [each.key for each in striking.strikable(self.table) if each.letter is None]
            assert table.ending or quote.key not in after

    @rule(prompt=st.booleans())
    def hide(self, prompt):
        state = self.table.state
        picked = [card for p in state.players for card in p.pick_ids if card in p.hand]
        prompts = [state.round.prompt] * (prompt and state.round.prompt is not None)
        answer = self.lot.choice(picked or range(80))
        cards = self.deck
        removed = Removed((cards.answers[answer], *(cards.prompts[each].text for each in prompts)))
        self.commit(lambda table: striking.without_texts(table, removed, lambda _user: None))
        self.commit(lambda table: striking.without_cards(table, prompts, [answer]))

    def sensible_move(self, seat):
        round_ = self.table.state.round
        if round_.phase is Phase.VOTE:
            return Move(Ballot.REACT, (self.lot.randrange(len(round_.authors)),))
        moves = self.offered(seat)
        return self.lot.choice([m for m in moves if m.verb in {Verb.PLAY, Verb.EXCHANGE}] or moves)

    def move(self, person, move):
        seat = self.table.seat_of(person.id)
        trading = move.verb == Verb.EXCHANGE and (
            self.table.state.players[seat].swap_reason is SwapReason.TRADE
        )
        before = self.table.state.players[seat].hand
        super().move(person, move)
        self.earned[seat] -= trading and self.table.state.players[seat].hand != before

    def account(self, before):
        seen = {record.number for record in before.state.history}
        for record in self.table.state.history:
            if record.number not in seen and record.prompt is not None:
                for win in record.wins:
                    self.earned[win.seat] += 2 if record.symbol is Symbol.DOUBLE else 1

    @invariant()
    def cards_and_points_are_conserved(self):
        players = self.table.state.players
        cards = [card for player in players for card in player.hand]
        assert len(set(cards)) == len(cards)
        assert all(len(p.hand) == 7 for p in players if p.presence is not Presence.GONE)
        assert [p.points for p in players] == [self.earned[seat] for seat in range(len(players))]
        assert all(player.points >= 0 for player in players)
        if self.table.ending is None:
            for p in players:
                dealt = (card.id for card in p.picks if card.source is Source.DECK)
                assert {*dealt, *p.marked} <= set(p.hand)
                assert p.written <= rackare.DEFAULT_WRITE_INS
            assert not set(cards) & set(self.table.state.answers.hidden)


TestRacko, TestRackare = RackoPlay.TestCase, RackarePlay.TestCase
TestRacko.settings = settings(max_examples=40, stateful_step_count=30)
TestRackare.settings = settings(max_examples=80, stateful_step_count=30)
