"""Playing a script twice, with all that is secret from one observer changed in the second game.

The second game is the first one's twin. Whatever the observer receives differently in it
depends on a secret, and so is a leak.
"""

import inspect
import random
from collections import defaultdict
from dataclasses import replace
from itertools import zip_longest

import pytest

from bot.games.rackare.game import Rackare
from bot.games.rackare.state import State as RackareState
from bot.games.racko.game import Racko
from tests.support.eavesdropping import Recording
from tests.support.world import World

SEED = "the-secret-seed"
SEEDS_TRIED = 500
"""A fair shuffle of four sentences misses a given order this many times once in 10**9."""


class LeakError(AssertionError):
    """An observer received something that depends on a secret."""


def wrap(monkeypatch, cls, name, wrapper):
    """Have a method, static or not, call `wrapper(the real one, *its arguments)` instead."""
    real = inspect.getattr_static(cls, name)
    monkeypatch.setattr(cls, name, lambda self, *args: wrapper(real.__get__(self, cls), *args))


class Run:
    """One playing of a script: its table at each commit, and what was sent and logged."""

    def __init__(self, world, monkeypatch):
        self.tables = []
        self.recording = Recording(world, monkeypatch)
        restart = world.restart

        def listen():
            world.env.bot.services.tables.listeners.append(self.tables.append)

        async def restart_and_listen():
            await restart()
            listen()

        monkeypatch.setattr(world, "restart", restart_and_listen)
        listen()

    @property
    def states(self):
        return [table.state for table in self.tables if table.state]

    def seat_of(self, name):
        return [player.name for player in self.tables[-1].players].index(name)


async def _play(script, path, change_secrets=None):
    """Play on a new database. Its path is logged, so the twins take turns at the same one."""
    with pytest.MonkeyPatch.context() as monkeypatch:
        async with World(path, SEED) as world:
            run = Run(world, monkeypatch)
            if change_secrets:
                change_secrets(monkeypatch)
            with run.recording.logging():
                await script(world, monkeypatch)
    for file in path.parent.rglob(f"{path.name}*"):  # Its backups too.
        file.unlink()
    return run


async def check(folder, script, *observers):
    """Raise `LeakError` unless each observer gets the same from the script and from its twin.

    An observer is a player's name, and reads the channel and the log too. Returns the lines that
    the last one received.
    """
    path = folder / "rackbot.db"
    first = await _play(script, path)
    twin_of = {"racko": _racko_twin, "rackare": _rackare_twin}[first.tables[0].game.name]
    for observer in observers:
        twin = await _play(script, path, twin_of(first.states, first.seat_of(observer)))
        assert first.states != twin.states, "the twin has the same secrets"
        lines = _compare(first, twin, observer)
    return lines


async def check_pair(folder, script, twin_script, observer):
    """The same for two scripts that themselves differ in what is secret from the observer."""
    path = folder / "rackbot.db"
    return _compare(await _play(script, path), await _play(twin_script, path), observer)


def _compare(first, twin, observer):
    lines, others = (run.recording.received_by(observer) for run in (first, twin))
    for line, other in zip_longest(lines, others, fillvalue="nothing"):
        if line != other:
            raise LeakError(f"{observer} got\n{line}\nand then\n{other}")
        if SEED in line:  # The twins share it, and every secret follows from it.
            raise LeakError(f"The seed is in\n{line}")
    return lines


def _rotation(items):
    """Each item mapped to the next, and the last to the first."""
    return dict(zip(items, items[1:] + items[:1], strict=True))


def _derangement(cards):
    """Each card mapped to another of them, by a seeded shuffle."""
    return _rotation(random.Random(0).sample(sorted(cards), len(cards)))


def _racko_twin(states, seat):
    """A patch that deals another card in the place of each that `seat` never saw."""
    cards, seen = set(), defaultdict(set)
    for state in states:
        hand = state.hand
        cards.update(*hand.racks, hand.draw_pile, hand.discards)
        seen[hand.number].update(hand.discards, hand.racks[seat])
        if hand.held and hand.turn == seat:
            seen[hand.number].add(hand.held.card)
        for result in state.history:
            seen[result.number].update(*result.racks)

    def redealt(state):
        hand = state.hand
        others = _derangement(cards - seen[hand.number])

        def changed(pile):
            return tuple(others.get(card, card) for card in pile)

        racks, draw_pile = tuple(map(changed, hand.racks)), changed(hand.draw_pile)
        return replace(state, hand=replace(hand, racks=racks, draw_pile=draw_pile))

    def apply(real, state, *move):
        after = real(state, *move)
        return after if after.hand.number == state.hand.number else redealt(after)

    def patch(monkeypatch):
        wrap(monkeypatch, Racko, "start", lambda real, *args: redealt(real(*args)))
        wrap(monkeypatch, Racko, "apply", apply)

    return patch


def _answers_seen(states, seat):
    """The cards that were in the seat's hand, confessed or read out."""
    seen = set()
    for state in states:
        round_ = state.round
        seen.update(state.players[seat].hand)
        seen.update(*(confession.cards for confession in round_.confessions))
        seen.update(*(state.players[author].pick_ids for author in round_.authors[: round_.read]))
    return seen


def _other_authors(states, seat):
    """Give each sentence that is anonymous to `seat` another author, under the same letter.

    Returns each round's new order of authors, and the cards that change hands for it.
    """
    readings, winners = {}, defaultdict(set)
    for state in states:
        if state.round.authors and not state.round.haiku:  # Poems are signed.
            readings.setdefault(state.round.number, state)
        for record in state.history:
            winners[record.number].update(win.seat for win in record.wins)

    orders, moved = {}, {}
    for number, state in readings.items():
        authors = state.round.authors
        heirs = _rotation([each for each in authors if each not in {seat, *winners[number]}])
        orders[number] = tuple(heirs.get(author, author) for author in authors)
        for author, heir in heirs.items():
            picks = state.players[heir].pick_ids, state.players[author].pick_ids
            moved.update(zip(*picks, strict=True))
    return orders, moved


def _rackare_twin(states, seat):
    """A patch that changes each card that `seat` never saw, and each author it was never told."""
    orders, moved = _other_authors(states, seat)
    others = _derangement(set(range(states[0].answers.size)) - _answers_seen(states, seat))
    draw_answers = RackareState.draw_answers

    def draw_others(state, count):
        cards, state = draw_answers(state, count)
        cards = (moved.get(card, card) for card in cards)
        return tuple(others.get(card, card) for card in cards), state

    def shuffle_otherwise(real, state):
        """Find a seed that gives the twin's order. If the game has none, its order is a leak."""
        after = real(state)
        order = orders.get(state.round.number)
        if order and after and after.round.authors and not state.round.authors:
            for seed in range(SEEDS_TRIED):
                other = real(replace(state, seed=str(seed)))
                if other.round.authors == order:
                    return replace(other, seed=state.seed)
        return after

    def patch(monkeypatch):
        monkeypatch.setattr(RackareState, "draw_answers", draw_others)
        wrap(monkeypatch, Rackare, "proceed", shuffle_otherwise)
        wrap(monkeypatch, Rackare, "timeout", shuffle_otherwise)

    return patch
