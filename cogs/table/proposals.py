"""The layouts of proposals: how to stop, the question to the table, and the receipt."""

from discord import ButtonStyle

from bot.games.types import O, Presence, S
from bot.i18n import _
from bot.tables import outcomes, proposals
from bot.tables.table import Pace, Person, Proposal, Table
from bot.ui.layout import Button, Layout, Row, Text
from cogs.game_ui.base import AnyGameUI
from cogs.game_ui.button_ids import Action
from cogs.game_ui.table_view import TableView


def _is_claim(table: Table[O, S]) -> bool:
    """Whether finishing would give the only person present the win, by the others' silence."""
    standings, away = outcomes.standings_if_finished(table), table.seats(Presence.AWAY)
    is_alone = standings and away and len(table.present) == 1
    return bool(is_alone) and all(standings[seat].forfeited for seat in away)


def finish_button(table: Table[O, S], view: TableView[O]) -> Button | None:
    """The button that proposes to finish now, if the game would then have a winner."""
    if not outcomes.standings_if_finished(table):
        return None
    label = _("Claim the win") if _is_claim(table) else _("Finish now")
    return view.button(label, Action.PROPOSE, proposals.FINISH, style=ButtonStyle.primary)


def abandon_button(view: TableView[O]) -> Button:
    return view.button(_("Abandon"), Action.PROPOSE, proposals.ABANDON, style=ButtonStyle.danger)


def how_to_stop(ui: AnyGameUI, table: Table[O, S], asker: Person) -> Layout:
    view = TableView.of(table)
    ways = () if table.is_short_handed else ui.endings
    lines = [_(each.help) for each in ways]
    buttons = [view.button(_(each.label), Action.PROPOSE, each.proposal) for each in ways]
    if (finish := finish_button(table, view)) is None:
        lines.append(_("Nobody has scored yet. **Abandon** ends the game with no result."))
    elif _is_claim(table):
        lines.append(
            _("**Claim the win**, as nobody else is playing. **Abandon** leaves no result.")
        )
    elif not asker.moderates and proposals.lone_refusal(table, proposals.ABANDON):
        lines.append(_("**Finish now** makes the leader the winner."))
        return Layout((*map(Text, lines), Row((finish,))), plain=True)
    else:
        lines.append(_("**Finish now** makes the leader the winner. **Abandon** leaves no result."))
    if proposals.takes_others(table, asker, proposals.ABANDON):
        lines.append(_("-# I will ask the others first."))
    buttons += filter(None, (finish, abandon_button(view)))
    return Layout((*map(Text, lines), Row(tuple(buttons))), plain=True)


def receipt(table: Table[O, S], kind: str, target: int = 0) -> Layout:
    """What the one who made a proposal is told."""
    if table.ending or proposals.find(table, kind, target) is None:
        return Layout((Text(_("Done.")),), plain=True)
    text = _("I have asked the table. It takes {count} of you to agree.")
    return Layout((Text(text.format(count=proposals.needed(table, kind))),), plain=True)


def question(ui: AnyGameUI, table: Table[O, S], proposal: Proposal) -> Layout:
    view = TableView.of(table)
    wording = {
        proposals.FINISH: _("{name} wants to finish now, so that the leader wins."),
        proposals.ABANDON: _("{name} wants to abandon the game, with no result."),
        proposals.KICK: _("{name} wants to remove {target} from the game."),
        Pace.LIVE: _("{name} wants the live pace: a minute or two a move."),
        Pace.RELAXED: _("{name} wants the relaxed pace: two days a move."),
    }.get(proposal.kind) or _(ui.proposals[proposal.kind])
    text = wording.format(name=view.user(proposal.backers[0]), target=view.user(proposal.target))
    count = _("-# {count} of the {needed} needed agree.").format(
        count=proposals.support(table, proposal), needed=proposals.needed(table, proposal.kind)
    )
    buttons = (
        view.button(
            _("Agree"), Action.AGREE, proposal.kind, proposal.target, style=ButtonStyle.primary
        ),
        view.button(_("Object"), Action.OBJECT, proposal.kind, proposal.target),
    )
    return Layout((Text(text), Text(count), Row(buttons)), plain=True)
