"""The daily prompt's button ids and title, and the text and button that advertise it elsewhere."""

from discord import ButtonStyle

from bot.days import date_of
from bot.i18n import _
from bot.ui.layout import Button

PREFIX = "prompt:"


def button_id(action: str, *args: object) -> str:
    """Return a daily prompt button's custom id: "prompt:", then `action` and `args` joined by ":".

    Users can read the id, so `args` (such as a round's id) must not reveal an answer's author.
    """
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
