"""Rack-O's words, and its layouts gathered in one place."""

from collections.abc import Mapping
from enum import StrEnum
from types import MappingProxyType
from typing import Any

from bot.games.racko.types import Options, Reason
from bot.i18n import _, ngettext
from cogs.racko import board, hints, rack
from cogs.racko.lobby import RackoSetup
from cogs.table.game_ui import Buttons, Setup


class RackoUI:
    title = "Rack-O"
    accent = 0xE0A030
    reasons: type[StrEnum] = Reason
    setup: Setup[Options] = RackoSetup()
    uses_reactions = False
    joins_late = False
    buttons: Buttons = MappingProxyType({"hint": hints.give_hint})

    recap = staticmethod(board.recap)
    last_result = staticmethod(board.last_result)
    private = staticmethod(rack.private)
    board = staticmethod(board.board)

    def explain(self, reason: Reason) -> str:
        match reason:
            case Reason.NOT_YOUR_TURN:
                return _("It is not your turn. Your buttons light up when it is.")
            case Reason.MUST_SWAP:
                return _("A taken discard must go in your rack. Tap a card, or **Cancel**.")
            case Reason.NO_LATE_JOIN:
                return _("This match has begun. Wait for the rematch, or start one in a thread.")

    def pitch(self) -> str:
        return _("Be the first to get your ten cards in order, from low to high.")

    def rules(self) -> str:
        return _(
            "## Rack-O\n"
            "Get your ten cards in order, lowest first. Gaps are fine. "
            "Cards never move within the rack: you can only swap one out.\n"
            "### Your turn\n"
            "- **Draw** a card. Tap one of yours to swap it in, or discard it.\n"
            "- Or **Take** the top discard, which you must swap in.\n"
            "### Points\n"
            "- The first rack in order is a Rack-O, and gets **75**.\n"
            "- The others get **5** for each card in order from slot 1, up to the first break.\n"
            "- With Bonus, a winner with 3, 4, 5 or 6 consecutive numbers side by side gets "
            "125, 175, 275 or 475 instead.\n"
            "- When someone reaches the target, usually 500, the highest total wins.\n"
            "-# Two players use the cards 1-40, three 1-50, and four 1-60."
        )

    def round_name(self, number: int | str) -> str:
        return _("hand {number}").format(number=number)

    def nudge(self) -> str:
        return _("Your turn at Rack-O in {channel}.")

    def proposal(self, kind: str) -> str:
        raise LookupError(kind)

    def describe(self, params: Mapping[str, Any]) -> list[str]:
        hints, hands = params.get("hints", False), params["hands_played"]
        options = Options(params["points_target"], params["bonus_racko"], hints=hints)
        played = ngettext("{count} hand", "{count} hands", hands).format(count=hands)
        return [board.goal(options), played, *board.extras(options)]

    def statistics(self) -> Mapping[str, str]:
        return {
            "total_points": _("Total points"),
            "hands_won": _("Hands won"),
            "best_consecutive_run": _("Best run"),
        }

    def winners_line(self, names: str, count: int) -> str:
        text = ngettext("**{names}** wins the match.", "**{names}** share the match.", count)
        return text.format(names=names)
