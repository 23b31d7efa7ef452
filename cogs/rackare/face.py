"""Rackare's words, and its layouts gathered in one place."""

from enum import StrEnum

from bot.games.rackare import Options
from bot.i18n import _, ngettext
from bot.rules.rackare.terms import ANSWERS_A_HAND, FEWEST_PROMPTS, Mode, Reason
from cogs.rackare import board, hand
from cogs.table.scene import Scene


class RackareFace:
    title = "Rackare!"
    accent = 0x4C8DD6
    reasons: type[StrEnum] = Reason

    recap = staticmethod(board.recap)
    last_result = staticmethod(board.last_result)
    private = staticmethod(hand.private)
    board = staticmethod(board.board)

    def explain(self, reason: Reason) -> str:
        return {
            Reason.KING_DOES_NOT_PLAY: _("The King plays no cards this round. Wait to read."),
            Reason.KING_ONLY: _("That button is the King's. The crown comes round."),
            Reason.TOO_FEW_PROMPTS: _(
                "A game needs {count} prompts, and this deck has fewer. Use a larger deck."
            ).format(count=FEWEST_PROMPTS),
            Reason.TOO_FEW_ANSWERS: _(
                "Each hand needs {count} answers, and the deck cannot supply that many. "
                "Start a game with a larger deck."
            ).format(count=ANSWERS_A_HAND),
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
            "The first to the target, usually ten, is a real little rackare."
        )

    def chapter(self, number: int) -> str:
        return _("round {number}").format(number=number)

    def summary(self, scene: Scene[Options]) -> list[str]:
        options = scene.options
        judge = _("everyone votes") if options.mode is Mode.DEMOCRACY else _("the King judges")
        lines = [board.goal(options.points_target), judge]
        if options.king:
            lines.append(_("{name} is King first").format(name=f"<@{options.king}>"))
        return lines

    def crown(self, names: str, count: int) -> str:
        return ngettext(
            "**{names}** wins, and is a real little rackare.",
            "**{names}** share the win. Each is a real little rackare.",
            count,
        ).format(names=names)
