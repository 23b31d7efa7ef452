"""Reading what a user typed or picked, and quoting it so that a later click can read it back."""

from collections.abc import Mapping
from typing import Any

import discord

from bot.text import escape, unescape
from bot.ui.layout import Text

OPENING = "#"
"""In a form's id, this comes before the part that differs each time the form is opened."""


def id_of(interaction: discord.Interaction) -> str:
    """The id of the button, menu or form that was used. A command has none."""
    return (interaction.custom_id or "").partition(OPENING)[0]


def submitted(interaction: discord.Interaction) -> dict[str, str]:
    """What each field of a form holds, with commas between several picks. A button has none."""
    data: Mapping[str, Any] = interaction.data or {}
    fields = (label["component"] for label in data.get("components", ()))
    return {
        field["custom_id"]: field.get("value") or ",".join(field.get("values") or ())
        for field in fields
    }


def typed(interaction: discord.Interaction) -> str:
    """What was typed in a form with one field."""
    return "".join(submitted(interaction).values())


def quote(text: str) -> Text:
    """A user's text as a quotation, which a button on the same message can read back."""
    return Text(f"> {escape(text).strip()}" if escape(text).strip() else "")


def quoted_lines(interaction: discord.Interaction) -> list[str]:
    """The text of each quoted line in the message that was clicked."""
    containers = interaction.message.components if interaction.message else ()
    parts = (part for each in containers for part in getattr(each, "children", ()))
    texts = (part.content for part in parts if isinstance(part, discord.TextDisplay))
    lines = (line for text in texts for line in text.splitlines())
    return [unescape(line[2:]) for line in lines if line.startswith("> ")]


def quoted(interaction: discord.Interaction) -> str:
    return next(iter(quoted_lines(interaction)), "")


def selected(interaction: discord.Interaction) -> str:
    """What was picked from a menu, with commas between several."""
    data: Mapping[str, Any] = interaction.data or {}
    return ",".join(data["values"])
