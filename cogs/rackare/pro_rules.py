"""The text shown for Rackare's optional pro rules: the Double, Swap and Penalty symbols."""

from bot.decks.model import Symbol
from bot.games.rackare.types import Options, Phase
from bot.games.rackare.views import PublicView
from bot.games.types import TermsAnswer
from bot.i18n import _
from bot.text import escape
from cogs.game_ui.table_view import TableView


def penalty(table: TableView[Options]) -> str:
    usual = _("Say something nice to every player.")
    if table.penalty_struck:
        usual += " " + _("(A moderator removed the first penalty.)")
    return escape(table.options.penalty) if table.options.penalty and table.write_ins else usual


def symbol_line(table: TableView[Options], view: PublicView) -> str:
    match view.symbol:
        case Symbol.DOUBLE:
            return _("✌️ **Double:** this one is worth two points.")
        case Symbol.SWAP if view.phase is Phase.SWAP:
            return _("🔄 **Swap:** everyone changes one card first.")
        case Symbol.PENALTY:
            text = _("💀 **Penalty** for the winner: {penalty}")
            return text.format(penalty=penalty(table))
    return ""


def why_not(table: TableView[Options], view: PublicView) -> str:
    """Return a line saying that the optional pro rules are off, and naming who did not agree.

    Returns "" after round 1, or if those rules are on or were not requested.
    """
    if view.round > 1 or view.variant.pro or not table.options.pro:
        return ""
    amateurs = [
        seat
        for seat, player in enumerate(table.players)
        if player.user_id and not player.joined_in and player.answer is not TermsAnswer.YES
    ]
    text = _("-# No pro rules in this game, because {names} did not say yes.")
    return text.format(names=table.names(amateurs))
