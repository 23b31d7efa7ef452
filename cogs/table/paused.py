"""The texts and buttons that a paused game shows."""

from discord import ButtonStyle

from bot.games.types import O, S
from bot.i18n import _
from bot.tables import deadlines, proposals, seating
from bot.tables.table import PauseReason, Table
from bot.text import countdown
from bot.ui.layout import Block, Text, rows
from cogs.game_ui.base import AnyGameUI
from cogs.game_ui.button_ids import Action
from cogs.game_ui.table_view import TableView
from cogs.table.proposals import end_button, finish_button, is_claim


def line(ui: AnyGameUI, view: TableView[O]) -> Text:
    """The line that says why the game is paused or its clock is stopped. Empty if neither is so."""
    if view.pause_reason is PauseReason.PAUSED:
        return Text(_("⏸️ **Paused.** Any player can tap **Resume** on the board."))
    if view.clock_stopped:
        return Text(_("-# ⏱️ The clock is stopped until I can post in the channel again."))
    if view.pause_reason is None:
        return Text("")
    if ui.game.joins_late:
        return Text(
            _(
                "⏸️ **Paused**: too few players. It goes on when someone comes back, or someone new "
                "joins."
            )
        )
    return Text(_("⏸️ **Paused** until someone comes back, or the game is ended on the board."))


def resume_or_end(table: Table[O, S], view: TableView[O]) -> list[Block]:
    """The blocks for a paused game's board: when it times out, and buttons to resume or end it."""
    if not table.pause_reason:
        return []
    text = _("-# If nothing happens, the game ends {when}.")
    blocks: list[Block] = [Text(text.format(when=countdown(deadlines.runs_out(table))))]
    buttons = []
    if table.pause_reason is PauseReason.PAUSED:
        buttons.append(view.button(_("Resume"), Action.RESUME, style=ButtonStyle.success))
    if repeated_pauser := proposals.repeated_pauser(table):
        text = _("-# {name} keeps pausing, so the others can end the game without them.")
        blocks.append(Text(text.format(name=view.user(repeated_pauser))))
    if table.is_short_handed and seating.can_fill(table):
        buttons.append(view.button(_("Add computers"), Action.FILL, style=ButtonStyle.success))
    if table.is_short_handed or repeated_pauser:
        buttons.append(finish_button(table, view) if is_claim(table) else end_button(view))
    return [*blocks, *rows(*buttons, width=2)]
