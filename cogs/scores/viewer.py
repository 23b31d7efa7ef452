"""Shared parts of the `/scores` layouts: the `Viewer` context, and button ids."""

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
"""The page name, in a button id, of the daily leaderboard.

The next part is 0 for today's, or 1 for yesterday's.
"""


class Viewer(NamedTuple):
    """The context for building a `/scores` page: which server, who will see it, where and when."""

    database: Database
    uis: Mapping[str, AnyGameUI]
    guild_id: int
    channel_id: int
    user_id: int | None
    """The id of the user who will see the page, or None if it is posted to the whole channel."""
    adult: bool
    """True if the channel may show adult cards."""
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
    """Return a **Share** button that posts a scores page to the channel. `view` identifies it."""
    return Button(_("Share"), button_id("share", *view))


def no_games() -> str:
    return _("No finished games yet. `/help` shows how to start one.")
