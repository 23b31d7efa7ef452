"""A page as discord.py wants it."""

import io
from collections.abc import Iterator
from typing import Any

import discord
from discord import ui

from bot.delivery.page import Block, File, Gap, Menu, Page, Picture, Row, Text
from bot.text import length

ALT_LIMIT = 1024


def sending(page: Page) -> dict[str, Any]:
    """The keywords for any of discord.py's ways to send a message."""
    files = _files(page)
    return _arguments(page) | ({"files": files} if files else {})


def editing(page: Page, attached: str | None = None) -> dict[str, Any]:
    """`attached` names the picture that the message is known to have, which then stays."""
    if page.picture and page.picture.name == attached:
        return _arguments(page)
    return _arguments(page) | {"attachments": _files(page)}


def _files(page: Page) -> list[discord.File]:
    files = [block for block in page.blocks if isinstance(block, File)]
    files += [File(page.picture.name, page.picture.png)] if page.picture else []
    return [discord.File(io.BytesIO(file.content), file.name) for file in files]


def _arguments(page: Page) -> dict[str, Any]:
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
    for block in _joined(blocks):
        match block:
            case Text(markdown):
                yield ui.TextDisplay(markdown)
            case Row():
                yield ui.ActionRow(*_buttons(block))
            case Menu(action, choices, chosen, several):
                options = [
                    discord.SelectOption(label=label, value=value, default=value in chosen)
                    for value, label in choices
                ]
                most = len(options) if several else 1
                yield ui.ActionRow(ui.Select(custom_id=action, options=options, max_values=most))
            case File(name):
                yield ui.File(f"attachment://{name}")
            case Picture(alt=alt):
                alt = alt if length(alt) <= ALT_LIMIT else f"{alt[: ALT_LIMIT // 2 - 1]}…"
                item = discord.MediaGalleryItem(f"attachment://{block.name}", description=alt)
                yield ui.MediaGallery(item)
            case Gap():
                yield ui.Separator()


def _joined(blocks: tuple[Block, ...]) -> list[Block]:
    """Texts in a row become one, as a message has room for only 40 components."""
    joined: list[Block] = []
    for block in blocks:
        last = joined[-1] if joined else None
        if isinstance(block, Text) and not block.markdown:
            continue
        if isinstance(block, Text) and isinstance(last, Text) and not _runs_on(last, block):
            joined[-1] = Text(f"{last.markdown}\n{block.markdown}")
        else:
            joined.append(block)
    return joined


def _runs_on(first: Text, second: Text) -> bool:
    """Whether some readers of markdown would take `second` for a part of a quote or a list."""
    last = first.markdown.rpartition("\n")[2]
    return last.startswith(">") or (last.startswith("- ") and not second.markdown.startswith("- "))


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
