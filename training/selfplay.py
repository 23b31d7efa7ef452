"""Self-play: playing hands with the current weights, to make training samples."""

from typing import NamedTuple

import numpy as np

from bot.games.racko.computer.learned_player import KEEP
from bot.games.racko.computer.network import AFTER_MOVE, BEFORE_DRAW, Floats, Weights
from bot.games.racko.scoring import is_racko, score
from training import model, ways
from training.observation import Observation, observe
from training.tables import Ints, Tables, deal, play

LAMBDA = 0.6
EXPLORATION = 0.004
WIN_POINTS = 50
"""What going out is worth to the learner, beside the points that it scores."""
ROUNDS = 30


class Samples(NamedTuple):
    obs: Observation
    """The positions, each with only the choice that was made."""
    outputs: Ints
    targets: Floats


class _Step(NamedTuple):
    tables: Ints
    seats: Ints
    obs: Observation
    outputs: Ints
    worth: Floats


def values(weights: Weights, obs: Observation, sums: Floats, drawn: Ints) -> Floats:
    """The value at [position, choice], as `learned.values` gives it for one position."""
    outputs = model.layers(weights, obs, sums)[-1].reshape(len(drawn), KEEP + 1, -1)
    outputs[drawn == 0, KEEP, AFTER_MOVE] = outputs[drawn == 0, KEEP, BEFORE_DRAW]
    return outputs[:, :, AFTER_MOVE]


def self_play(
    weights: Weights, hands: int, seats: int, bonus: bool, rng: np.random.Generator, novice: bool
) -> Samples:
    """Play hands, and return a sample for each decision. A novice goes by its sums alone."""
    tables, factors = deal(hands, seats, rng), np.exp(weights.gaps)
    live, steps = np.arange(hands), []
    while len(live):
        obs, drawn, each = observe(tables, live, bonus), tables.drawn[live], np.arange(len(live))
        sums = ways.sums_by_choice(factors, obs)
        worth = values(weights, obs, sums, drawn)
        if novice:
            preference = np.log(sums).mean(axis=2)
            preference[drawn == 0, KEEP] += 0.7
        else:
            preference = worth + rng.gumbel(0, EXPLORATION, worth.shape)
        finishes = obs.move_rows[:, :, 0] == KEEP
        if novice or not bonus:
            preference += 100 * finishes
        choices = preference.argmax(axis=1)

        made = each[:, None], choices[:, None]
        kept = obs._replace(posts=obs.posts[made], move_rows=obs.move_rows[made])
        outputs = np.where((choices == KEEP) & (drawn == 0), BEFORE_DRAW, AFTER_MOVE)
        steps.append(_Step(live, tables.turns[live] % seats, kept, outputs, worth[each, choices]))
        play(tables, live, choices, rng)
        live = live[~finishes[each, choices] & (tables.turns[live] < ROUNDS * seats)]
    return _samples(steps, _rewards(tables, bonus))


def _rewards(tables: Tables, bonus: bool) -> Floats:
    """Each seat's lead over its rivals' mean, in hundreds of points: [table, seat]."""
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


def _samples(steps: list[_Step], returns: Floats) -> Samples:
    """Work out the targets by TD(λ), from the end. A draw is worth what was made of the card."""
    following, targets = returns.copy(), []
    for step in reversed(steps):
        at = step.tables, step.seats
        targets.append(np.where(step.outputs == BEFORE_DRAW, following[at], returns[at]))
        blended = LAMBDA * returns[at] + (1 - LAMBDA) * step.worth
        returns[at], following[at] = blended, step.worth
    return Samples(
        Observation._make(map(np.concatenate, zip(*(step.obs for step in steps), strict=True))),
        np.concatenate([step.outputs for step in steps]),
        np.concatenate(targets[::-1]),
    )
