"""A page as discord.py wants it."""

import io
from typing import Any

import discord
from discord import ui

from bot.messages.components import Json, component, container
from bot.messages.layout import File, Layout, Row, Text


class _Built(ui.LayoutView):
    """A view whose components are ready. Clicks are routed by their ids, so it never listens."""

    def __init__(self, components: list[Json], *, plain: bool) -> None:
        super().__init__(timeout=None)
        self._components, self._plain = components, plain
        self.stop()  # or discord.py would keep it for ever

    def to_components(self) -> list[Json]:
        return self._components

    def has_components_v2(self) -> bool:
        return not self._plain


def sending(layout: Layout) -> dict[str, Any]:
    """The keywords for any of discord.py's ways to send a message."""
    files = _files(layout)
    return _arguments(layout) | ({"files": files} if files else {})


def editing(layout: Layout, attached: str | None = None) -> dict[str, Any]:
    """`attached` names the picture that the message is known to have, which then stays."""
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
        view = _Built([container(layout.blocks, layout.accent)], plain=False)
        return {"view": view, "allowed_mentions": mentions}
    text = "\n".join(block.markdown for block in layout.blocks if isinstance(block, Text))
    view = _Built(
        [component(block) for block in layout.blocks if isinstance(block, Row)], plain=True
    )
    return {"content": text, "view": view, "allowed_mentions": mentions}
