"""The ids of the daily prompt's buttons, and the line and button that lead to it from elsewhere."""

from discord import ButtonStyle

from bot.days import date_of
from bot.i18n import _
from bot.ui.layout import Button

PREFIX = "prompt:"


def button_id(action: str, *args: object) -> str:
    """An id holds at most a round's id and the key of a text. Neither says whose the text is."""
    return PREFIX + ":".join(map(str, (action, *args)))


def title() -> str:
    return _("Daily Rackare!")


def heading(day: int) -> str:
    return f"### {title()} · {date_of(day)}"


def blurb() -> str:
    text = _("One prompt a day for the whole channel. Answer when you like: `/rackare daily`")
    return f"**{title()}** · {text}"


def open_button() -> Button:
    return Button(title(), button_id("open"), ButtonStyle.secondary)
