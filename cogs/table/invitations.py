"""The words with which a rematch or a challenge invites people, and a challenge's running score."""

from bot.games.types import O, S
from bot.i18n import _
from bot.tables.table import Table
from bot.ui.layout import Layout, Text
from cogs.table.game_ui import AnyGameUI
from cogs.table.table_view import TableView


def invitation(ui: AnyGameUI, table: Table[O, S]) -> Layout | None:
    """What a lobby that invites people is first sent as, so that its ping has words."""
    return Layout((offer(ui, table),), pings=table.invited, plain=True) if table.invited else None


def offer(ui: AnyGameUI, table: Table[O, S]) -> Text:
    mentions = " ".join(f"<@{user_id}>" for user_id in table.invited)
    if table.challenge:
        text, name = _("{mentions}: {name} challenges you to {title}."), TableView.of(table).name(0)
        return Text(text.format(mentions=mentions, name=name, title=ui.title))
    return Text(_("{mentions}: a rematch is on offer.").format(mentions=mentions))


def running_score(table: Table[O, S]) -> str:
    """How many challenges each of its two players has won, this one included once it is over."""
    if table.challenge is None:
        return ""
    view, (first, second) = TableView.of(table), table.challenge.wins
    if table.result:
        first, second = first + table.result.players[0].won, second + table.result.players[1].won
    text = _("Between you: {host} **{first}**, {friend} **{second}**").format(
        host=view.name(0), first=first, friend=view.user(table.challenge.friend), second=second
    )
    return text if first or second else ""
