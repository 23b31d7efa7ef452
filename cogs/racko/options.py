"""Rack-O's options and presets, and the estimate of a match's length shown in the lobby."""

import math

from bot.games.racko.scoring import RACKO_POINTS
from bot.games.racko.types import DEFAULT_TARGET, SEATS, Options
from bot.games.types import Presence
from bot.i18n import N_
from cogs.game_ui.base import Length, Preset
from cogs.game_ui.options import Computers, Number, OneOf, Switch
from cogs.game_ui.table_view import LEVEL_NAMES, TableView

OPTIONS = (
    Number(
        "points_target",
        N_("The total that ends the match (default 500)"),
        N_("Points to win"),
        range(5, 5001),
    ),
    Switch(
        "bonus_racko",
        N_("Extra points for winning with numbers in a row, such as 7 8 9 (default off)"),
        N_("Bonus for numbers in a row, such as 7 8 9"),
    ),
    Number(
        "hands_played",
        N_("End after this many hands, unless the target comes first"),
        N_("Hands at most"),
        range(1, 101),
        optional=True,
    ),
    Computers(most=SEATS[-1] - 1),
    OneOf(
        "level",
        N_("How well the computers play (default normal)"),
        N_("How well they play"),
        LEVEL_NAMES,
    ),
    Switch(
        "hints",
        N_("Give everyone a Hint button (default off)"),
        N_("Hints on (unrated)"),
    ),
)
PRESETS = (
    Preset("hand", N_("One hand"), {"points_target": DEFAULT_TARGET, "hands_played": 1}),
    Preset("three", N_("Three hands"), {"points_target": DEFAULT_TARGET, "hands_played": 3}),
    Preset("short", N_("To 200 points"), {"points_target": 200, "hands_played": None}),
    Preset("full", N_("To 500 points"), {"points_target": DEFAULT_TARGET, "hands_played": None}),
)

# Rough figures for estimating a match's length, keyed by the number of seats.
TURNS_A_HAND = {2: 22, 3: 35, 4: 48}
LEADERS_POINTS_A_HAND = {2: 56, 3: 51, 4: 48}
SECONDS_A_TURN = 8


def length(table: TableView[Options]) -> Length:
    options, seats = table.options, max(len(table.players), SEATS[0])
    hands = 1
    if options.points_target > RACKO_POINTS:
        hands = math.ceil(options.points_target / LEADERS_POINTS_A_HAND[seats])
    turns = TURNS_A_HAND[seats] * min(hands, options.hands_played or hands)
    computers = sum(player.presence is Presence.COMPUTER for player in table.players)
    return Length(turns * SECONDS_A_TURN * (seats - computers) / seats, turns / seats)
