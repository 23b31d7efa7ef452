"""What the `/scores` layouts share: who is looking, and the ids of their buttons."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.i18n import _
from bot.store.database import Database
from cogs.table.game_ui import AnyGameUI

PREFIX = "scores:"


class Viewer(NamedTuple):
    """One user who is looking at one server's scores."""

    database: Database
    uis: Mapping[str, AnyGameUI]
    guild_id: int
    user_id: int
    adult: bool
    """Whether the channel may show adult cards."""


def button_id(*parts: object) -> str:
    return PREFIX + ":".join(map(str, parts))


def no_games() -> str:
    return _("No finished games yet. `/help` shows how to start one.")
