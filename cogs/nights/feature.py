"""What game nights add to tables: the lobby's heading, and messages that ping interested users."""

from dataclasses import replace
from typing import Any

from bot.i18n import _
from bot.nights import rules
from bot.nights.rules import Night
from bot.tables.table import AnyTable, Ending
from bot.ui.layout import Button, Layout, Row, Text
from cogs.game_ui.base import AnyGameUI
from cogs.game_ui.button_ids import start_button
from cogs.game_ui.table_view import TableView
from cogs.nights.commands import Nights
from cogs.nights.opening import night_title
from cogs.table.features import Feature, KindUI

MENTIONS_A_MESSAGE = 75
"""How many mentions fit, with the other text, in the 2,000 characters of a plain message."""


class NightUI(KindUI):
    kind = Night

    def lobby(
        self, ui: AnyGameUI, table: AnyTable, view: TableView[Any], more: list[Button]
    ) -> Layout:
        usual = super().lobby(ui, table, view, more)
        return replace(usual, blocks=(Text(f"## {night_title(ui)}"), *usual.blocks[1:]))

    def announcements(self, ui: AnyGameUI, table: AnyTable) -> list[Layout]:
        """Return messages saying that the lobby is open, which ping the scheduled event's
        followers.

        Those are the users who marked it "Interested". Each message has a **Join** button, which
        also finds a table for someone who arrives after the deal.
        """
        assert isinstance(table.kind, Night)
        mentioned, layouts = table.kind.mentioned or (), []
        text = Text(_("Game night! The lobby for {title} is open.").format(title=ui.title))
        join = Row((start_button(_("Join"), table.game.name),))
        for first in range(0, len(mentioned), MENTIONS_A_MESSAGE):
            # Skip forgotten people (negative ids) after slicing, so that nobody moves to another
            # message.
            users = tuple(each for each in mentioned[first:][:MENTIONS_A_MESSAGE] if each > 0)
            mentions = Text(" ".join(f"<@{user_id}>" for user_id in users))
            layouts.append(Layout((text, mentions, join), pings=users, plain=True))
        return layouts

    def no_result(self, ui: AnyGameUI, table: AnyTable) -> str:
        if table.ending is Ending.DESERTED:
            return _("This game night is over, so I have closed its lobby.")
        return super().no_result(ui, table)


NIGHTS = Feature(rules.record, cog=Nights, kind_ui=NightUI())
