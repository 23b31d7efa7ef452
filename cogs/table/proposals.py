"""The messages for proposals: actions, such as ending a game or a kick, that players vote on."""

from discord import ButtonStyle

from bot.games.types import O, Presence, S
from bot.i18n import _
from bot.tables import outcomes, proposals
from bot.tables.table import Pace, Person, Proposal, Table
from bot.ui.layout import Button, Layout, Row, Text, rows
from cogs.game_ui.base import AnyGameUI
from cogs.game_ui.button_ids import Action
from cogs.game_ui.table_view import TableView


def is_claim(table: Table[O, S]) -> bool:
    """True if finishing now would be claiming a win by forfeit.

    That is so if only one person is still active, and all the players marked away would forfeit.
    """
    standings, away = outcomes.standings_if_finished(table), table.seats(Presence.AWAY)
    is_alone = standings and away and len(table.present) == 1
    return bool(is_alone) and all(standings[seat].forfeited for seat in away)


def end_button(view: TableView[O]) -> Button:
    return view.button(_("End game"), Action.END)


def finish_button(table: Table[O, S], view: TableView[O]) -> Button:
    label = _("Claim the win") if is_claim(table) else _("Finish now")
    return view.button(label, Action.PROPOSE, proposals.FINISH, style=ButtonStyle.primary)


def how_to_end(ui: AnyGameUI, table: Table[O, S], asker: Person) -> Layout:
    """Build the "How should the game end?" prompt, with the endings that the user may propose."""
    view = TableView.of(table)
    ways: dict[str, tuple[Button, str]] = {}
    for each in () if table.is_short_handed else ui.endings:
        ways[each.proposal] = (
            view.button(_(each.label), Action.PROPOSE, each.proposal),
            _(each.help),
        )
    if outcomes.standings_if_finished(table):
        wins = (
            _("you win, as nobody else is playing.")
            if is_claim(table)
            else _("whoever has the most points wins.")
        )
        ways[proposals.FINISH] = finish_button(table, view), wins
    abandon = view.button(_("Abandon"), Action.PROPOSE, proposals.ABANDON, style=ButtonStyle.danger)
    if table.result is None:  # A game can have a result already while a finale is played for fun.
        ways[proposals.ABANDON] = abandon, _("nobody wins, and no points are saved.")
    offered = [way for kind, way in ways.items() if proposals.may_propose(table, asker, kind)]
    lines = [_("**How should the game end?**")]
    lines += (f"**{button.label}**: {effect}" for button, effect in offered)
    if proposals.needs_agreement(table, asker, proposals.ABANDON):
        lines.append(_("-# I will ask the others first."))
    buttons = rows(*(button for button, _effect in offered), width=2)
    # This button is alone in the last row, where an accidental second click on **End game** lands.
    keep = Row((view.button(_("Keep playing"), Action.STAY),))
    return Layout((*map(Text, lines), *buttons, keep), plain=True)


def receipt(table: Table[O, S], kind: str, target: int = 0) -> Layout:
    """The private reply to someone who proposed an action (`kind`), such as to kick user `target`.

    It says "Done" or that the others were asked. It is never edited, so it must stay true later.
    """
    if table.ending or proposals.find(table, kind, target) is None:
        return Layout((Text(_("Done.")),), plain=True)
    text = _("I have asked the others. Their answer comes in the channel.")
    return Layout((Text(text),), plain=True)


def turned_down(table: Table[O, S], proposal: Proposal, by: Person) -> Layout:
    """The public message that says a proposal was defeated, and pings the person who made it."""
    view, asker = TableView.of(table), proposal.backers[0]
    names = ", ".join(map(view.user, dict.fromkeys((*proposal.opponents, by.id))))
    text = _("{asker}: {names} said no to your request, so nothing changes.")
    return Layout(
        (Text(text.format(asker=f"<@{asker}>", names=names)),), pings=(asker,), plain=True
    )


def question(ui: AnyGameUI, table: Table[O, S], proposal: Proposal) -> Layout:
    """The public message that asks the players to agree or object to a proposal."""
    view = TableView.of(table)
    wording = {
        proposals.FINISH: _(
            "{name} wants to finish now, so that whoever has the most points wins."
        ),
        proposals.ABANDON: _("{name} wants to abandon the game, so that nobody wins."),
        proposals.KICK: _("{name} wants to remove {target} from the game."),
        Pace.LIVE: _("{name} wants to play faster: a minute or two for each move."),
        Pace.RELAXED: _("{name} wants to play slower: two days for each move."),
    }.get(proposal.kind) or _(ui.proposals[proposal.kind])
    text = wording.format(name=view.user(proposal.backers[0]), target=view.user(proposal.target))
    count = _("-# {needed} players must agree. So far: {count}.").format(
        count=proposals.support(table, proposal), needed=proposals.needed(table, proposal.kind)
    )
    if proposal.opponents:
        against = ", ".join(map(view.user, proposal.opponents))
        count += " " + _("Against: {names}.").format(names=against)
    buttons = (
        view.button(
            _("Agree"), Action.AGREE, proposal.kind, proposal.target, style=ButtonStyle.primary
        ),
        view.button(_("Object"), Action.OBJECT, proposal.kind, proposal.target),
    )
    return Layout((Text(text), Text(count), Row(buttons)), plain=True)
