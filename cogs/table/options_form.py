"""The host's **Options**: one form, with the game's length, its checkboxes and its lists."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from bot.errors import RefusalError
from bot.i18n import _
from bot.messages.layout import Checkboxes, Field, Select
from bot.tables import seating
from bot.tables.rights import require_host
from bot.tables.table import AnyTable, Person
from cogs.table import lengths
from cogs.table.game_ui import AnyGameUI
from cogs.table.options import PACE, Option
from cogs.table.table_view import TableView

LENGTH, BOXES = "length", "boxes"
"""The names of the two fields that are no one option's."""
AS_IT_IS = "other"
"""The length of a game whose options fit no preset."""


def _controls(
    ui: AnyGameUI, view: TableView[Any], *, dealt: bool
) -> Iterator[tuple[Option, Field | Select]]:
    by_preset = {name for preset in ui.presets for name in preset.values}
    own = (each for each in ui.options if not (dealt or each.is_term or each.name in by_preset))
    return ((option, option.control(view)) for option in (*own, PACE))


def fields(ui: AnyGameUI, view: TableView[Any], *, dealt: bool) -> list[Field | Select]:
    """The form. Once the cards are `dealt`, only the pace is left on it."""
    controls = [control for _option, control in _controls(ui, view, dealt=dealt)]
    boxes = [control for control in controls if isinstance(control, Checkboxes)]
    labels = {f"{box.name}:{value}": text for box in boxes for value, text in box.choices.items()}
    ticked = tuple(f"{box.name}:{value}" for box in boxes for value in box.chosen)
    return [
        *([_length(ui, view)] if ui.presets and not dealt else ()),
        Checkboxes(BOXES, _("How to play"), labels, ticked, several=True),
        *(control for control in controls if not isinstance(control, Checkboxes)),
    ]


def _length(ui: AnyGameUI, view: TableView[Any]) -> Select:
    labels = {
        preset.name: lengths.with_time(_(preset.label), view, lengths.of_preset(ui, view, preset))
        for preset in ui.presets
    }
    chosen = next((preset.name for preset in ui.presets if preset.fits(view.options)), AS_IT_IS)
    if chosen == AS_IT_IS:
        labels[chosen] = lengths.with_time(_("As it is set"), view, ui.length(view))
    return Select(LENGTH, _("Length"), labels, (chosen,))


def typed_fields(ui: AnyGameUI, view: TableView[Any], names: tuple[str, ...]) -> list[Field]:
    """The boxes of these typed options. A release's button names none, and has all of them."""
    controls = (each.control(view) for each in ui.options if each.name in names or not names)
    return [control for control in controls if isinstance(control, Field)]


def change(
    table: AnyTable, person: Person, ui: AnyGameUI, values: Mapping[str, str], *, write_ins: bool
) -> AnyTable:
    """Set what a form holds, by the names of its fields. What is as it was is left alone."""
    require_host(table, person)
    view, values = TableView.of(table, write_ins=write_ins), dict(values)
    length, ticked = values.pop(LENGTH, AS_IT_IS), values.pop(BOXES, None)
    if ticked is not None:
        # The lobby's form sends its other fields too, and so is told from that of a dealt game.
        dealt = table.state is not None and not values
        values |= _from_boxes(_controls(ui, view, dealt=dealt), ticked.split(","))
    for preset in ui.presets:
        if preset.name == length and not preset.fits(table.options):
            table = seating.with_options(table, replace(table.options, **preset.values))
    for option in (*ui.options, PACE):
        text = values.get(option.name, values.get(option.menu_id))
        if text is not None and set(text.split(",")) != _shown(option, view):
            table = option.change(table, text, person.id)
    return table


def _shown(option: Option, view: TableView[Any]) -> set[str | None]:
    control = option.control(view)
    return set() if isinstance(control, Field) else set(control.chosen or [option.unticked()])


def _from_boxes(
    controls: Iterator[tuple[Option, Field | Select]], ticked: list[str]
) -> dict[str, str]:
    """The value of each option that has boxes. A new tick takes the place of an old one."""
    values = {}
    for option, box in controls:
        if isinstance(box, Checkboxes):
            picks = [value for value in box.choices if f"{box.name}:{value}" in ticked]
            new = [value for value in picks if value not in box.chosen]
            if len(new) > 1:
                text = _("Tick only one of these: {labels}. Nothing changed.")
                raise RefusalError(text.format(labels=", ".join(box.choices[each] for each in new)))
            values[option.name] = next(iter(new or picks), option.unticked() or "")
    return values
