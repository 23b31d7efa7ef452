"""Reading what a user typed or picked, and quoting it so that a later click can read it back."""

from collections.abc import Mapping
from typing import Any

import discord

from bot.text import escape, unescape
from bot.ui.layout import Text

OPENING = "#"
"""Separates a form's fixed id from a suffix that is unique to each opening, as in `edit#123`."""


def id_of(interaction: discord.Interaction) -> str:
    """The custom id of the button, menu or form that was used. Empty for a command."""
    return (interaction.custom_id or "").partition(OPENING)[0]


def submitted(interaction: discord.Interaction) -> dict[str, str]:
    """The value of each field of a submitted form, by field name. Empty for a button click.

    Several picks in one field are joined with commas.
    """
    data: Mapping[str, Any] = interaction.data or {}
    fields = (label["component"] for label in data.get("components", ()))
    return {
        field["custom_id"]: field.get("value") or ",".join(field.get("values") or ())
        for field in fields
    }


def typed(interaction: discord.Interaction) -> str:
    """The text that was typed into a form that has one field."""
    return "".join(submitted(interaction).values())


def quote(text: str) -> Text:
    """Format a user's text as a block quote, which `quoted` can read back from a later click."""
    return Text(f"> {escape(text).strip()}" if escape(text).strip() else "")


def quoted_lines(interaction: discord.Interaction) -> list[str]:
    """The unescaped text of each block-quoted line in the message that was clicked."""
    containers = interaction.message.components if interaction.message else ()
    parts = (part for each in containers for part in getattr(each, "children", ()))
    texts = (part.content for part in parts if isinstance(part, discord.TextDisplay))
    lines = (line for text in texts for line in text.splitlines())
    return [unescape(line[2:]) for line in lines if line.startswith("> ")]


def quoted(interaction: discord.Interaction) -> str:
    return next(iter(quoted_lines(interaction)), "")


def selected(interaction: discord.Interaction) -> str:
    """The value that was picked from a menu. Several values are joined with commas."""
    data: Mapping[str, Any] = interaction.data or {}
    return ",".join(data["values"])
