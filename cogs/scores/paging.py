"""Lists that are read from the newest backwards, and the ids of the scores' buttons."""

from collections.abc import Mapping

from bot.i18n import _
from bot.messages.layout import TEXT_LIMIT, Block, Button, Gap, Layout, Text, rows
from bot.text import length

PREFIX = "scores:"
NEWEST = 2**62
ENTRIES = 5


def button_id(*parts: object) -> str:
    return PREFIX + ":".join(map(str, parts))


def listing(
    view: str, title: str, entries: Mapping[int, str], before: int, *more: Button
) -> Layout:
    """As many as fit. `entries` are by number, and one over `ENTRIES` says that there are older."""
    blocks: list[Block] = [Text(title)]
    room, last = TEXT_LIMIT - length(title), before
    for number, text in list(entries.items())[:ENTRIES]:
        if (room := room - length(text) - 1) < 0:
            break
        blocks += [Text(text), Gap()]
        last = number
    buttons = [Button(_("Newest"), button_id(view, NEWEST))] * (before != NEWEST)
    if last != min(entries):
        buttons.append(Button(_("Older"), button_id(view, last)))
    return Layout((*blocks[:-1], *rows(*buttons, *more)))


def no_games() -> str:
    return _("No finished games yet. `/help` shows how to start one.")
