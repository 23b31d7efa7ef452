"""Rackare's words, and its layouts gathered in one place."""

from collections.abc import Mapping
from enum import StrEnum
from types import MappingProxyType
from typing import Any

from bot.decks.library import DeckLibrary
from bot.games.rackare.game import Options
from bot.games.rackare.types import ANSWERS_A_HAND, FEWEST_PROMPTS, Mode, Reason
from bot.i18n import _, ngettext
from cogs.rackare import board, hand
from cogs.rackare.lobby import RackareSetup
from cogs.table.game_ui import Buttons, Setup


class RackareUI:
    title = "Rackare!"
    accent = 0x4C8DD6
    reasons: type[StrEnum] = Reason
    uses_reactions = True
    joins_late = True
    buttons: Buttons = MappingProxyType({})

    recap = staticmethod(board.recap)
    last_result = staticmethod(board.last_result)
    private = staticmethod(hand.private)
    board = staticmethod(board.board)

    def __init__(self, library: DeckLibrary) -> None:
        self.setup: Setup[Options] = RackareSetup(library)

    def explain(self, reason: Reason) -> str:
        return {
            Reason.KING_DOES_NOT_PLAY: _("The King plays no cards this round. Wait to read."),
            Reason.KING_ONLY: _("That button is the King's. The crown comes round."),
            Reason.TOO_FEW_PROMPTS: _(
                "A game needs {count} prompts, and these decks have fewer. Add one to `decks`."
            ).format(count=FEWEST_PROMPTS),
            Reason.TOO_FEW_ANSWERS: _(
                "Each hand needs {count} answers, and these decks cannot supply that many. "
                "Start a game with more `decks`."
            ).format(count=ANSWERS_A_HAND),
            Reason.NO_POINT_TO_TRADE: _(
                "A trade costs a point, and you have none. Try **Confess**."
            ),
            Reason.ALREADY_CONFESSED: _("One confession a round. Save the rest for the next."),
            Reason.CARD_IS_LAID: _("That card is on the table. Pick among the others."),
            Reason.HAIKU_UNDER_WAY: _("A haiku has been called already. Pace yourself."),
            Reason.ALREADY_WON: _(
                "The game is won, and only poetry is left. Wait for the rematch."
            ),
        }[reason]

    def pitch(self) -> str:
        return _("Fill the blanks with your cards. The funniest sentence gets the point.")

    def rules(self) -> str:
        return _(
            "## Rackare!\n"
            "Each round has a prompt and a King. The crown passes on every round.\n"
            "1. Everyone but the King fills the prompt's blanks from their seven cards.\n"
            "2. The King reads the sentences out. Nobody knows whose is whose.\n"
            "3. The King picks the funniest, or in a democracy everyone votes. "
            "Its author gets a point.\n\n"
            "The first to the target, usually ten, is a real little rackare.\n"
            "### At any time\n"
            "- **Trade** a point to swap any of your cards.\n"
            "- **Confess** that you do not understand some cards. You get new ones, "
            "and the table is told.\n"
            "- `/rackare haiku` ends it with poems of three cards, if most agree. The best wins.\n"
            "### Pro rules\n"
            "If everyone is a pro, a few prompts carry a symbol. **Double** is worth two points. "
            "**Swap** has everyone change a card. The winner of a **Penalty** suffers it."
        )

    def round_name(self, number: int | str) -> str:
        return _("round {number}").format(number=number)

    def nudge(self) -> str:
        return _("Rackare! is waiting for you in {channel}.")

    def proposal(self, kind: str) -> str:
        return _("{name} has had enough, and calls for a haiku. The best poem would win the game.")

    def describe(self, params: Mapping[str, Any]) -> list[str]:
        judge = _("everyone votes") if params["mode"] == Mode.DEMOCRACY else _("the King judges")
        extras = {
            "pro": _("pro rules"),
            "haiku": _("haiku finale"),
            "won_by_haiku": _("won by haiku"),
        }
        on = (label for name, label in extras.items() if params[name])
        return [board.goal(params["points_target"]), judge, *on]

    def statistics(self) -> Mapping[str, str]:
        return {
            "rounds_won": _("Rounds won"),
            "haikus_won": _("Haikus won"),
            "penalties": _("Penalties"),
            "confessions": _("Confessions"),
        }

    def winners_line(self, names: str, count: int) -> str:
        return ngettext(
            "**{names}** wins, and is a real little rackare.",
            "**{names}** share the win. Each is a real little rackare.",
            count,
        ).format(names=names)
