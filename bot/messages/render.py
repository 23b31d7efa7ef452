"""Turning a layout into the arguments of discord.py's methods."""

import io
from typing import Any

import discord

from bot.discord_internals import JsonView
from bot.messages.components import component, container
from bot.messages.layout import File, Layout, Row, Text


def sending(layout: Layout) -> dict[str, Any]:
    """The keywords for any of discord.py's ways to send a message."""
    files = _files(layout)
    return _arguments(layout) | ({"files": files} if files else {})


def editing(layout: Layout, attached: str | None = None) -> dict[str, Any]:
    """The keywords for an edit. `attached` names a picture that the message has, which stays."""
    if layout.picture and layout.picture.name == attached:
        return _arguments(layout)
    return _arguments(layout) | {"attachments": _files(layout)}


def _files(layout: Layout) -> list[discord.File]:
    files = [block for block in layout.blocks if isinstance(block, File)]
    files += [File(layout.picture.name, layout.picture.png())] if layout.picture else []
    return [discord.File(io.BytesIO(file.content), file.name) for file in files]


def _arguments(layout: Layout) -> dict[str, Any]:
    # Always explicit: an edit without content would drop the client's default.
    mentions = discord.AllowedMentions(
        everyone=False,
        roles=False,
        replied_user=False,
        users=[discord.Object(user_id) for user_id in layout.pings] or False,
    )
    if not layout.plain:
        view = JsonView([container(layout.blocks, layout.accent)], plain=False)
        return {"view": view, "allowed_mentions": mentions}
    text = "\n".join(block.markdown for block in layout.blocks if isinstance(block, Text))
    view = JsonView(
        [component(block) for block in layout.blocks if isinstance(block, Row)], plain=True
    )
    return {"content": text, "view": view, "allowed_mentions": mentions}
