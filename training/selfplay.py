"""Playing hands against itself, and what each decision in them turned out to be worth."""

from typing import NamedTuple

import numpy as np

from bot.games.racko.computer.learned import KEEP
from bot.games.racko.computer.network import AFTER_MOVE, BEFORE_DRAW, Floats, Weights
from bot.games.racko.scoring import is_racko, score
from training import model, ways
from training.observation import Sight, look
from training.tables import Ints, Tables, deal, play

LAMBDA = 0.6
EXPLORATION = 0.004
WIN_POINTS = 50
"""What going out is worth to the learner, beside the points that it scores."""
ROUNDS = 30


class Lessons(NamedTuple):
    sight: Sight
    """With only the choice that was made."""
    outputs: Ints
    targets: Floats


class _Step(NamedTuple):
    tables: Ints
    seats: Ints
    sight: Sight
    outputs: Ints
    worth: Floats


def values(weights: Weights, sight: Sight, sums: Floats, drawn: Ints) -> Floats:
    """[position, choice], as `learned.values` gives them for one position."""
    outputs = model.layers(weights, sight, sums)[-1].reshape(len(drawn), KEEP + 1, -1)
    outputs[drawn == 0, KEEP, AFTER_MOVE] = outputs[drawn == 0, KEEP, BEFORE_DRAW]
    return outputs[:, :, AFTER_MOVE]


def self_play(
    weights: Weights, hands: int, seats: int, bonus: bool, chance: np.random.Generator, novice: bool
) -> Lessons:
    """A novice goes by its sums alone, much as the counting player does."""
    tables, factors = deal(hands, seats, chance), np.exp(weights.gaps)
    live, steps = np.arange(hands), []
    while len(live):
        sight, drawn, each = look(tables, live, bonus), tables.drawn[live], np.arange(len(live))
        sums = ways.price(factors, sight)
        worth = values(weights, sight, sums, drawn)
        if novice:
            liking = np.log(sums).mean(axis=2)
            liking[drawn == 0, KEEP] += 0.7
        else:
            liking = worth + chance.gumbel(0, EXPLORATION, worth.shape)
        finishes = sight.move_rows[:, :, 0] == KEEP
        if novice or not bonus:
            liking += 100 * finishes
        choices = liking.argmax(axis=1)

        made = each[:, None], choices[:, None]
        kept = sight._replace(posts=sight.posts[made], move_rows=sight.move_rows[made])
        outputs = np.where((choices == KEEP) & (drawn == 0), BEFORE_DRAW, AFTER_MOVE)
        steps.append(_Step(live, tables.turns[live] % seats, kept, outputs, worth[each, choices]))
        play(tables, live, choices, chance)
        live = live[~finishes[each, choices] & (tables.turns[live] < ROUNDS * seats)]
    return _lessons(steps, _rewards(tables, bonus))


def _rewards(tables: Tables, bonus: bool) -> Floats:
    """[table, seat]: the lead over the rivals' mean, in hundreds of points."""
    points = np.array(
        [
            [score(rack, bonus=bonus) + WIN_POINTS * is_racko(rack) for rack in racks]
            for racks in tables.racks.tolist()
        ],
        np.float32,
    )
    seats = points.shape[1]
    lead: Floats = (points - points.mean(axis=1, keepdims=True)) * seats / (seats - 1) / 100
    return lead


def _lessons(steps: list[_Step], returns: Floats) -> Lessons:
    """TD(λ), backwards from the end. A draw is worth just what was then made of the card."""
    following, targets = returns.copy(), []
    for step in reversed(steps):
        at = step.tables, step.seats
        targets.append(np.where(step.outputs == BEFORE_DRAW, following[at], returns[at]))
        blended = LAMBDA * returns[at] + (1 - LAMBDA) * step.worth
        returns[at], following[at] = blended, step.worth
    return Lessons(
        Sight._make(map(np.concatenate, zip(*(step.sight for step in steps), strict=True))),
        np.concatenate([step.outputs for step in steps]),
        np.concatenate(targets[::-1]),
    )
