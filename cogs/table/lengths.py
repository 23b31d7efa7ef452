"""A guess at how long a game will take, in words."""

import math
from dataclasses import replace
from typing import Any

from bot.i18n import _, ngettext
from bot.tables.table import Pace
from cogs.table.game_ui import AnyGameUI, Length, Preset
from cogs.table.table_view import TableView

MOVES_A_DAY = 2
"""How often each person is guessed to move at the relaxed pace."""


def of_preset(ui: AnyGameUI, view: TableView[Any], preset: Preset) -> Length | None:
    return ui.length(replace(view, options=preset.applied(view.options)))


def time(length: Length, pace: Pace) -> str:
    if pace is Pace.RELAXED:
        days = math.ceil(length.moves / MOVES_A_DAY)
        return ngettext("{count} day", "{count} days", days).format(count=days)
    minutes = max(1, round(length.seconds / 60))
    minutes = minutes if minutes < 15 else 5 * round(minutes / 5)
    if minutes >= 105:
        hours = round(minutes / 60)
        return ngettext("{count} hour", "{count} hours", hours).format(count=hours)
    return ngettext("{count} minute", "{count} minutes", minutes).format(count=minutes)


def with_time(text: str, view: TableView[Any], length: Length | None) -> str:
    if length is None:
        return text
    return _("{text} · about {time}").format(text=text, time=time(length, view.pace))
