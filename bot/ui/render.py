"""Turning a layout into the arguments of discord.py's methods.

Components are plain JSON, which is many times quicker to build than `discord.ui`.
"""

import io
from collections.abc import Iterable
from typing import Any

import discord
from discord import ComponentType

from bot.discord_internals import JsonView, KeptFile
from bot.text import shorten
from bot.ui.layout import (
    DESCRIPTION_LIMIT,
    Block,
    Checkboxes,
    Field,
    File,
    Gap,
    Layout,
    Menu,
    Picture,
    Row,
    Select,
    Text,
    joined,
)

Json = dict[str, Any]
ALT_LIMIT = 1024


def send_arguments(layout: Layout) -> dict[str, Any]:
    """The keyword arguments that send this layout, for any of discord.py's send methods."""
    files = _files(layout)
    return _arguments(layout) | ({"files": files} if files else {})


def file_id(components: Iterable[object]) -> int | None:
    """The attachment id of the picture among a message's components, or None if there is none.

    A message of components does not list its files in `attachments`.
    """
    for each in components:
        if isinstance(each, discord.MediaGalleryComponent):
            return each.items[0].media.attachment_id
        if found := file_id(getattr(each, "children", ())):
            return found
    return None


def keeps_picture(layout: Layout, attached: KeptFile | None) -> bool:
    """True if the layout's picture is the one already `attached`, so that it needs no upload."""
    return bool(attached and layout.picture and layout.picture.name == attached.filename)


def edit_arguments(
    layout: Layout, attached: KeptFile | None = None, *, plain: bool = False
) -> dict[str, Any]:
    """The keyword arguments that edit a message to show this layout.

    `attached` is the message's current picture, which is kept if the layout has the same one. Set
    `plain` if the message may have ordinary text content, which must be cleared for components.
    """
    arguments = ({"content": None} if plain else {}) | _arguments(layout)
    if keeps_picture(layout, attached):
        return arguments | {"attachments": [attached]}
    return arguments | {"attachments": _files(layout)}


def form(title: str, custom_id: str, fields: Iterable[Field | Select]) -> discord.ui.Modal:
    modal = discord.ui.Modal(title=title, custom_id=custom_id)
    for field in fields:
        below = shorten(field.description, DESCRIPTION_LIMIT) or None
        modal.add_item(
            discord.ui.Label(text=field.label, description=below, component=_input(field))
        )
    modal.stop()  # Otherwise discord.py would keep the modal in memory for ever.
    return modal


def _input(field: Field | Select) -> discord.ui.Item[Any]:
    if isinstance(field, Field):
        return discord.ui.TextInput(
            custom_id=field.name,
            style=discord.TextStyle.paragraph if field.lines else discord.TextStyle.short,
            default=field.current or None,
            max_length=field.longest,
            required=False,
        )
    most = len(field.choices) if field.several else 1
    picker: discord.ui.Select[Any] | discord.ui.CheckboxGroup[Any]
    if isinstance(field, Checkboxes):
        picker = discord.ui.CheckboxGroup(
            custom_id=field.name, required=False, min_values=0, max_values=most
        )
    else:
        picker = discord.ui.Select(custom_id=field.name, max_values=most)
    for value, label in field.choices.items():
        picker.add_option(label=label, value=value, default=value in field.chosen)
    return picker


def _files(layout: Layout) -> list[discord.File]:
    files = [block for block in layout.blocks if isinstance(block, File)]
    files += [File(layout.picture.name, layout.picture.png())] if layout.picture else []
    return [discord.File(io.BytesIO(file.content), file.name) for file in files]


def _arguments(layout: Layout) -> dict[str, Any]:
    # Always pass allowed mentions: an edit without content would not use the client's default.
    users = [discord.Object(user_id) for user_id in layout.pings] or False
    mentions = discord.AllowedMentions(everyone=False, roles=False, replied_user=False, users=users)
    if not layout.plain:
        view = JsonView([_container(layout.blocks, layout.accent)], plain=False)
        return {"view": view, "allowed_mentions": mentions}
    text = "\n".join(layout.texts)
    buttons = [_component(block) for block in layout.blocks if isinstance(block, Row)]
    return {"content": text, "view": JsonView(buttons, plain=True), "allowed_mentions": mentions}


def _container(blocks: Iterable[Block], accent: int | None) -> Json:
    parts = [_component(block) for block in joined(blocks)]
    return {"type": ComponentType.container.value, "accent_color": accent, "components": parts}


def _component(block: Block) -> Json:
    match block:
        case Text(markdown):
            return {"type": ComponentType.text_display.value, "content": markdown}
        case Row(buttons):
            return _row(
                {
                    "type": ComponentType.button.value,
                    "label": button.label,
                    "custom_id": button.custom_id,
                    "style": button.style.value,
                    "disabled": not button.enabled,
                }
                for button in buttons
            )
        case Menu():
            return _row([_menu(block)])
        case File(name):
            return {"type": ComponentType.file.value, "file": {"url": f"attachment://{name}"}}
        case Picture(alt=alt):
            alt = shorten(alt, ALT_LIMIT)
            item = {"media": {"url": f"attachment://{block.name}"}, "description": alt}
            return {"type": ComponentType.media_gallery.value, "items": [item]}
        case Gap():
            return {"type": ComponentType.separator.value}


def _row(parts: Iterable[Json]) -> Json:
    return {"type": ComponentType.action_row.value, "components": list(parts)}


def _menu(menu: Menu) -> Json:
    return {
        "type": ComponentType.select.value,
        "custom_id": menu.custom_id,
        "min_values": 1,
        "max_values": len(menu.choices) if menu.several else 1,
        "options": [
            {"label": label, "value": value, "default": value in menu.chosen}
            for value, label in menu.choices
        ],
    } | ({"placeholder": menu.placeholder} if menu.placeholder else {})
