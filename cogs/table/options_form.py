"""The host's **Options** form: building its fields, and applying the submitted values."""

import base64
import hashlib
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from bot.errors import RefusalError
from bot.i18n import _
from bot.tables import seating
from bot.tables.rights import require_host, require_lobby
from bot.tables.table import AnyTable, Person
from bot.ui.layout import Checkboxes, Field, Select
from cogs.game_ui.base import AnyGameUI
from cogs.game_ui.options import PACE, Option
from cogs.game_ui.table_view import TableView
from cogs.table.lobby import preset_length, with_time

LENGTH, BOXES = "length", "boxes"
"""The names of two fields on the **Options** form that each set several options.

`LENGTH` is the drop-down of preset game lengths, and `BOXES` is the group of all checkboxes.
"""
AS_IT_IS = "other"
"""The value of the extra choice in the Length drop-down that leaves the options unchanged.

It is offered only when the current options match none of the preset lengths.
"""


def fields(ui: AnyGameUI, view: TableView[Any]) -> list[Field | Select]:
    by_preset = {name for preset in ui.presets for name in preset.values}
    own = (each for each in ui.options if not (each.is_term or each.name in by_preset))
    controls = [option.control(view) for option in (*own, PACE)]
    boxes = [control for control in controls if isinstance(control, Checkboxes)]
    labels = {f"{box.name}:{value}": text for box in boxes for value, text in box.choices.items()}
    ticked = tuple(f"{box.name}:{value}" for box in boxes for value in box.chosen)
    return [
        *([_length(ui, view)] if ui.presets else ()),
        Checkboxes(BOXES, _("How to play"), labels, ticked, several=True),
        *(control for control in controls if not isinstance(control, Checkboxes)),
    ]


def _length(ui: AnyGameUI, view: TableView[Any]) -> Select:
    labels = {
        preset.name: with_time(_(preset.label), view, preset_length(ui, view, preset))
        for preset in ui.presets
    }
    fitting = (each.name for each in ui.presets if each.applied(view.options) == view.options)
    chosen = next(fitting, AS_IT_IS)
    if chosen == AS_IT_IS:
        labels[chosen] = with_time(_("As it is set"), view, ui.length(view))
    return Select(LENGTH, _("Length"), labels, (chosen,))


def value_hashes(ui: AnyGameUI, form: Iterable[Field | Select]) -> list[str]:
    """Return a short hash of each option's value as the form shows it, to put in the form's id.

    A value that is submitted unchanged is then ignored, so it cannot undo a change made meanwhile.
    """
    shown: dict[str, Collection[str]] = {
        each.name: () for each in (*ui.options, PACE) if each.unticked()
    }
    for field in form:
        if isinstance(field, Checkboxes):
            shown |= _by_option(field.chosen)
        else:
            shown[field.name] = (
                field.current.split(",") if isinstance(field, Field) else field.chosen
            )
    return [_mark(name, values) for name, values in shown.items()]


def _mark(name: str, values: Iterable[str]) -> str:
    digest = hashlib.blake2s(repr((name, sorted(values))).encode(), digest_size=3).digest()
    return base64.urlsafe_b64encode(digest).decode()


def _by_option(ticked: Iterable[str]) -> dict[str, list[str]]:
    """Group ticked checkboxes, each given as "option:value", into lists of values by option."""
    values: dict[str, list[str]] = {}
    for name, _colon, value in (box.partition(":") for box in ticked if box):
        values.setdefault(name, []).append(value)
    return values


def change(
    table: AnyTable,
    person: Person,
    ui: AnyGameUI,
    values: Mapping[str, str],
    shown: Collection[str] = (),
) -> AnyTable:
    """Apply the submitted **Options** form's `values`, by field name, to the lobby.

    `shown` holds hashes of the values that the form opened with. A value that still matches is
    ignored, so that it cannot undo a change made meanwhile.
    """
    require_host(table, person)
    require_lobby(table)
    view = TableView.of(table)
    new = {name: text for name, text in values.items() if _mark(name, text.split(",")) not in shown}
    if BOXES in values:
        ticks = _by_option(values[BOXES].split(","))
        for option in (each for each in (*ui.options, PACE) if each.unticked()):
            if _mark(option.name, picks := ticks.get(option.name, [])) not in shown:
                new[option.name] = _ticked(option, view, picks)
    for preset in ui.presets:
        if preset.name == new.get(LENGTH):
            table = seating.with_options(table, preset.applied(table.options))
    for option in (*ui.options, PACE):
        if (text := new.get(option.name)) is not None:
            table = option.change(table, text, person)
    return table


def _ticked(option: Option, view: TableView[Any], picks: list[str]) -> str:
    """Return the value of an option shown as checkboxes, given the ticked values `picks`.

    A newly ticked box overrides the option's current value, and two new ones are refused. With none
    ticked, the value is `option.unticked()`.
    """
    boxes = option.control(view)
    assert isinstance(boxes, Checkboxes)
    if len(new := [value for value in picks if value not in boxes.chosen]) > 1:
        labels = ", ".join(boxes.choices.get(value, value) for value in new)
        raise RefusalError(
            _("Tick only one of these: {labels}. Nothing changed.").format(labels=labels)
        )
    return next(iter(new or picks), option.unticked() or "")
