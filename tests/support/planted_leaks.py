"""Faults that each give a secret away, for showing that the leak test can fail."""

import logging
from collections import Counter
from dataclasses import replace
from types import SimpleNamespace

from bot.drawing.base import Drawing
from bot.games.rackare import laughs, records, views, votes
from bot.games.rackare.game import Rackare
from bot.games.racko.game import Racko
from bot.ui.layout import Button, Picture, Row, Text
from cogs.rackare.ui import RackareUI
from cogs.racko.drawing.scored_racks import Racks, ScoredRack
from cogs.racko.ui import RackoUI
from tests.support.twins import wrap

UIS = {Racko: RackoUI, Rackare: RackareUI}


def _spy(monkeypatch, game):
    """Note the `state` behind the latest view. After a private one, `view_of` gives any seat's."""
    spy = SimpleNamespace()

    def note(real, state, *args):
        spy.state = state
        spy.view_of = lambda seat: real(state, seat)
        return real(state, *args)

    wrap(monkeypatch, game, "public", note)
    wrap(monkeypatch, game, "private", note)
    return spy


def _add_to_board(monkeypatch, game, leak):
    spy = _spy(monkeypatch, game)

    def board(real, table, view):
        shown = real(table, view)
        return replace(shown, blocks=[*shown.blocks, *leak(spy.state)])

    wrap(monkeypatch, UIS[game], "board", board)


def _change_views(monkeypatch, game, change):
    spy = _spy(monkeypatch, game)

    def private(real, table, view):
        return change(real(table, view), spy, view.seat)

    wrap(monkeypatch, UIS[game], "private", private)


def _add_to_racks(monkeypatch, leak):
    """Add a block to each player's view, made from the rack of the seat before theirs."""

    def changed(blocks, spy, seat):
        return [*blocks, leak(spy.state.hand.racks[seat - 1])]

    _change_views(monkeypatch, Racko, changed)


def _log_moves(monkeypatch, game, leak):
    def apply(real, *args):
        state = real(*args)
        logging.getLogger("bot.games").debug("Moved: %s", leak(state))
        return state

    wrap(monkeypatch, game, "apply", apply)


def _button(hidden):
    return Row((Button("…", f"more:{hidden}", enabled=False),))


def low_card_on_the_board(monkeypatch):
    def leak(state):
        return [Text(f"-# {card}") for card in state.hand.racks[1] if card < 10]

    _add_to_board(monkeypatch, Racko, leak)


def kept_card_in_the_turn_log(monkeypatch):
    def public(real, state):
        view, racks = real(state), state.hand.racks
        log = (
            turn if turn.slot is None else replace(turn, taken=racks[turn.seat][turn.slot])
            for turn in view.log
        )
        return replace(view, log=tuple(log))

    wrap(monkeypatch, Racko, "public", public)


def shorter_deadline_for_a_better_rack(monkeypatch):
    def status(real, state):
        found, cards = real(state), state.hand.racks[state.hand.turn]
        disorder = sum((card - 4 * slot) ** 2 for slot, card in enumerate(cards))
        return replace(found, wait=found.wait and replace(found.wait, extra_seconds=disorder))

    wrap(monkeypatch, Racko, "status", status)


def seed_in_a_button_id(monkeypatch):
    _change_views(monkeypatch, Racko, lambda blocks, spy, seat: [*blocks, _button(spy.state.seed)])


def next_card_in_a_button_id(monkeypatch):
    def change(blocks, spy, seat):
        return [*blocks, _button(f"{spy.state.hand.draw_pile[-1]:#x}")]

    _change_views(monkeypatch, Racko, change)


class _Disguised(Drawing):
    """A drawing whose file name says nothing of what it shows."""

    def __init__(self, card):
        self._card = card

    def draw(self):
        return Racks((ScoredRack("A", (self._card,), 0, 1, None, won=False),), 60).draw()

    def __repr__(self):
        return "a rack"


def other_rack_in_a_pictures_bytes(monkeypatch):
    _add_to_racks(monkeypatch, lambda other: Picture(_Disguised(other[0]), "A card"))


def other_rack_in_an_alt_text(monkeypatch):
    _add_to_racks(monkeypatch, lambda other: Picture(_Disguised(1), str(other)))


def drawn_card_in_the_log(monkeypatch):
    _log_moves(monkeypatch, Racko, lambda state: state.hand.held)


