"""What the `/scores` layouts share: who is looking, and the ids of their buttons."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.days import Calendar
from bot.i18n import _
from bot.scores.highlights import Readers
from bot.store.database import Database
from bot.ui.layout import Button
from cogs.game_ui.base import AnyGameUI

PREFIX = "scores:"
DAYS_AGO = "days-ago"
"""The view of the daily table, by how many days before the tap it is."""


class Viewer(NamedTuple):
    """Whoever is looking at one server's scores."""

    database: Database
    uis: Mapping[str, AnyGameUI]
    guild_id: int
    channel_id: int
    user_id: int | None
    """Who is looking, or None if the whole channel is."""
    adult: bool
    """Whether the channel may show adult cards."""
    calendar: Calendar
    now: float

    @property
    def today(self) -> int:
        return self.calendar.day_at(self.now)

    @property
    def month(self) -> str:
        return self.calendar.month_at(self.now)

    @property
    def readers(self) -> Readers:
        return Readers(self.guild_id, self.channel_id, self.adult, self.user_id)


def button_id(*parts: object) -> str:
    return PREFIX + ":".join(map(str, parts))


def share_button(*view: object) -> Button:
    """The button that posts the view with this id to the channel."""
    return Button(_("Share"), button_id("share", *view))


def no_games() -> str:
    return _("No finished games yet. `/help` shows how to start one.")
