"""What Rackare's lobby says: its options in words, and its length."""

import functools
import math
from itertools import accumulate
from operator import mul

from bot.games.rackare.types import DEFAULT_WRITE_INS, SEATS, Mode, Options
from bot.i18n import _, ngettext
from cogs.game_ui.base import Length
from cogs.game_ui.table_view import TableView
from cogs.rackare.board import goal
from cogs.rackare.options import write_ins_label
from cogs.rackare.pro_rules import penalty

SECONDS_A_ROUND = 75


@functools.cache
def expected_rounds(seats: int, target: int) -> int:
    """The mean number of rounds until someone has `target`, if all are equally funny.

    Let each seat win rounds as a Poisson process of rate 1. The mean time until the first is there
    is the integral of the chance that none is, and rounds come at the rate `seats`.
    """
    step, time = math.sqrt(target) / 40, 0.0
    for tick in range(int((2 * target + 5) / step)):
        at = (tick + 0.5) * step
        terms = accumulate((at / won for won in range(1, target)), mul, initial=math.exp(-at))
        short = sum(terms)
        time += step * short**seats
    return max(1, round(seats * time))


def _most_rounds(table: TableView[Options]) -> int | None:
    """The rounds that the options allow. Seats that a deal still lacks count as people's."""
    people = sum(player.user_id is not None for player in table.players)
    people += max(0, SEATS[0] - len(table.players))
    return people if table.options.one_lap else table.options.rounds


def summary(table: TableView[Options]) -> list[str]:
    options = table.options
    judge = _("everyone votes") if options.mode is Mode.DEMOCRACY else _("the King judges")
    parts = [goal(options.points_target, _most_rounds(table), pro=options.pro), judge]
    if options.one_lap:
        parts.insert(0, _("everyone is King once"))
    if options.king:
        parts.append(_("{name} is King first").format(name=table.user(options.king)))
    if options.pro:
        parts.append(_("pro rules"))
    if options.haiku:
        parts.append(_("haiku finale"))
    if not table.write_ins:
        parts.append(_("written cards are off on this server"))
    elif options.write_ins != DEFAULT_WRITE_INS:
        parts.append(write_ins_label(options.write_ins).lower())
    if options.decks or len(options.mixed) > 1 or options.adult:
        text = ngettext("deck: {names}", "decks: {names}", len(options.mixed))
        parts.append(text.format(names=", ".join(options.mixed)) + " 🔞" * options.adult)
    return parts


def length(table: TableView[Options]) -> Length:
    rounds = expected_rounds(max(len(table.players), SEATS[0]), table.options.points_target)
    rounds = min(rounds, _most_rounds(table) or rounds)
    return Length(rounds * SECONDS_A_ROUND, moves=2 * rounds)  # a play, and then a pick


def question(table: TableView[Options]) -> str:
    options = table.options
    lines = [
        _(
            "**Are you a pro?** If everyone says yes, a few prompts get a twist: they give two "
            "points, or all swap a card, or the winner takes a penalty."
        ),
        _("A yes also agrees to the penalty: {penalty}").format(penalty=penalty(table)),
    ]
    if options.penalty_by and table.write_ins:
        lines.append(_("-# Proposed by {name}").format(name=table.user(options.penalty_by)))
    return "\n".join(lines)
