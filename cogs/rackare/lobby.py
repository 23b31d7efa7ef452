"""The text of Rackare's lobby: a summary of its options, and an estimate of the game's length."""

import functools
import math
from itertools import accumulate
from operator import mul

from bot.decks import shipped
from bot.games.rackare.types import DEFAULT_WRITE_INS, SEATS, Mode, Options
from bot.i18n import _, ngettext, spoken
from cogs.game_ui.base import Length
from cogs.game_ui.table_view import TableView
from cogs.rackare.board import goal
from cogs.rackare.options import write_ins_label
from cogs.rackare.pro_rules import penalty

# The length of a round in which the King reads, as measured by `benchmarks.evening` for 3 to 20
# people.
SECONDS_A_ROUND = 15
SECONDS_A_SEAT = 7
"""The seconds that each seat adds to a round, for reading out its sentence."""
SECONDS_A_PERSON = 3
"""The seconds that each person adds to the wait for the slowest play. Computers add none."""


@functools.cache
def expected_rounds(seats: int, target: int) -> int:
    """Return the mean number of rounds until a player has `target` points, if all are equally good.

    Each seat's wins are modelled as a Poisson process of rate 1. The mean time until some seat
    reaches the target is the integral of the chance that none has, and rounds occur at rate
    `seats`.
    """
    step, time = math.sqrt(target) / 40, 0.0
    for tick in range(int((2 * target + 5) / step)):
        at = (tick + 0.5) * step
        terms = accumulate((at / won for won in range(1, target)), mul, initial=math.exp(-at))
        short = sum(terms)
        time += step * short**seats
    return max(1, round(seats * time))


def _people(table: TableView[Options]) -> int:
    """Return the number of humans in the lobby, plus any more needed before the game can start."""
    seated = sum(player.user_id is not None for player in table.players)
    return seated + max(0, SEATS[0] - len(table.players) - table.computers_to_add)


def _most_rounds(table: TableView[Options]) -> int | None:
    return _people(table) if table.options.one_lap else table.options.rounds


def seconds_a_round(seats: int, people: int) -> int:
    return SECONDS_A_ROUND + SECONDS_A_SEAT * seats + SECONDS_A_PERSON * people


def summary(table: TableView[Options]) -> list[str]:
    options = table.options
    judge = (
        _("everyone votes") if options.mode is Mode.DEMOCRACY else _("the King picks the winner")
    )
    parts = [goal(options.points_target, _most_rounds(table), pro=options.pro), judge]
    if options.one_lap:
        parts.insert(0, _("everyone is King once"))
    if options.king:
        parts.append(_("{name} is King first").format(name=table.user(options.king)))
    if options.pro:
        parts.append(_("pro rules"))
    if options.haiku:
        parts.append(_("poems after the win"))
    if not table.write_ins:
        parts.append(_("written cards are off on this server"))
    elif options.write_ins != DEFAULT_WRITE_INS:
        parts.append(write_ins_label(options.write_ins).lower())
    is_usual = len(options.mixed) == 1 or options.mixed == shipped.boxes(spoken())
    if options.decks or options.adult or not is_usual:
        text = ngettext("deck: {names}", "decks: {names}", len(options.mixed))
        decks = text.format(names=", ".join(options.mixed))
        parts.append(f"{decks} 🔞" if options.adult else decks)
    return parts


def length(table: TableView[Options]) -> Length:
    seats = max(len(table.players) + table.computers_to_add, SEATS[0])
    rounds = expected_rounds(seats, table.options.points_target)
    rounds = min(rounds, _most_rounds(table) or rounds)
    seconds = rounds * seconds_a_round(seats, _people(table))
    return Length(seconds, moves=2 * rounds)  # a play, and then a pick


def question(table: TableView[Options]) -> str:
    """Return the lobby's text that asks each player whether to play with the optional pro rules.

    Those give some rounds double points, a card swap, or a penalty task, which the text quotes.
    """
    options = table.options
    lines = [
        _(
            "**Are you a pro?** Say yes to play with extra rules. If everyone does, a few "
            "rounds give two points, make everyone swap a card, or give their winner a "
            "penalty."
        ),
        _("If you say yes, you may have to do this penalty: {penalty}").format(
            penalty=penalty(table)
        ),
    ]
    if options.penalty_by and table.write_ins:
        lines.append(_("-# Proposed by {name}").format(name=table.user(options.penalty_by)))
    return "\n".join(lines)
