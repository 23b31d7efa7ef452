"""A page as discord.py wants it."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

import discord
from discord import ui

from bot.delivery.page import Block, Gap, Menu, Page, Row, Text


def arguments(page: Page) -> dict[str, Any]:
    """The keywords for any of discord.py's ways to send or edit a message."""
    # Always explicit: an edit without content would drop the client's default.
    mentions = discord.AllowedMentions(
        everyone=False,
        roles=False,
        replied_user=False,
        users=[discord.Object(user_id) for user_id in page.pings] or False,
    )
    if page.plain:
        text = "\n".join(block.markdown for block in page.blocks if isinstance(block, Text))
        view = ui.View(timeout=None)
        for row in (block for block in page.blocks if isinstance(block, Row)):
            for button in _buttons(row):
                view.add_item(button)
        view.stop()
        return {"content": text, "view": view, "allowed_mentions": mentions}

    layout = ui.LayoutView(timeout=None)
    layout.add_item(ui.Container(*_items(page.blocks), accent_colour=page.accent))
    # discord.py keeps a running view for ever. Clicks are routed by their ids instead.
    layout.stop()
    return {"view": layout, "allowed_mentions": mentions}


def _items(blocks: tuple[Block, ...]) -> Iterator[ui.Item[Any]]:
    for _kind, run in groupby(blocks, key=type):
        lines = []
        for block in run:
            match block:
                case Text(markdown):
                    lines.append(markdown)
                case Row():
                    yield ui.ActionRow(*_buttons(block))
                case Menu(action, choices, chosen):
                    options = [
                        discord.SelectOption(label=label, value=value, default=value == chosen)
                        for value, label in choices
                    ]
                    yield ui.ActionRow(ui.Select(custom_id=action, options=options))
                case Gap():
                    yield ui.Separator()
        if text := "\n".join(filter(None, lines)):
            yield ui.TextDisplay(text)


def _buttons(row: Row) -> list[ui.Button[Any]]:
    return [
        ui.Button(
            label=button.label,
            custom_id=button.action,
            style=button.style,
            disabled=not button.enabled,
        )
        for button in row.buttons
    ]
