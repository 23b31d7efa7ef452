"""The host's **Options**: a private panel of menus, and a form for what has to be typed."""

from collections.abc import Mapping
from typing import Any

from bot.games.base import O, S
from bot.i18n import _
from bot.messages.layout import Block, Field, Layout, Menu, Row, Text
from bot.tables.rights import require_host
from bot.tables.table import Person, Table
from cogs.table.button_ids import Action
from cogs.table.game_ui import GameUI
from cogs.table.lobby import summary
from cogs.table.options import PACE
from cogs.table.request import Request
from cogs.table.table_view import TableView


def panel(request: Request[O], table: Table[O, S]) -> Layout:
    ui, view = request.ui, TableView.of(table, write_ins=request.context.settings.write_ins)
    blocks: list[Block] = [Text(_("### Options"))]
    if table.state is None:
        blocks.append(Text(summary(ui, view)))
        if labels := " · ".join(field.label for field in fields(ui, table)):
            blocks.append(Row((view.button(labels, Action.TYPE),)))
        controls = (each.control(view) for each in sorted(ui.options, key=lambda o: o.row))
        blocks += [each for each in controls if isinstance(each, Menu) and each.choices]
    return Layout((*blocks, PACE.control(view)), ui.accent)


def fields(ui: GameUI[O, Any, Any], table: Table[O, S]) -> list[Field]:
    controls = (option.control(TableView.of(table)) for option in ui.options)
    return [control for control in controls if isinstance(control, Field)]


def change(
    table: Table[O, S], person: Person, ui: GameUI[O, Any, Any], values: Mapping[str, str]
) -> Table[O, S]:
    """Set what was picked or typed, by the id of each menu or box."""
    require_host(table, person)
    options = {option.menu_id or option.name: option for option in (*ui.options, PACE)}
    for name, text in values.items():
        table = options[name].change(table, text, person.id)
    return table
