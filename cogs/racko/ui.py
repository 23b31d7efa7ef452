"""Rack-O's implementation of `GameUI`: its user-facing text, options and layouts."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any

from bot.games.racko.game import Racko
from bot.games.racko.match import RATED_HANDS, RATED_POINTS
from bot.games.racko.types import HandResult, Options, Reason
from bot.games.racko.views import PublicView, SeatView
from bot.i18n import N_, _, ngettext
from cogs.game_ui.base import GameUI
from cogs.game_ui.table_view import TableView
from cogs.racko import board, hints, rack, review
from cogs.racko.options import OPTIONS, PRESETS, length


class RackoUI(GameUI[Options, PublicView, SeatView]):
    game = Racko()
    title = "Rack-O"
    tagline = N_("Get ten cards into order")
    pitch = N_("Be the first to get your ten cards in order, from low to high.")
    rules = N_(
        "## Rack-O\n"
        "Get your ten cards, your rack, in order from low to high. Gaps are fine. You cannot "
        "move your cards: you can only replace one each turn.\n"
        "### Your turn\n"
        "- **Draw** a card. Tap one of yours to replace it, or **Discard** the new one.\n"
        "- Or **Take** the last discarded card, and tap the card that it replaces.\n"
        "### Points\n"
        "- The first player with all ten in order has a Rack-O, and gets **75**.\n"
        "- The others get **5** for each card in order, from the first card until the order "
        "breaks.\n"
        "- With Bonus, a winner with 3, 4, 5 or 6 numbers in a row, such as 7 8 9, gets 125, "
        "175, 275 or 475 instead.\n"
        "- When someone reaches the target, usually 500, the highest total wins.\n"
        "### The daily hand\n"
        "`/racko daily` gives everyone the same hand to play alone. You get one try a day. "
        "Use as few turns as you can.\n"
        "-# Two players use the cards 1-40, three 1-50, and four 1-60."
    )
    accent = 0xE0A030
    start_help = N_("Open a table for Rack-O")
    view_command, view_help = "rack", N_("Show your rack here, to you only")
    round_name = N_("hand {number}")
    reminder = N_("Your turn at Rack-O in {channel}.")
    to_spectators = N_("You can still follow the game on its board.")
    buttons = {"hint": hints.give_hint}
    statistics = {
        "total_points": N_("Total points"),
        "hands_won": N_("Hands won"),
        "best_consecutive_run": N_("Most numbers in a row"),
    }
    options = OPTIONS
    presets = PRESETS

    length = staticmethod(length)
    recap = staticmethod(board.recap)
    last_result = staticmethod(board.last_result)
    private = staticmethod(rack.private)
    highlights = staticmethod(rack.finished)
    review = staticmethod(review.review)
    board = staticmethod(board.board)

    def refusals(self) -> Mapping[StrEnum, str]:
        return {
            Reason.NOT_YOUR_TURN: _("It is not your turn yet."),
            Reason.NO_CARD_HELD: _("First tap **Draw** or **Take**. Then tap the card to replace."),
            Reason.MUST_SWAP: _(
                "You took that card, so you must use it. Tap a card, or **Cancel**."
            ),
        }

    def finished_rounds(self, view: PublicView) -> Mapping[int, HandResult]:
        return {result.number: result for result in view.history}

    def summary(self, table: TableView[Options]) -> list[str]:
        return [board.goal(table.options), *board.extras(table.options)]

    def describe(self, params: Mapping[str, Any]) -> list[str]:
        hints, hands = params.get("hints", False), params["hands_played"]
        options = Options(params["points_target"], params["bonus_racko"], hints=hints)
        played = ngettext("{count} hand", "{count} hands", hands).format(count=hands)
        return [board.goal(options), played, *board.extras(options)]

    def why_unrated(self, params: Mapping[str, Any]) -> str:
        if params.get("hints"):
            return _("-# Unrated: hints were on.")
        if params["points_target"] < RATED_POINTS:
            return _("-# Unrated: only games to {count} points or more change ratings.").format(
                count=RATED_POINTS
            )
        return _("-# Unrated: it had fewer than {count} hands.").format(count=RATED_HANDS)
