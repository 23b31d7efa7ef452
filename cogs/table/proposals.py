"""The layouts of what takes agreement."""

from discord import ButtonStyle

from bot.i18n import _
from bot.messages.layout import Layout, Row, Text
from bot.tables import proposals
from bot.tables.table import AnyTable, Proposal
from cogs.table.actions import Action
from cogs.table.game_ui import AnyGameUI
from cogs.table.table_view import TableView


def how_to_stop(table: AnyTable) -> Layout:
    table_view = TableView.of(table)
    text = _("**Finish now** makes the leader the winner. **Abandon** leaves no result.")
    buttons = (
        table_view.button(
            _("Finish now"), Action.PROPOSE, proposals.FINISH, style=ButtonStyle.primary
        ),
        table_view.button(
            _("Abandon"), Action.PROPOSE, proposals.ABANDON, style=ButtonStyle.danger
        ),
    )
    return Layout((Text(text), Row(buttons)), plain=True)


def receipt(table: AnyTable, kind: str, target: int = 0) -> Layout:
    """What the one who put a motion is told."""
    if table.ending or proposals.find(table, kind, target) is None:
        return Layout((Text(_("Done.")),), plain=True)
    text = _("I have asked the table. It takes {count} of you to agree.")
    return Layout((Text(text.format(count=proposals.needed(table))),), plain=True)


def question(ui: AnyGameUI, table: AnyTable, proposal: Proposal) -> Layout:
    table_view = TableView.of(table)
    wording = {
        proposals.FINISH: _("{name} wants to finish now, so that the leader wins."),
        proposals.ABANDON: _("{name} wants to abandon the game, with no result."),
        proposals.KICK: _("{name} wants to remove {target} from the game."),
    }.get(proposal.kind) or ui.proposal(proposal.kind)
    text = wording.format(
        name=table_view.user(proposal.backers[0]), target=table_view.user(proposal.target)
    )
    count = _("-# {count} of the {needed} needed agree.").format(
        count=proposals.support(table, proposal), needed=proposals.needed(table)
    )
    buttons = (
        table_view.button(
            _("Agree"), Action.AGREE, proposal.kind, proposal.target, style=ButtonStyle.primary
        ),
        table_view.button(_("Object"), Action.OBJECT, proposal.kind, proposal.target),
    )
    return Layout((Text(text), Text(count), Row(buttons)), plain=True)
