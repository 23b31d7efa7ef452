"""The layouts of proposals: how to stop, the question to the table, and the receipt."""

from dataclasses import replace

from discord import ButtonStyle

from bot.games.types import O, S
from bot.i18n import _
from bot.tables import outcomes, proposals
from bot.tables.rights import require_dealt
from bot.tables.table import Person, Proposal, Table
from bot.ui.layout import Layout, Row, Text
from cogs.game_ui.base import AnyGameUI
from cogs.game_ui.button_ids import Action
from cogs.game_ui.table_view import TableView


def how_to_stop(ui: AnyGameUI, table: Table[O, S], asker: Person) -> Layout:
    view = TableView.of(table)
    buttons = [view.button(_(each.label), Action.PROPOSE, each.proposal) for each in ui.endings]
    if outcomes.outcome(replace(table, state=table.game.finish(require_dealt(table)))):
        text = _("**Finish now** makes the leader the winner. **Abandon** leaves no result.")
        finish = view.button(_("Finish now"), Action.PROPOSE, proposals.FINISH)
        buttons.append(finish._replace(style=ButtonStyle.primary))
    else:
        text = _("Nobody has scored yet. **Abandon** ends the game with no result.")
    abandon = view.button(_("Abandon"), Action.PROPOSE, proposals.ABANDON, style=ButtonStyle.danger)
    helps = (Text(_(each.help)) for each in ui.endings)
    alone = proposals.decides_alone(table, asker) or proposals.needed(table) == 1
    asks = Text("" if alone else _("-# I will ask the others first."))
    return Layout((*helps, Text(text), asks, Row((*buttons, abandon))), plain=True)


def receipt(table: Table[O, S], kind: str, target: int = 0) -> Layout:
    """What the one who made a proposal is told."""
    if table.ending or proposals.find(table, kind, target) is None:
        return Layout((Text(_("Done.")),), plain=True)
    text = _("I have asked the table. It takes {count} of you to agree.")
    return Layout((Text(text.format(count=proposals.needed(table))),), plain=True)


def question(ui: AnyGameUI, table: Table[O, S], proposal: Proposal) -> Layout:
    view = TableView.of(table)
    wording = {
        proposals.FINISH: _("{name} wants to finish now, so that the leader wins."),
        proposals.ABANDON: _("{name} wants to abandon the game, with no result."),
        proposals.KICK: _("{name} wants to remove {target} from the game."),
    }.get(proposal.kind) or _(ui.proposals[proposal.kind])
    text = wording.format(name=view.user(proposal.backers[0]), target=view.user(proposal.target))
    count = _("-# {count} of the {needed} needed agree.").format(
        count=proposals.support(table, proposal), needed=proposals.needed(table)
    )
    buttons = (
        view.button(
            _("Agree"), Action.AGREE, proposal.kind, proposal.target, style=ButtonStyle.primary
        ),
        view.button(_("Object"), Action.OBJECT, proposal.kind, proposal.target),
    )
    return Layout((Text(text), Text(count), Row(buttons)), plain=True)
