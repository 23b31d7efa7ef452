"""Rack-O's options in the lobby."""

import math
from collections.abc import Mapping
from dataclasses import replace

from bot.games.racko.scoring import RACKO_POINTS
from bot.games.racko.types import DEFAULT_TARGET, HAND_LIMITS, POINTS_TARGETS, SEATS, Options
from bot.games.types import Level, Presence
from bot.i18n import _
from cogs.channel_context import ChannelContext
from cogs.racko.board import extras, goal
from cogs.table.game_ui import Choice, Typed
from cogs.table.options_panel import number, switch
from cogs.table.table_view import TableView

LENGTHS = {"hand": (DEFAULT_TARGET, 1), "short": (200, None), "full": (DEFAULT_TARGET, None)}

# Rough figures, by the number of seats, for a guess at a match's length.
TURNS_A_HAND = {2: 22, 3: 35, 4: 48}
LEADERS_POINTS_A_HAND = {2: 56, 3: 51, 4: 48}
SECONDS_A_TURN = 8


class RackoSetup:
    async def prepare(self, options: Options, context: ChannelContext) -> Options:
        return options

    def summary(self, table: TableView[Options]) -> list[str]:
        return [goal(table.options), *extras(table.options)]

    def length(self, table: TableView[Options]) -> tuple[str, float]:
        options, seats = table.options, max(len(table.players), SEATS[0])
        hands = 1
        if options.points_target > RACKO_POINTS:
            hands = math.ceil(options.points_target / LEADERS_POINTS_A_HAND[seats])
        turns = TURNS_A_HAND[seats] * min(hands, options.hands_played or hands)
        computers = sum(player.presence is Presence.COMPUTER for player in table.players)
        extent = _("{count} turns").format(count=round(turns, -1))
        return extent, turns * SECONDS_A_TURN * (seats - computers) / seats

    def presets(self, options: Options) -> Mapping[str, str]:
        labels = {"hand": _("One hand"), "short": _("Short match"), "full": _("Full match")}
        current = options.points_target, options.hands_played
        return {name: label for name, label in labels.items() if LENGTHS[name] != current}

    def question(self, table: TableView[Options]) -> str:
        return ""

    def choices(self, table: TableView[Options]) -> list[Choice]:
        options = table.options
        levels = {
            Level.EASY.value: _("Easy computers"),
            Level.NORMAL.value: _("Normal computers"),
            Level.EXPERT.value: _("Expert computers"),
        }
        return [
            switch("bonus", options.bonus_racko, _("No Bonus"), _("Bonus for runs")),
            switch("hints", options.hints, _("No hints"), _("Hints on (unrated)")),
            Choice("level", levels, options.level.value),
        ]

    def typed(self, table: TableView[Options]) -> list[Typed]:
        options = table.options
        return [
            Typed("points_target", _("Points to win"), str(options.points_target), 6),
            Typed("hands_played", _("Hands at most"), str(options.hands_played or ""), 6),
        ]

    def change(self, options: Options, name: str, value: str, user_id: int) -> Options:
        match name:
            case "length":
                points, hands = LENGTHS[value]
                return replace(options, points_target=points, hands_played=hands)
            case "bonus":
                return replace(options, bonus_racko=value == "on")
            case "hints":
                return replace(options, hints=value == "on")
            case "level":
                return replace(options, level=Level(value))
            case "points_target":
                points = number(value, POINTS_TARGETS, _("Points to win"))
                return replace(options, points_target=points)
            case "hands_played":
                hands = number(value, HAND_LIMITS, _("Hands at most")) if value.strip() else None
                return replace(options, hands_played=hands)
        raise LookupError(name)
