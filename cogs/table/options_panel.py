"""The host's **Options**: a private panel of menus, and a form for what has to be typed."""

from collections.abc import Mapping
from typing import Any

import discord

from bot.games.types import Presence
from bot.i18n import _, ngettext
from bot.messages.layout import Block, Layout, Menu, Row, Text
from bot.tables import pacing, seating
from bot.tables.rights import require_host, require_lobby
from bot.tables.table import AnyTable, Pace, Person, RefusalError
from cogs.table.actions import Action, button_id
from cogs.table.game_ui import AnyGameUI, Choice
from cogs.table.lobby import summary
from cogs.table.table_view import TableView


def number(text: str, allowed: range, label: str) -> int:
    """A typed option's value, or a refusal that states its range."""
    digits = "".join(text.split())
    if not (digits.isdecimal() and int(digits) in allowed):
        message = _("{label} must be a whole number from {least} to {most}. Nothing changed.")
        raise RefusalError(message.format(label=label, least=allowed[0], most=allowed[-1]))
    return int(digits)


def switch(name: str, on: bool, off_label: str, on_label: str) -> Choice:
    return Choice(name, {"off": off_label, "on": on_label}, "on" if on else "off")


def _computers(table: AnyTable) -> Choice:
    most = table.game.seats[-1] - max(len(table.people), table.game.fewest_people)
    seated = len(table.seats(Presence.COMPUTER))
    labels = {
        str(count): ngettext("{count} computer", "{count} computers", count).format(count=count)
        for count in range(max(most, seated) + 1)
    }
    return Choice("computers", labels, str(seated))


def panel(ui: AnyGameUI, table: AnyTable) -> Layout:
    table_view = TableView.of(table)
    paces = {Pace.LIVE.value: _("Live pace"), Pace.RELAXED.value: _("Relaxed: two days a move")}
    choices = [Choice("pace", paces, table.pace.value)]
    blocks: list[Block] = [Text(_("### Options"))]
    if table.state is None:
        choices = [*ui.setup.choices(table_view), _computers(table), *choices]
        labels = " · ".join(typed.label for typed in ui.setup.typed(table_view))
        blocks += [Text(summary(ui, table_view)), Row((table_view.button(labels, Action.TYPE),))]
    blocks += [
        Menu(
            button_id(table.id, Action.CHOOSE, each.name),
            tuple(each.choices.items()),
            tuple(each.current.split(",")),
            each.several,
        )
        for each in choices
    ]
    return Layout(tuple(blocks), ui.accent)


def form(ui: AnyGameUI, table: AnyTable) -> discord.ui.Modal:
    require_lobby(table)
    modal = discord.ui.Modal(title=_("Options"), custom_id=button_id(table.id, Action.TYPED))
    for typed in ui.setup.typed(TableView.of(table)):
        field: discord.ui.TextInput[Any] = discord.ui.TextInput(
            custom_id=typed.name,
            default=typed.current or None,
            max_length=typed.longest,
            required=False,
        )
        modal.add_item(discord.ui.Label(text=typed.label, component=field))
    modal.stop()  # As with views: the answer is routed by its id.
    return modal


def submitted(interaction: discord.Interaction, name: str = "") -> dict[str, str]:
    """The values in a form, or that of the menu called `name`."""
    data: Mapping[str, Any] = interaction.data or {}
    if name:
        return {name: ",".join(data["values"])}
    fields = (label["component"] for label in data["components"])
    return {field["custom_id"]: field.get("value") or "" for field in fields}


def change(ui: AnyGameUI, table: AnyTable, person: Person, values: Mapping[str, str]) -> AnyTable:
    require_host(table, person)
    for name, value in values.items():
        if name == "pace":
            table = pacing.with_pace(table, Pace(value))
        elif name == "computers":
            table = seating.with_computers(table, int(value))
        else:
            options = ui.setup.change(table.options, name, value, person.id)
            table = seating.with_options(table, options)
    return table
