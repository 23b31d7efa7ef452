"""What challenges add to tables: their own lobby, a **Decline** button, and the running score."""

from typing import Any

import discord
from discord import ButtonStyle

from bot.challenges import rules
from bot.challenges.rules import Challenge
from bot.i18n import _
from bot.tables.table import AnyTable, Ending
from bot.ui.layout import Button, Layout, Row, Text
from cogs.challenges import commands
from cogs.game_ui.base import AnyGameUI
from cogs.game_ui.button_ids import Action
from cogs.game_ui.table_view import TableView
from cogs.services import Services
from cogs.table.features import Feature, KindUI
from cogs.table.lobby import mention_invited, summary
from cogs.table.rematch import EndedGame

DECLINE = "decline"


class ChallengeUI(KindUI):
    kind = Challenge

    def lobby(
        self, ui: AnyGameUI, table: AnyTable, view: TableView[Any], more: list[Button]
    ) -> Layout:
        buttons = (
            view.button(_("Join"), Action.JOIN, style=ButtonStyle.primary),
            view.button(_("Decline"), DECLINE),
            *more,
        )
        blocks = (
            Text(f"## {ui.title}"),
            self.invitation(ui, table),
            Text(_(ui.pitch)),
            Text(_running_score(table)),
            Text(summary(ui, view)),
            Text(_("-# **Join** starts the game at once. Either of you can **Decline**.")),
            Row(buttons),
        )
        return Layout(blocks, ui.accent, pings=table.invited)

    def invitation(self, ui: AnyGameUI, table: AnyTable) -> Text:
        text, name = _("{mentions}: {name} challenges you to {title}."), TableView.of(table).name(0)
        return Text(text.format(mentions=mention_invited(table), name=name, title=ui.title))

    def below_winners(self, table: AnyTable) -> str:
        return _running_score(table)

    def no_result(self, ui: AnyGameUI, table: AnyTable) -> str:
        if table.ending is Ending.DECLINED:
            return _("The challenge to {title} was declined.").format(title=f"**{ui.title}**")
        return super().no_result(ui, table)

    def new_game_buttons(self, table: AnyTable) -> list[Button]:
        return []

    async def rematch(
        self, services: Services, interaction: discord.Interaction, ended: EndedGame
    ) -> None:
        await commands.rematch(services, interaction, ended)


def _running_score(table: AnyTable) -> str:
    """Return a line with each player's challenge wins against the other, or "" if none yet.

    The current challenge is included once it is over.
    """
    challenge, view = table.kind, TableView.of(table)
    assert isinstance(challenge, Challenge)
    first, second = challenge.wins
    if table.result:
        first += 1 if table.result.players[0].won else 0
        second += 1 if table.result.players[1].won else 0
    text = _("Wins so far: {host} **{first}**, {friend} **{second}**").format(
        host=view.name(0), first=first, friend=view.user(challenge.friend), second=second
    )
    return text if first or second else ""


CHALLENGES = Feature(
    rules.record,
    cog=commands.Challenges,
    kind_ui=ChallengeUI(),
    actions={DECLINE: lambda click: click.apply(rules.decline)},
)