def hand_card_in_another_view(monkeypatch, shown=str):
    def change(blocks, spy, seat):
        other = spy.view_of((seat + 1) % len(spy.state.players))
        return [*blocks, Text(f"Next to you: {shown(other.hand[-1].text)}")]

    _change_views(monkeypatch, Rackare, change)


def first_word_of_a_card_in_another_view(monkeypatch):
    hand_card_in_another_view(monkeypatch, lambda text: text.split()[0])


def length_of_a_card_in_another_view(monkeypatch):
    hand_card_in_another_view(monkeypatch, len)


def unread_sentence_in_the_kings_view(monkeypatch):
    def change(blocks, spy, seat):
        round_ = spy.state.round
        coming = round_.authors[round_.read :][:1] if seat == round_.king else ()
        cards = (card for author in coming for card in spy.state.players[author].picks)
        return [*blocks, *(Text(f"Coming up: {card.text}") for card in cards)]

    _change_views(monkeypatch, Rackare, change)


def authors_seat_in_a_button_id(monkeypatch):
    def leak(state):
        return [_button(author) for author in state.round.authors[:1]]

    _add_to_board(monkeypatch, Rackare, leak)


def sentences_in_seat_order(monkeypatch):
    def proceed(real, state):
        after = real(state)
        return after and after.with_round(authors=tuple(sorted(after.round.authors)))

    wrap(monkeypatch, Rackare, "proceed", proceed)


def authors_in_the_log(monkeypatch):
    _log_moves(monkeypatch, Rackare, lambda state: state.round.authors)


def losing_author_on_the_next_line(monkeypatch):
    """Each losing sentence under a round's result, and then who wrote it."""
    plays = {}

    def apply(real, state, *move):
        authors = state.round.authors
        plays[state.round.number] = {seat: state.players[seat].picks for seat in authors}
        return real(state, *move)

    def recap(real, table, result):
        losers = (
            Text(f"**{cards[0].text}**\n-# by {table.name(seat)}")
            for seat, cards in plays.get(result.number, {}).items()
            if seat not in result.winners
        )
        return [*real(table, result), *losers]

    wrap(monkeypatch, Rackare, "apply", apply)
    wrap(monkeypatch, RackareUI, "recap", recap)


def vote_for_oneself_flagged_on_the_board(monkeypatch):
    """A warning that names nobody, though everyone can see who has just reacted."""

    def leak(state):
        return [
            Text("-# One vote will not count.")
            for letter, seat in enumerate(state.round.authors)
            if state.players[seat].reactions[-1:] == (letter,)
        ]

    _add_to_board(monkeypatch, Rackare, leak)


def running_count_of_laughs_on_the_board(monkeypatch):
    """Counts that name nobody, but do not rise when an author taps."""

    def leak(state):
        return [Text(f"-# {sorted(laughs.count(state).items())}")]

    # Counts on the board would be part of the public view, so a laugh would be no private move.
    monkeypatch.setattr("bot.messages.changes.is_private_move", lambda _before, _after: False)
    _add_to_board(monkeypatch, Rackare, leak)


def level_sentences_in_seat_order(monkeypatch):
    keep = records.keep

    def keep_by_seat(*args, **kwargs):
        state = keep(*args, **kwargs)
        *earlier, record = state.history
        others = sorted(record.others, key=lambda play: (-play.applause, play.seat))
        return replace(state, history=(*earlier, replace(record, others=tuple(others))))

    monkeypatch.setattr(records, "keep", keep_by_seat)


def crowd_favourite_with_its_author(monkeypatch):
    memorable = views._memorable
    monkeypatch.setattr(views, "_memorable", lambda *args, named: memorable(*args, named=True))


def result_without_votes_for_ones_own(monkeypatch):
    """The votes that counted, which anyone can hold against the reactions."""

    def counted(state):
        cast = votes._cast(state).items()
        return Counter(letter for seat, letter in cast if state.round.authors[letter] != seat)

    monkeypatch.setattr(votes, "as_cast", counted)


def struck_author_on_the_board(monkeypatch):
    """A count of cards for each seat, which a struck play lowers."""

    def leak(state):
        counts = [len(state.players[seat].picks) for seat in sorted(state.round.authors)]
        return [Text(f"-# {counts}")]

    _add_to_board(monkeypatch, Rackare, leak)
